"""The words by which GMs keep things from players."""

import re
from functools import lru_cache
from typing import NamedTuple

from hexdesk.formats.conversion.vocabulary import words_of
from hexdesk.world.things import Visibility

_ORDINARY = "ordinary normal obvious visible public open landmark yes true"
_HIDDEN = "hidden concealed versteckt verborgen caché cachée oculto oculta nascosto ukryte скрыто"
_SECRET = (
    "secret secrets gm dm gmonly dmonly private spoiler spoilers confidential unrevealed "
    "geheim secrète secreto secreta segreto tajne секрет тайна 秘密"
)
_LEVEL_OF = {
    word: level
    for level, words in zip(Visibility, (_ORDINARY, _HIDDEN, _SECRET), strict=True)
    for word in words.split()
}
_KEPT_FROM_PLAYERS = (
    r"(?:referee|judge|keeper|warden|master)(?:'?s)?[ _-]?(?:eyes )?only"
    r"|(?:not|never|un)[ -]?(?:for|known to|visible to|shown to) (?:the )?(?:players|pcs|party)"
    r"|(?:do not|don['’]?t|never) (?:show|reveal|tell|share)|no players|🔒"
)
# Any one word or phrase that conceals, for use in other patterns.
CONCEALING = "|".join([_KEPT_FROM_PLAYERS, r"[gd]m[ _-]only", *f"{_HIDDEN} {_SECRET}".split()])
_MENTION = re.compile(rf"(?<![^\W_])(?:{CONCEALING}|secretly)(?![^\W_])", re.IGNORECASE)
# What a title may call the things that it conceals.
_THINGS = (
    "only eyes site sites location locations place places hex hexes feature features entries "
    "area areas note notes info information stuff content section part material orte"
)
_FILLERS = frozenset(f"{_THINGS} the for s and to from players player this is keep".split())
_STRICTEST_FIRST = (Visibility.SECRET, Visibility.HIDDEN, Visibility.ORDINARY)
_LONGEST_TITLE, _LONGEST_MARK = 200, 48


class Secrecy(NamedTuple):
    """What a row's surroundings say about it. Of two, the greater holds."""

    # Unless certain, it yields to a visibility that the row states, and changes no existing site.
    certain: bool
    secret: bool  # or else hidden
    cause: str  # finishes "Kept from players because of…"

    @classmethod
    def stated(cls, level: Visibility, cause: str) -> "Secrecy":
        return cls(True, level is Visibility.SECRET, cause)

    @classmethod
    def presumed(cls, cause: str, level: Visibility = Visibility.SECRET) -> "Secrecy":
        return cls(False, level is Visibility.SECRET, cause)

    @property
    def level(self) -> Visibility:
        return Visibility.SECRET if self.secret else Visibility.HIDDEN


def strictest(*levels: Visibility | None) -> Visibility | None:
    return next(filter(levels.__contains__, _STRICTEST_FIRST), None)


@lru_cache(maxsize=1024)
def visibility(cell: str) -> Visibility | None:
    """None for anything but one known word: `not visible` and `open?` promise nothing."""
    if len(cell) > 20 or "?" in cell:
        return None
    return _LEVEL_OF.get("".join(words_of(cell)))


@lru_cache(maxsize=1024)
def concealment(text: str) -> Visibility | None:
    """Hidden or secret, if that is all that the text says: `GM eyes only`, `Secret sites`."""
    if len(text) > _LONGEST_MARK or not _MENTION.search(text):
        return None
    return mentioned(text) if _FILLERS.issuperset(words_of(_MENTION.sub(" ", text))) else None


@lru_cache(maxsize=1024)
def mentioned(text: str) -> Visibility | None:
    """For tags and the like, where one such word anywhere is enough."""
    words = _MENTION.findall(text[: 10 * _LONGEST_TITLE])
    return strictest(*(_LEVEL_OF.get(word.casefold(), Visibility.SECRET) for word in words))


def title_level(title: str) -> Visibility | None:
    """`Secret sites of the Vale` and `North (GM)` conceal. `The Secret of Bone Hill` does not."""
    title = title[:_LONGEST_TITLE]
    if not _MENTION.search(title):
        return None
    levels = list(map(concealment, re.split(r"[()\[\]:,.;!]|\s[-–]\s|—", title)))
    for found in _MENTION.finditer(title):
        following = words_of(title[found.end() :])[:1]
        if found[0].casefold() not in _LEVEL_OF or set(following) & set(_THINGS.split()):
            levels.append(mentioned(found[0]))
    return strictest(*levels)
