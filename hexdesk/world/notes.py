"""The words of the GM's notes: their links, and their plain and comparable forms."""

import re
import unicodedata

# [[target]], or [[target|the words to show]].
LINK = re.compile(r"\[\[(?P<target>[^\[\]|\n]+)(?:\|(?P<words>[^\[\]\n]+))?\]\]")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|~~|`)(?=\S)([^*_~`\n]+)(?<=\S)\1(?![\w*])")
_LINE_MARK = re.compile(r"^(?:#{1,6}|>) +", re.MULTILINE)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_ACCENTS = dict.fromkeys(range(0x300, 0x370), "")
# What Unicode does not take apart, and quotation marks that keyboards lack.
_LOOK_ALIKES = str.maketrans("øłđðħı‘’“”", "olddhi''\"\"") | str.maketrans({"æ": "ae", "œ": "oe"})
_PLAIN_LETTERS = {**_ACCENTS, **_LOOK_ALIKES}


def link_words(link: re.Match[str]) -> str:
    return (link["words"] or link["target"]).strip()


def plain_text(notes: str) -> str:
    """For where Markdown is not rendered: links, headings and emphasis lose their marks."""
    return _EMPHASIS.sub(r"\2", _LINE_MARK.sub("", LINK.sub(link_words, notes)))


def folded(words: str) -> str:
    """Without case or accents, for comparing."""
    words = words.casefold()
    return words if words.isascii() else _NOT_ASCII.sub(_unaccented, words)


def _unaccented(letters: re.Match[str]) -> str:
    return unicodedata.normalize("NFKD", letters[0]).translate(_PLAIN_LETTERS)
