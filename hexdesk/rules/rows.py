"""What in a row's text is rolled: calls to tables, and the dice that count something.

`2d6 wolves` and `Wolves (2d6)` are rolled; `claw 1d6` and `roll a d6` are for the GM. Dice in doubt
stay as written, since a GM can still roll those, while rolled damage reads like a true figure.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from hexdesk.rules.dice import DICE

CALL = re.compile(r"(?<!\\)\[([^\[\]]+)\]")
# What a row tells the GM alone. It may hold brackets, and ends with the row if left open.
ASIDE = re.compile(r"\s*\(GM:\s*((?:\([^()]*\)|[^)])*)\)?", re.IGNORECASE)
_PIECE = re.compile(
    rf"{CALL.pattern}|(?P<dice>(?<![\w\\]){DICE})|\\{DICE}|\\(?=[\[\dd])", re.IGNORECASE
)
_ONLY_DICE = re.compile(rf"\s*{DICE}\s*", re.IGNORECASE)


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile("|".join(words.split()))


_WEAPONS = (
    r"\w*(?:sword|blade|axe|bow|hammer|knife|staff|spear|gun) dagger dirk mace club cudgel flail "
    "maul pike lance halberd glaive polearm javelin trident sling whip scimitar sabre saber rapier "
    "cutlass falchion hatchet sickle scythe morningstar pick pistol musket rifle arrow bolt dart "
    "weapon"
)
_BLOWS = (
    "claw bite talon beak fang tusk horn antler tail sting stinger tentacle pincer hoof hoove jaw "
    "fist slam gore kick butt punch peck swipe rend trample crush constrict squeeze hug touch "
    "breath spit strike hit attack att atk melee ranged"
)
_HARM = _any_of("damage dmg dam hp hd harm wounds? schaden dégâts daño dano danni")
_HARM_KIND = _any_of(
    "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing "
    "thunder electric nonlethal str dex con int wis wil cha die dice"
)
# After one of these, dice are the GM's unless they count something: `attack 2d6 pilgrims`.
_HURTING = _any_of(
    rf"(?:{'|'.join(f'{_WEAPONS} {_BLOWS} take deal suffer inflict heal roll'.split())})(?:e?s)? "
    rf"rolling taking dealing does for d {_HARM.pattern}"
)
# These are what the dice before them are for: `d6 bite`, `d8 claws`; but not `2d6 arrows`.
_HURTS = _any_of(rf"{_WEAPONS} (?:{'|'.join(_BLOWS.split())})s? {_HARM_KIND.pattern}")
_COUNTING = _any_of(
    "no na number appearing app enc qty quantity count amount of x level lvl distance size "
    "population value worth age aged depth duration gold coins gp sp"
)
_JOINING = _any_of(
    "and or plus each per to on in at with vs if then but when while until as from by for the a an"
)
_PLURAL = re.compile(r"\w+[^su']s|\w*(?:men|folk)|people|children|geese|mice|deer|sheep|cattle")
_WORD = re.compile(r"\b[^\W\d_]+\b")
# Up to four words that go on from the dice, with nothing between.
_FOLLOWING = re.compile(r"(?:[ -][^\W\d_]+){0,4}")
_ARTICLE = re.compile(r"\b(?:an?|another|the)\s*\Z")
# What may stand between a word and its dice, as in `bite +4 (1d6)` or `Claws (x2): 1d4`.
_BETWEEN = re.compile(r"(?:[\s:=(*.#×–—-]|\+\d+,?|\(?(?:[x×]\d+|\d+[x×]?)\)?)*")
_PHRASE_END = re.compile(r"[,;:(—–]|\. |\b(?:with|and)\b")
_AVERAGED = re.compile(r"(?<![\w+])\d+ \(\Z")  # `7 (2d6)`
_OF_A_WEAPON = re.compile(r"(?:, ?(?:bulky|blast|reach|thrown)| to (?:all|each|any|every)\w*)\b")
_ROUTINE = re.compile(r"/\d*d\d")  # `1d4/1d4/1d8`
_ALTERNATIVE = re.compile(r"\)?\s*(?:[/+,(]|or|and|plus)\s*")
_CONTEXT = 60  # letters on either side


class Use(Enum):
    CALL = auto()  # of a table, or else of the dice that stand in the brackets
    DICE = auto()
    ESCAPE = auto()


class RowPiece(NamedTuple):
    start: int
    end: int
    use: Use
    text: str  # without its brackets or its backslash


def is_dice(text: str) -> bool:
    return bool(_ONLY_DICE.fullmatch(text))


def pieces(text: str) -> Iterator[RowPiece]:
    """The parts of a row that a roll replaces, in order."""
    last_end, rolled = None, False
    for match in _PIECE.finditer(text):
        start, end = match.span()
        if match[1]:
            yield RowPiece(start, end, Use.CALL, match[1].strip())
        elif not match["dice"]:
            yield RowPiece(start, end, Use.ESCAPE, match[0][1:])
        else:
            before = text[max(start - _CONTEXT, 0) : start].casefold()
            alternative = last_end and _ALTERNATIVE.fullmatch(text, last_end, start)
            after = text[end : end + _CONTEXT].casefold()
            rolled = _is_rolled(before, after, like=rolled if alternative else None)
            last_end = end
            if rolled:
                yield RowPiece(start, end, Use.DICE, match[0])


def _is_rolled(before: str, after: str, *, like: bool | None) -> bool:
    """Judged by the words around the dice. `like` is what became of dice that they go on from."""
    counted = _counted(after)
    if counted is None or _ROUTINE.match(after) or _OF_A_WEAPON.match(after):
        return False
    bare = _ARTICLE.sub("", before)
    last = [*_WORD.finditer(bare)][-1:]
    word = last[0][0] if last and _BETWEEN.fullmatch(bare, last[0].end()) else ""
    if _HURTING.fullmatch(word) and not bare.rstrip().endswith("."):
        return any(map(_PLURAL.fullmatch, counted)) or any(map(_COUNTING.fullmatch, counted[:1]))
    if counted or after.lstrip().startswith("["):
        return True
    if like is not None:
        return like
    if bare != before or _AVERAGED.search(before):  # `on a d6`
        return False
    if not last:
        return True
    # What is left counts its row's subject, as in `Ogre (1d4)`, or else something plural.
    word = last[0][0]
    if _HURTING.fullmatch(word) or _JOINING.fullmatch(word):
        return False
    if _COUNTING.fullmatch(word) or _PLURAL.fullmatch(word):
        return True
    return not _PHRASE_END.search(bare, 0, last[0].start())


def _counted(after: str) -> list[str] | None:
    """The words for what the dice count, if any follow. None if they measure harm."""
    following = _FOLLOWING.match(after)
    phrase = re.sub(r"\b(?:hit points?|points? of)\b", "hp", following[0] if following else "")
    words: list[str] = []
    for word in _WORD.findall(phrase):
        if _JOINING.fullmatch(word):
            break
        # Not so `2d6 orcs hp 4` or `1d4 Orc HD 1`, where a line of statistics starts.
        starts_statistics = words and re.match(rf".*?\b{word}:? \d", after)
        if _HARM.fullmatch(word) and not starts_statistics:
            return None
        words.append(word)
        if _PLURAL.fullmatch(word):
            break
    return None if words and all(map(_HURTS.fullmatch, words)) else words
