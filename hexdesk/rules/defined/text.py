"""A definition as the text of its file, which is YAML of the plainest kind."""

from typing import Any

import yaml

from hexdesk.base.errors import Refusal
from hexdesk.rules.defined.model import Definition

_DEEPEST = 20  # a definition's own fields go about half as deep
_ONE_LINE = 84  # letters, of a list or of fields that are written on one line


def as_data(definition: Definition) -> dict[str, Any]:
    """As a campaign keeps it: without what is as usual."""
    return definition.model_dump(mode="json", exclude_defaults=True)


def parse_text(text: str) -> Any:
    """Every value stays text, so that `no` and `1e3` mean what their fields take them for."""
    open_ones: list[tuple[list[Any], bool]] = [([], False)]
    try:
        for event in yaml.parse(text, yaml.CBaseLoader):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.AliasEvent):
                raise Refusal(f"line {line}: put words that begin with * in quotation marks")
            if isinstance(event, yaml.ScalarEvent):
                empty = not event.style and event.value in ("", "null", "~")
                open_ones[-1][0].append((None if empty else event.value, line))
            elif isinstance(event, yaml.CollectionStartEvent):
                open_ones.append(([], isinstance(event, yaml.MappingStartEvent)))
                if len(open_ones) > _DEEPEST:
                    raise Refusal(f"line {line}: lists and fields nest over {_DEEPEST} deep")
            elif isinstance(event, yaml.CollectionEndEvent):
                items, keyed = open_ones.pop()
                value = _fields(items) if keyed else [item for item, _ in items]
                open_ones[-1][0].append((value, line))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        tabs = "\t" in "".join(text.split("\n")[line - 1 : line])
        cause = "indent with spaces, and not tabs" if tabs else error.problem
        raise Refusal(f"line {line} cannot be read: {cause}") from error
    except yaml.YAMLError as error:
        raise Refusal("the file holds control characters") from error
    documents = [item for item, _ in open_ones[0][0] if item is not None]
    if documents[1:]:
        raise Refusal("the file holds more than one document")
    return next(iter(documents), None)


def _fields(items: list[tuple[Any, int]]) -> dict[str, Any]:
    """One that is left empty has its usual value."""
    fields: dict[str, Any] = {}
    for (key, line), (value, _) in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, str):
            raise Refusal(f"line {line}: a field needs a name")
        if key in fields:
            raise Refusal(f"line {line}: “{key[:40]}” is given twice")
        fields[key] = value
    return {key: value for key, value in fields.items() if value is not None}


class _Dumper(yaml.SafeDumper):
    top: Any = None

    def represent(self, data: Any) -> None:
        self.top = data
        super().represent(data)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, float) and data.is_integer():
            data = int(data)
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = data is not self.top and len(str(data).replace("'", "")) <= _ONE_LINE
        elif isinstance(data, str) and data not in ("", "null", "~"):
            node.tag = self.resolve(yaml.ScalarNode, data, (True, False))
        return node


def as_text(definition: Definition) -> str:
    blocks = (
        yaml.dump({key: value}, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=120)
        for key, value in as_data(definition).items()
    )
    return "".join(f"\n{block}" if "\n " in block else block for block in blocks)
