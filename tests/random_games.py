"""Definitions made at random, which use every block and have no mistakes."""

import random
from typing import get_args

from hexdesk.rules.defined.mistakes import checked
from hexdesk.rules.defined.parts import SUBJECTS, Trigger
from hexdesk.rules.defined.vocabulary import RuleNames
from hexdesk.world.things import Family

_CHANGES = ["time", "speed", "class", "fastest pace", "travel hours", "ignore terrain", "no travel"]
_STRAYS = ("in a circle", "left", "right", "left or right", "any way")
_TABLES = 3


def random_definition(seed):
    rng = random.Random(f"definition {seed}")
    data = _skeleton(rng, seed)
    dice = _Dice(rng, RuleNames(checked(data)))
    triggers = [at for at in get_args(Trigger) if data["clock"]["push"] or "overtime" not in at]
    data["cost"]["guided_when"] = dice.conditions()
    data["cost"]["modifiers"] = [
        {"only": dice.conditions(1), "changes": kind, "by": rng.choice((0.5, 2, "Lore"))}
        for kind in rng.sample(_CHANGES, 3)
    ]
    for stock in data["stocks"]:
        stock |= {"without": dice.effects(), "refills": dice.conditions(), **dice.when(triggers)}
    for action in data["actions"]:
        action["then"] = dice.effects()
    data["checks"] = [dice.check(at, triggers) for at in range(rng.randint(4, 12))]
    data["tables"] = [dice.table(at) for at in range(_TABLES)]
    return checked(data)


def _skeleton(rng, seed):
    lengths = rng.choice(((24,), (14, 10), (8, 8, 8), (2.5, 9.5, 5, 7)))
    travel_hours, families = rng.choice((0, 0, 5, 10.5)), rng.sample(get_args(Family), 9)
    return {
        "id": f"random-{seed}",
        "title": f"Random {seed}",
        "clock": {
            "first_hour": rng.choice((0, 6, 18)),
            "by_night": seed % 3 == 2,
            "periods": [
                {"name": f"part {at}", "hours": hours, "dark": rng.random() < 0.3}
                for at, hours in enumerate(lengths)
            ],
            "travel_hours": travel_hours,
            "push": bool(travel_hours and rng.random() < 0.6),
        },
        "cost": {
            "miles": rng.choice((0, 5)),
            "classes": [
                {
                    "name": f"class {at}",
                    "families": families[at::3],
                    "hours": rng.choice((1, 7 / 3, 4, 8, 13)),
                    "fastest": rng.choice(("", "amble")),
                    "numbers": {"Risk": rng.randint(0, 5)},
                }
                for at in range(3)
            ],
            "paces": [{"word": "amble"}, {"word": "run", "speed": 1.5}],
            "usual_pace": "amble",
            "options": [{"word": "sneak", "label": "Sneaking"}],
        },
        "weather": [{"word": "calm"}, {"word": "murk", "sight": rng.choice((None, 0, 1))}],
        "stocks": [
            {
                "name": "Oil",
                "start": rng.randint(0, 9),
                "after": rng.randint(1, 2),
                "of": ("each character", "the party")[seed % 2],
            }
        ],
        "tracks": [
            {"name": "Dread", "most": 8, "thresholds": [{"at": 3, "text": "uneasy"}]},
            {"name": "Lore", "of": "each character", "kind": "score", "start": 2, "most": 4},
            {
                "name": "Wounds",
                "of": "each character",
                "most": 40,
                "thresholds": [{"at": 40, "text": "dead", "dead": True}],
            },
        ],
        "actions": [
            {"word": "camp", "label": "Camp", "key": "N", "takes": "the rest of the day"}
            | {"daily": True, "in_stays": rng.random() < 0.8},
            {"word": "explore", "label": "Explore", "key": "X", "hours": rng.choice((0, 3, 30))},
            {"word": "dig", "label": "Dig", "takes": "the hours of travel", "asks": "diggers"},
        ],
    }


class _Dice:
    def __init__(self, rng, names):
        self.rng, self.names = rng, names

    def conditions(self, least=0):
        return [self._condition() for _ in range(max(least, self.rng.choice((0, 0, 1, 2))))]

    def _condition(self):
        rng = self.rng
        if rng.random() < 0.3:
            bound = rng.choice(("at_least", "at_most"))
            return {"the": rng.choice(self.names.numbers), bound: rng.randint(0, 4)}
        # A rule that asks whether they are lost may tell them, if its author so wishes.
        subject = rng.choice([at for at in SUBJECTS if at != "course"])
        return {"the": subject, rng.choice(("one_of", "none_of")): [self._word(subject)]}

    def _word(self, subject):
        return self.rng.choice(self.names.words[subject])

    def when(self, triggers):
        when = self.rng.choice(triggers)
        acts = when == "an action is done"
        return {"when": when, "action": self.rng.choice(("camp", "explore", "dig")) * acts}

    def effects(self, tables=_TABLES, *, plain=False):
        return [self._effect(tables, plain) for _ in range(self.rng.choice((0, 1, 1, 2)))]

    def _effect(self, tables, plain):
        rng, pick = self.rng, self.rng.choice
        effects = [
            {"do": pick(("add", "take", "set")), "what": pick(("Oil", "Dread", "Wounds"))}
            | {"amount": pick((1, "d4", "Lore", "Risk"))},
            {"do": "spend", "hours": pick((0.5, "d6", 30))},
            {"do": "weather", **pick(({"to": self._word("weather")}, {"by": pick((-1, 1))}))},
            {"do": "stray", "how": pick(_STRAYS), "lasts": pick(("one hex", "the day"))},
            {"do": pick(("encounter", "encounter", "sign", "search", "bearings", "stop"))},
            {"do": "tell", "text": "Hark", "table": pick(("", "wildlife", "Local", "Gone"))}
            | {"to": pick(("the GM", "everyone")), "halts": rng.random() < 0.2},
            *([{"do": "roll", "table": f"Table {rng.randrange(tables)}"}] if tables else []),
        ]
        if plain or rng.random() < 0.75:
            return pick(effects)
        if rng.random() < 0.5:
            unit, then = pick(("periods", "hexes", "nights", "days")), self.effects(tables, plain=1)
            return {"do": "later", "after": pick((1, 2)), "unit": unit, "then": then}
        answers = [{"label": at, "then": self.effects(tables, plain=True)} for at in ("Yes", "No")]
        answers[0]["then"].append({"do": "later", "then": [effects[0]]})
        return {"do": "choice", "text": "Do they dare?", "answers": answers}

    def check(self, number, triggers):
        pick = self.rng.choice
        check = {"name": f"Check {number}", "only": self.conditions(), **self.when(triggers)}
        check |= {"once": pick(("", "a period", "a day")), "then": self.effects()}
        check["who"] = pick(("the party", "the party", "each character"))
        if self.rng.random() < 0.7:
            check["otherwise"] = self.effects()
            check["test"] = {
                **pick(({"die": "check"}, {"die": "luck", "dice": "2d4"})),
                "plus": pick(("", "Lore", -1)),
                "tries": pick(("", "", "Lore")),
                "needs": pick(("at most", "at least")),
                "number": pick((3, "Risk", "Dread")),
                "local": self.rng.random() < 0.3,
                "save": self.rng.random() < 0.25,
            }
        return check

    def table(self, number):
        """It rolls only on those before it."""
        rows = [
            {"low": low, "high": low + 2, "only": self.conditions(), "then": self.effects(number)}
            for low in (1, 2, 4)
        ]
        return {"name": f"Table {number}", "die": "omen", "rows": rows}
