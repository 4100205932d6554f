"""The properties at the top of a Markdown note: YAML between `---` lines, or TOML between `+++`."""

import re
import tomllib
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

# A rule above ordinary text is no front matter, so the first line must look like a property.
_BLOCK = re.compile(
    r"""\s{0,20}(?P<fence>---|\+\+\+)[ \t]*\n
        (?P<body>(?>(?:[ \t]*(?:\#.*)?\n){0,20})["']?(?!(?i:hex)\W{1,3}\d+:)[^\W\d][^\n:=]{0,60}[:=]
        (?:.*\n){1,500}?)
        (?:(?P=fence)|\.\.\.)[ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)
# YAML's aliases can make a short text unfold without end.
_DEEPEST, _MOST_VALUES, _LONGEST = 4, 2000, 2**16


class FrontMatter(NamedTuple):
    """Every value is text, as it was written. A nested name is `terrain.type`."""

    lines: int = 0
    properties: tuple[tuple[str, str], ...] = ()  # a list gives one pair for each of its items
    damaged: bool = False


def front_matter_end(text: str) -> int:
    """0 if the note has none."""
    block = _BLOCK.match(text)
    return block.end() if block else 0


def front_matter(text: str) -> FrontMatter:
    block = _BLOCK.match(text)
    if not block:
        return FrontMatter()
    import yaml

    lines, body = block[0].count("\n") + 1, block["body"][:_LONGEST]
    try:
        # The base loader makes nothing but text: the others take 0304 for an octal number.
        tree = tomllib.loads(body) if block["fence"] == "+++" else yaml.load(body, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):
        tree = None
    if not isinstance(tree, dict):
        return FrontMatter(lines, damaged=True)
    pairs = tuple(islice(_flattened("", tree, 0), _MOST_VALUES))
    whole = len(pairs) < _MOST_VALUES and body == block["body"]
    return FrontMatter(lines, tuple(pair for pair in pairs if pair[1]), not whole)


def _flattened(name: str, value: object, depth: int) -> Iterator[tuple[str, str]]:
    if not isinstance(value, dict | list):
        yield name, str(value).strip()
    elif depth == _DEEPEST or not value:
        yield name, ""
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(f"{name}.{key}" if name else key, inner, depth + 1)
    else:
        for inner in value:
            yield from _flattened(name, inner, depth + 1)
