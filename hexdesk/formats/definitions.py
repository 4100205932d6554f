"""A game's definition as a file of its own."""

import json
import re
from contextlib import suppress
from pathlib import Path

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.base.files import atomic_write
from hexdesk.base.limits import MAX_DEFINITION_BYTES
from hexdesk.formats.files.source import opened
from hexdesk.rules.defined.mistakes import checked
from hexdesk.rules.defined.model import Definition
from hexdesk.rules.defined.text import as_text, parse_text

SUFFIXES = (".yaml", ".yml")
_NOT_ONE = "this is not a game definition, which is a YAML file with an id, a title and a cost"


def read_definition(path: Path) -> tuple[Definition, list[str]]:
    """With any remarks on its reading. Raises FileProblem unless it is one that can be played."""
    with opened(path) as source:
        if len(source.data) > MAX_DEFINITION_BYTES:
            limit = MAX_DEFINITION_BYTES >> 10
            raise Refusal(f"the file is too big for a game definition; the limit is {limit} KB")
        # Text that was copied from a forum has no-break spaces, and perhaps the fence of its block.
        text = re.sub(r"(?m)^```\w*$", "", source.text.replace("\N{NO-BREAK SPACE}", " "))
        # JSON is YAML too, but for the tabs and escapes that programs write in it.
        with suppress(ValueError, RecursionError):
            text = json.dumps(json.loads(text), ensure_ascii=False, indent=1)
        data = parse_text(text.encode(errors="replace").decode())
        if not isinstance(data, dict) or not data.keys() & {"id", "title", "cost"}:
            raise Refusal(_NOT_ONE)
        return checked(data), source.remarks


def write_definition(definition: Definition, path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise FileProblem(path, f"a game's definition is written as a {SUFFIXES[0]} file")
    with atomic_write(path) as stream:
        stream.write(as_text(definition).encode())
