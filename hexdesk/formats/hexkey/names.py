"""What a GM writes around a site's name, and players must not read as part of it."""

import re

from hexdesk.base.markdown.links import split_at_links
from hexdesk.formats.hexkey.secrecy import CONCEALING, mentioned, strictest
from hexdesk.formats.text.html_to_markdown import has_html, without_html
from hexdesk.formats.text.markdown import plain
from hexdesk.world.things import Visibility

_LEVEL = f"({CONCEALING})"
_TAG = re.compile(
    rf"[(\[{{<（]{_LEVEL}[!?]?[)\]}}>）]|^{_LEVEL}(?:[:：]| [-–—] )|(?:[,:;]| [-–—]|—) ?{_LEVEL}$"
    rf"|(?<!\S)#{_LEVEL}(?!\S)|(🔒)",
    re.IGNORECASE,
)
_SPOILER = re.compile(r"(\|\||~~)(.+)\1")  # a spoiler, or struck out
_BRACKETED = re.compile(r" ?[(\[{（].*")
_DESCRIBED = re.compile(r"(?i:secret)\s|(?i:hidden|concealed) [a-z]")
_FOR_THE_GM = re.compile(
    r"%%|<!--|\[!(?:secret|gm|dm)|<\w[^<>]{0,80}(?:secret|spoiler)", re.IGNORECASE
)
_COMMENT = re.compile(r"%%(.*?)(?:%%|$)|<!--(.*?)(?:-->|$)")


def without_tags(name: str) -> tuple[str, Visibility | None]:
    """`Cave (secret)`, `[GM] Cave` and `Hidden: Cave` are all called Cave."""
    if spoiler := _SPOILER.fullmatch(name):
        return spoiler[2], Visibility.SECRET
    if not mentioned(name):
        return name, None
    levels = [mentioned("".join(words)) for words in _TAG.findall(name)]
    name = " ".join(_TAG.sub(" ", name).split()) if levels else name
    return name, strictest(*levels, mentioned(name[len(before_brackets(name)) :]))


def before_brackets(name: str) -> str:
    """`Inn (a cult meets here)` is the Inn to players."""
    return _BRACKETED.sub("", name)


def described_level(name: str) -> Visibility | None:
    """`Secret tunnel` and `Hidden cave` say what they are. `Hidden Valley` is only a name."""
    described = _DESCRIBED.match(name)
    return mentioned(described[0]) if described else None


def has_gm_part(text: str) -> bool:
    """A comment or a secret block, which the GM's own editor would keep from players."""
    return bool(_FOR_THE_GM.search(text))


def without_comments(name: str) -> tuple[str, list[str]]:
    """A name as a Markdown editor shows it, and the comments that it hides."""
    comments = ["".join(words).strip() for words in _COMMENT.findall(name)]
    parts = split_at_links(_COMMENT.sub(" ", name))
    shown = "".join(part if isinstance(part, str) else part.words for part in parts)
    if has_html(shown):
        shown = plain(without_html(shown))
    return name if shown == name else " ".join(shown.split()), list(filter(None, comments))
