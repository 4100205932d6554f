"""All that can be wrong with a definition, each mistake with the path of its field."""

import math
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_EFFECTS, MAX_TABLE_DEPTH
from hexdesk.rules.defined import parts
from hexdesk.rules.defined.model import DAY, GO, PUSH, CheckRule, Definition, StockRule
from hexdesk.rules.defined.vocabulary import (
    FieldPath,
    RuleNames,
    amount_kind,
    every_part,
    taken_words,
)
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.words import listed

_COMPLAINTS = {
    "missing": "this is missing",
    "extra_forbidden": "there is no such field",
    "union_tag_not_found": "say what the effect does, with 'do'",
    **dict.fromkeys(("model_type", "dict_type", "model_attributes_type"), "this should be fields"),
    "tuple_type": "this should be a list",
    "string_type": "this should be text",
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), "this should be a number"),
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "this should be a whole number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "this should be true or false"),
}


class Mistake(NamedTuple):
    path: FieldPath  # keys and places from 0, down from the top of the definition
    cause: str

    def words(self, data: Any) -> str:
        """The path, with each rule by its name, and then the cause."""
        steps: list[str] = []
        for step in self.path:
            data = _within(data, step)
            if isinstance(step, int):
                name = next(filter(None, (_within(data, key) for key in ("name", "word"))), "")
                steps[-1] += f" “{name[:40]}”" if name and isinstance(name, str) else f" {step + 1}"
            else:
                steps.append(step[:40])
        return f"{' › '.join(steps)}: {self.cause}" if steps else self.cause


def _within(data: Any, step: str | int) -> Any:
    try:
        return data[step] if isinstance(data, dict | list | tuple) else None  # type: ignore[index]
    except (LookupError, TypeError):
        return None


def examine(data: Any) -> tuple[Definition | None, list[Mistake]]:
    """Plain data as a definition, which can be played only if there are no mistakes."""
    try:
        definition = Definition.model_validate(data)
    except ValidationError as error:
        found = [_mistake(data, problem) for problem in error.errors()]
        # A list whose only item is wrong is also reported as too short.
        outer = {each.path[:end] for each in found for end in range(len(each.path))}
        return None, [each for each in found if each.path not in outer]
    return definition, list(dict.fromkeys(_Examiner(definition).mistakes()))


def checked(data: Any) -> Definition:
    """Or a refusal that names the first mistake's rule and field."""
    definition, mistakes = examine(data)
    if mistakes or definition is None:
        more = f" (and {len(mistakes) - 1:,} more)" if mistakes[1:] else ""
        raise Refusal(mistakes[0].words(data) + more)
    return definition


def _mistake(data: Any, problem: ErrorDetails) -> Mistake:
    path: list[str | int] = []
    for step in problem["loc"]:
        # pydantic puts an effect's kind into the path, as if it were a field.
        in_list = bool(path) and isinstance(path[-1], int)
        if step != "[key]" and not (in_list and step == _within(data, "do")):
            path.append(step)
            data = _within(data, step)
    cause = _COMPLAINTS.get(problem["type"]) or problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "union_tag_invalid":
        path, cause = [*path, "do"], f"this should be one of {problem['ctx']['expected_tags']}"
    elif problem["type"] in ("too_long", "too_short"):
        bound = problem["ctx"].get("max_length")
        cause = f"the limit is {bound}" if bound else f"it needs {problem['ctx']['min_length']}"
    return Mistake(tuple(path), cause.replace("Input should", "this should"))


def _unknown(path: FieldPath, name: str, known: Iterable[str], what: str) -> Iterator[Mistake]:
    known = list(known)
    if name.casefold() not in map(str.casefold, known):
        choices = get_close_matches(name, known, 1) or known[:20]
        hint = f"; try {' or '.join(f'“{each}”' for each in choices)}" if choices else ""
        yield Mistake(path, f"there is no {what} “{name}”{hint}" if name else f"name the {what}")


def _repeats(
    names: Iterable[tuple[FieldPath, str]], taken: Iterable[str] = ()
) -> Iterator[Mistake]:
    seen = set(map(str.casefold, taken))
    for path, name in names:
        if name and name.casefold() in seen:
            yield Mistake(path, f"“{name}” is already in use")
        seen.add(name.casefold())


def _each(path: FieldPath, items: Sequence[Any], field: str) -> list[tuple[FieldPath, str]]:
    return [((*path, at, field), getattr(item, field)) for at, item in enumerate(items)]


