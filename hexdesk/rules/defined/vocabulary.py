"""The names and words that a definition's rules may use, for checking them and for forms."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, get_args

from hexdesk.base.errors import Refusal
from hexdesk.rules.calendar.model import SeasonKind
from hexdesk.rules.common import COMMON_VERBS
from hexdesk.rules.defined.model import GO, PUSH, Definition
from hexdesk.rules.defined.parts import COUNTS, RulePart
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.stay import TIME_VERBS
from hexdesk.rules.travel.passage import ANYWAY, BOATS
from hexdesk.rules.travel.ways import GUIDES, STANDARD_WAYS
from hexdesk.world.things import Climate, Family

FieldPath = tuple[str | int, ...]
# Steps of every defined game, and lines of `hexdesk play` that no game sees.
_OWN_STEPS = ("adjust", "choose", "climb", "encounter", "save")
_LINES = ("start", "undo", "party", "join")


def taken_words() -> set[str]:
    """No action, pace or option may be called by one of these."""
    return {GO, PUSH, BOATS, ANYWAY, *_OWN_STEPS, *_LINES, *COMMON_VERBS, *TIME_VERBS}


@lru_cache(maxsize=1024)
def amount_kind(text: str) -> Literal["number", "dice", "name"]:
    if re.fullmatch(r"([-+]?([0-9]+\.?[0-9]*|\.[0-9]+))?", text):
        return "number"
    try:
        parse_dice(text)
    except Refusal:
        return "name"
    return "dice"


def every_part(part: RulePart, path: FieldPath = ()) -> Iterator[tuple[FieldPath, RulePart]]:
    """Itself and all within it, each with its path."""
    yield path, part
    for field, value in part:
        if isinstance(value, RulePart):
            yield from every_part(value, (*path, field))
        elif isinstance(value, tuple):
            for at, item in enumerate(value):
                if isinstance(item, RulePart):
                    yield from every_part(item, (*path, field, at))


class RuleNames:
    """The `words` of each subject of a condition, and the `numbers` that an amount may name."""

    OPEN = ("terrain", "region", "way")  # these also take the names on the GM's own map
    STEPS = ("step", "today", "watch")

    def __init__(self, definition: Definition) -> None:
        cost, actions = definition.cost, definition.actions
        paces, stocks = [at.word for at in cost.paces], [at.name for at in definition.stocks]
        steps = [GO, *paces, *(at.word for at in cost.options), *(at.word for at in actions), PUSH]
        self.words: dict[str, list[str]] = {
            "terrain": list(dict.fromkeys([*(at.name for at in cost.classes), *get_args(Family)])),
            "region": list(get_args(Climate)),
            "path": [kind.value for kind in GUIDES],
            "place": ["settlement", "fresh water"],
            "course": ["guided", "lost"],
            "season": list(get_args(SeasonKind)),
            "weather": [kind.word for kind in definition.weather],
            "period": [*(at.name for at in definition.clock.periods), "dark", "light"],
            "pace": paces,
            "way": [way.name.lower() for way in STANDARD_WAYS],
            "lack": stocks,
            **dict.fromkeys(self.STEPS, steps),
        }
        self.numbers = [
            *stocks,
            *(track.name for track in definition.tracks),
            *cost.classes[0].numbers,
            *dict.fromkeys(action.asks for action in actions if action.asks),
            *COUNTS,
        ]
