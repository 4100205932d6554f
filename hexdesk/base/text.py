"""Users' text, made safe for HTML or fit for comparing."""

import html
import re
import unicodedata

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_ACCENTS = dict.fromkeys(range(0x300, 0x370), "")
# What Unicode does not take apart, and quotation marks that keyboards lack.
_LOOK_ALIKES = str.maketrans("øłđðħı‘’“”", "olddhi''\"\"") | str.maketrans({"æ": "ae", "œ": "oe"})
_PLAIN_LETTERS = {**_ACCENTS, **_LOOK_ALIKES}


def escaped(text: str) -> str:
    """As HTML that shows exactly this text."""
    return html.escape(text).replace("\n", "<br>")


def folded(words: str) -> str:
    """Without case or accents, for comparing."""
    words = words.casefold()
    return words if words.isascii() else _NOT_ASCII.sub(_unaccented, words)


def _unaccented(letters: re.Match[str]) -> str:
    return unicodedata.normalize("NFKD", letters[0]).translate(_PLAIN_LETTERS)
