"""Reading a journey by its definition: numbers, conditions, and the time of day."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from hexdesk.grid.hexes import Hex
from hexdesk.rules.defined import parts
from hexdesk.rules.defined.model import (
    DAY,
    CheckRule,
    Definition,
    Ground,
    Period,
    StockRule,
    TrackRule,
)
from hexdesk.rules.defined.state import DefinedSituation, Who
from hexdesk.rules.defined.vocabulary import amount_kind
from hexdesk.rules.party import Character, Party
from hexdesk.rules.travel.ways import GUIDES, WayOfTravel
from hexdesk.rules.water import settlement_here, water_source
from hexdesk.world.things import Terrain

MOMENT = 1e-6  # of an hour: thirds must add up to a whole
S = TypeVar("S", bound=DefinedSituation)


@dataclass(frozen=True)
class Scope:
    """What a rule is being applied to: a hex, perhaps a move into it, and some characters."""

    place: Hex
    terrain: Terrain | None
    ground: Ground
    way: WayOfTravel
    paths: Collection[str] | None = None  # that the move follows; None if there is no move
    guided: bool = False
    pace: str = ""
    step: tuple[str, ...] = ()
    who: Who = None
    numbers: Mapping[str, float] = field(default_factory=dict)  # by folded name


class Rulebook:
    """A sound definition, with its parts at hand by their folded names."""

    def __init__(self, definition: Definition) -> None:
        self.definition, self.clock, self.cost = definition, definition.clock, definition.cost
        self.stocks = {stock.name.casefold(): stock for stock in definition.stocks}
        self.tracks = {track.name.casefold(): track for track in definition.tracks}
        self.tables = {table.name.casefold(): table for table in definition.tables}
        self.weather = {kind.word.casefold(): kind for kind in definition.weather}
        self.actions = {action.word: action for action in definition.actions}
        self.paces = sorted(self.cost.paces, key=lambda pace: pace.speed)
        self.triggered: dict[tuple[str, str], list[StockRule | CheckRule]] = {}
        for rules in (definition.stocks, definition.checks):
            for rule in rules:
                self.triggered.setdefault((rule.when, rule.action), []).append(rule)
        self.ends = self.clock.ends
        self._classes = {family: at for at in self.cost.classes for family in at.families}
        self._deadly = [
            (track, each.at)
            for track in definition.tracks
            for each in track.thresholds
            if each.dead
        ]

    def ground(self, terrain: Terrain | None) -> Ground:
        usual = self._classes.get("open", self.cost.classes[0])
        return self._classes.get(terrain.family, usual) if terrain else usual

    def period_at(self, hour: float) -> int:
        return min(bisect_right(self.ends, hour + MOMENT), len(self.ends) - 1)

    def living(self, party: Party) -> dict[int, Character]:
        return {
            at: member
            for at, member in party.living.items()
            if all(level(track, member) < deadly for track, deadly in self._deadly)
        }

    def time_words(self, hour: float) -> str:
        minutes = round((self.clock.first_hour + hour) * 60) % (DAY * 60)
        return f"{minutes // 60:02}:{minutes % 60:02}"


def level(track: TrackRule, owner: Party | Character) -> float:
    return min(max(owner.tracks.get(track.name, track.start), track.least), track.most)


def in_stock(stock: StockRule, party: Party) -> float:
    """One that the party has never had is at its start."""
    start = stock.start * stock.shares(len(party.characters))
    return party.stocks.get(stock.name, min(start, parts.LARGEST))


class JourneyReader(Generic[S]):
    """Answers a definition's questions of a journey as it stands. It rolls and changes nothing."""

    def __init__(self, now: S, book: Rulebook) -> None:
        self.now, self.book = now, book

    @property
    def period(self) -> Period:
        return self.book.clock.periods[self.book.period_at(self.now.journey.hour)]

    @property
    def living(self) -> dict[int, Character]:
        return self.book.living(self.now.party)

    def here(self, *step: str) -> Scope:
        place = self.now.journey.hex
        terrain = self.now.world.terrain_at(place)
        return Scope(place, terrain, self.book.ground(terrain), self.now.way, step=step)

    def values(self, name: str, scope: Scope) -> list[float]:
        """One for each character concerned, if it is their track."""
        key, party = name.casefold(), self.now.party
        if track := self.book.tracks.get(key):
            if track.of == "the party":
                return [level(track, party)]
            return [level(track, member) for member in self.concerned(scope).values()]
        if stock := self.book.stocks.get(key):
            return [in_stock(stock, party)]
        return [scope.numbers[key] if key in scope.numbers else self.counts(scope).get(key, 0)]

    def counts(self, scope: Scope) -> dict[str, float]:
        """The numbers that belong to the place and the moment, by folded name."""
        journey = self.now.journey
        return {
            **{name.casefold(): value for name, value in scope.ground.numbers.items()},
            parts.HEXES_TODAY: journey.hexes_today,
            parts.HOURS_TODAY: journey.hour,
            parts.CHARACTERS: len(self.living),
            **scope.numbers,
        }

    def concerned(self, scope: Scope) -> dict[int, Character]:
        return {at: it for at, it in self.living.items() if scope.who is None or at in scope.who}

    def number(self, amount: str, scope: Scope) -> float:
        """Of several characters' tracks, the lowest."""
        if amount_kind(amount) == "number":
            return float(amount or 0)
        track = self.book.tracks.get(amount.casefold())
        return min(self.values(amount, scope), default=track.start if track else 0)

    def all_hold(self, conditions: Iterable[parts.Condition], scope: Scope) -> bool:
        return all(self.holds(condition, scope) for condition in conditions)

    def holds(self, condition: parts.Condition, scope: Scope) -> bool:
        """Of several characters' tracks, any will do."""
        if (subject := condition.the.casefold()) in parts.SUBJECTS:
            words = {str(word).casefold() for word in self._words(subject, scope) if word}
            wanted, barred = (map(str.casefold, at) for at in (condition.one_of, condition.none_of))
            return words.isdisjoint(barred) and not (condition.one_of and words.isdisjoint(wanted))
        low, high = condition.at_least, condition.at_most
        return any(
            (low is None or value >= low - MOMENT) and (high is None or value <= high + MOMENT)
            for value in self.values(subject, scope)
        )

    def each(self, conditions: Iterable[parts.Condition], scope: Scope) -> tuple[int, ...]:
        """The characters for whom they hold."""
        living = self.concerned(scope)
        return tuple(at for at in living if self.all_hold(conditions, replace(scope, who=(at,))))

    def _words(self, subject: str, scope: Scope) -> Iterable[str | bool | None]:
        now, journey, terrain = self.now, self.now.journey, scope.terrain
        match subject:
            case "terrain":
                return scope.ground.name, *((terrain.family, terrain.name) if terrain else ["open"])
            case "region":
                region, usual = now.world.region_at(scope.place), now.world.settings.climate
                return (region.name, region.climate or usual) if region else (usual,)
            case "path" if scope.paths is None:
                return (kind for kind in GUIDES if now.world.paths.edges(scope.place, kind))
            case "path":
                return scope.paths or ()
            case "place":
                return settlement_here(now) and "settlement", water_source(now) and "fresh water"
            case "course":
                return scope.guided and "guided", journey.lost and "lost"
            case "period":
                return self.period.name, "dark" if self.period.dark else "light"
            case "way":
                return scope.way.name, scope.way.id, scope.way.counts_as
            case "lack":
                stocks, times = self.book.stocks.values(), journey.going_without
                return (at.name for at in stocks if times.get(at.name, 0) >= at.after)
            case "season":
                return (now.season,)
        plain = {"weather": (journey.weather,), "pace": (scope.pace,), "step": scope.step}
        return (plain | {"today": journey.today, "watch": journey.watch})[subject]

    def save_words(self, check: CheckRule, scope: Scope) -> str:
        """Cold (d20 + Grit, at least 12)"""
        if not (test := check.test):
            return check.name
        amounts = [at for at in (test.number, test.number_plus) if at]
        own = [at for at in amounts if at.casefold() in self.book.tracks]
        fixed = sum(self.number(at, scope) for at in amounts if at not in own)
        number = " + ".join([*own, f"{fixed:g}"] if fixed or not own else own)
        bonus = f" + {test.plus}".replace("+ -", "- ") if test.plus else ""
        best = f", best of {test.tries}" if test.tries else ""
        return f"{check.name} ({test.dice}{bonus}{best}, {test.needs} {number})"
