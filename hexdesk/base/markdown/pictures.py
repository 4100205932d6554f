"""Pictures in notes, which are the campaign's own: `![caption](picture:KEY)`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

SCHEME = "picture:"
_PICTURE = re.compile(rf"\]\({SCHEME}([0-9a-f]{{32}})")


def picture_markdown(key: str, caption: str = "") -> str:
    words = re.sub(r"[\[\]\\\s]+", " ", caption).strip()
    return f"![{words}]({SCHEME}{key})"


def picture_keys(things: Iterable[Any]) -> Iterator[str]:
    """In the `notes` of each. They are as typed, so the campaign may have no such picture."""
    return (key for at in things if SCHEME in at.notes for key in _PICTURE.findall(at.notes))