class _Examiner:
    def __init__(self, definition: Definition) -> None:
        self.game, self.names = definition, RuleNames(definition)
        self._sizes: dict[str, tuple[int, int]] = {}

    def mistakes(self) -> Iterator[Mistake]:
        yield from self._names()
        yield from self._clock()
        yield from self._cost()
        for path, part in every_part(self.game):
            yield from self._amounts(path, part)
            yield from self._part(path, part)
        yield from self._tables()

    def _names(self) -> Iterator[Mistake]:
        game, cost = self.game, self.game.cost
        numbers = _each(("stocks",), game.stocks, "name") + _each(("tracks",), game.tracks, "name")
        numbers += [(("cost", "classes", 0, "numbers", at), at) for at in cost.classes[0].numbers]
        numbers += {
            name: (at, name) for at, name in _each(("actions",), game.actions, "asks")
        }.values()
        yield from _repeats(numbers, (*parts.SUBJECTS, *parts.COUNTS))
        for path, name in numbers:
            if name and amount_kind(name) != "name":
                yield Mistake(path, f"“{name}” would be read as an amount")
        words = _each(("cost", "paces"), cost.paces, "word")
        words += _each(("cost", "options"), cost.options, "word")
        yield from _repeats(words + _each(("actions",), game.actions, "word"), taken_words())
        yield from _repeats(_each(("actions",), game.actions, "key"))
        yield from _repeats(_each(("weather",), game.weather, "word"))
        yield from _repeats(_each(("checks",), game.checks, "name"))
        yield from _repeats(_each(("tables",), game.tables, "name"))
        yield from _repeats(_each(("cost", "classes"), cost.classes, "name"))
        yield from _repeats(_each(("clock", "periods"), game.clock.periods, "name"))

    def _clock(self) -> Iterator[Mistake]:
        clock, actions = self.game.clock, self.game.actions
        if not math.isclose(total := sum(period.hours for period in clock.periods), DAY):
            yield Mistake(("clock", "periods"), f"they add up to {total:g} hours, and not {DAY}")
        if clock.travel_hours and all(at.takes != "the rest of the day" for at in actions):
            cause = "the day would never end: add an action that takes the rest of the day"
            yield Mistake(("clock", "travel_hours"), cause)
        if clock.push and not clock.travel_hours:
            yield Mistake(("clock", "push"), "there are no hours of travel to push past")
        for at, track in enumerate(self.game.tracks):
            if not track.least <= track.start <= track.most:
                cause = f"it must be from {track.least:g} to {track.most:g}"
                yield Mistake(("tracks", at, "start"), cause)
            if track.of == "the party" and any(each.dead for each in track.thresholds):
                yield Mistake(("tracks", at, "of"), "only a character's track can be deadly")

    def _cost(self) -> Iterator[Mistake]:
        cost, paces = self.game.cost, self.names.words["pace"]
        if cost.paces or cost.usual_pace:
            yield from _unknown(("cost", "usual_pace"), cost.usual_pace, paces, "pace")
        columns = dict.fromkeys(name for ground in cost.classes for name in ground.numbers)
        families: list[tuple[FieldPath, str]] = []
        for at, ground in enumerate(cost.classes):
            path = ("cost", "classes", at)
            families += (((*path, "families"), family) for family in ground.families)
            if ground.fastest:
                yield from _unknown((*path, "fastest"), ground.fastest, paces, "pace")
            if missing := [f"“{name}”" for name in columns if name not in ground.numbers]:
                yield Mistake((*path, "numbers"), f"it lacks {listed(missing)}")
        yield from _repeats(families)

    def _amounts(self, path: FieldPath, part: parts.RulePart) -> Iterator[Mistake]:
        for field in parts.AMOUNTS:
            if isinstance(text := getattr(part, field, None), str):
                kind, place = amount_kind(text), (*path, field)
                if kind == "name":
                    yield from _unknown(place, text, self.names.numbers, "number called")
                elif kind == "dice" and field not in parts.ROLLED_AMOUNTS:
                    yield Mistake(place, "this takes a number or the name of one, and not dice")
                elif kind == "number" and abs(float(text or 0)) > parts.LARGEST:
                    yield Mistake(place, f"the limit is {parts.LARGEST:,}")

    def _part(self, path: FieldPath, part: parts.RulePart) -> Iterator[Mistake]:
        game = self.game
        match part:
            case parts.Condition():
                yield from self._condition(path, part)
            case parts.ChangeNumber():
                names = [at.name for at in game.stocks] + [at.name for at in game.tracks]
                yield from _unknown((*path, "what"), part.what, names, "stock or track")
            case parts.ChangeWeather() if part.to or not (part.by and game.weather):
                yield from _unknown((*path, "to"), part.to, self.names.words["weather"], "weather")
            case parts.RollTable():
                names = [table.name for table in game.tables]
                yield from _unknown((*path, "table"), part.table, names, "table")
            case parts.Tell() if not (part.text or part.table):
                yield Mistake((*path, "text"), "there is nothing to tell")
            case CheckRule() | StockRule():
                yield from self._triggered(path, part)

    def _triggered(self, path: FieldPath, rule: CheckRule | StockRule) -> Iterator[Mistake]:
        if rule.when == "an action is done":
            actions = (action.word for action in self.game.actions)
            yield from _unknown((*path, "action"), rule.action, actions, "action")
        elif rule.action:
            yield Mistake((*path, "action"), "this goes only with “an action is done”")
        if rule.when == "an hour of overtime begins" and not self.game.clock.push:
            yield Mistake((*path, "when"), f"the clock does not let them {PUSH} on")
        if isinstance(rule, CheckRule) and rule.otherwise and not rule.test:
            yield Mistake((*path, "otherwise"), "there is no test to fail")

    def _condition(self, path: FieldPath, condition: parts.Condition) -> Iterator[Mistake]:
        subject, names = condition.the.casefold(), self.names
        low, high = condition.at_least, condition.at_most
        worded, bounded = bool(condition.one_of or condition.none_of), (low, high) != (None, None)
        if subject in parts.SUBJECTS:
            if bounded or not worded:
                yield Mistake((*path, "one_of"), f"say what the {subject} is or is not, in words")
            for field in ("one_of", "none_of") if subject not in names.OPEN else ():
                for word in getattr(condition, field):
                    what = f"step such as {GO}, called" if subject in names.STEPS else subject
                    yield from _unknown((*path, field), word, names.words[subject], what)
            return
        known = (*names.numbers, *parts.SUBJECTS)
        yield from _unknown((*path, "the"), condition.the, known, "subject or number called")
        if worded or not bounded:
            yield Mistake((*path, "at_least"), "say what it is at least, or at most")
        elif low is not None and high is not None and low > high:
            yield Mistake((*path, "at_most"), f"nothing is at least {low:g} and at most {high:g}")

    def _tables(self) -> Iterator[Mistake]:
        for at, table in enumerate(self.game.tables):
            sums = parse_dice(table.dice)
            ends = sums.total([1] * len(sums.sides)), sums.total(sums.sides)
            plain = not table.plus and all(term.times > 0 for term in sums.terms)
            for place, row in enumerate(table.rows):
                path: FieldPath = ("tables", at, "rows", place, "high")
                if row.high < row.low:
                    yield Mistake(path, f"it is below {row.low}")
                elif plain and (row.low > ends[1] or row.high < ends[0]):
                    yield Mistake(path, f"this row never comes up on {table.dice}")
        try:
            for path, part in every_part(self.game):
                if isinstance(part, parts.RollTable):
                    self._size(path, part, ())
        except _Endless as endless:
            yield endless.args[0]

    def _size(
        self, path: FieldPath, part: parts.RulePart, chain: tuple[str, ...]
    ) -> tuple[int, int]:
        """The most effects that can come of a roll on a table, and how deep its tables nest."""
        name = part.table.casefold() if isinstance(part, parts.RollTable) else ""
        at, table = next(
            (item for item in enumerate(self.game.tables) if item[1].name.casefold() == name),
            (0, None),
        )
        if table is None:
            return 1, 0
        place = (*path, "table")
        if table.name in chain:
            circle = " → ".join((*chain[chain.index(table.name) :], table.name))
            raise _Endless(Mistake(place, f"this could go on for ever: {circle}"))
        if name not in self._sizes and len(chain) <= MAX_TABLE_DEPTH:
            rows = [
                [self._size(*item, (*chain, table.name)) for item in every_part(row, row_path)]
                for index, row in enumerate(table.rows)
                for row_path in [("tables", at, "rows", index)]
            ]
            self._sizes[name] = (
                max((sum(count for count, _ in row) for row in rows), default=1),
                1 + max((depth for row in rows for _, depth in row), default=0),
            )
        count, depth = self._sizes.get(name, (0, len(chain)))
        if depth > MAX_TABLE_DEPTH:
            raise _Endless(Mistake(place, f"tables nest more than {MAX_TABLE_DEPTH} deep"))
        if count > MAX_EFFECTS:
            raise _Endless(Mistake(place, f"one roll could bring over {MAX_EFFECTS} effects"))
        return count, depth


class _Endless(Exception):
    """Carries its mistake out of the search."""
