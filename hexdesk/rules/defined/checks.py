"""Applying a definition's rules: triggers, tests, tables and effects."""

from collections.abc import Iterable
from dataclasses import replace

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_RULE_PARTS, MAX_RULES_APPLIED, MAX_TASK_HOURS, MAX_WAITING
from hexdesk.grid.hexes import turned
from hexdesk.rules.defined import parts
from hexdesk.rules.defined.model import CheckRule, StockRule, TableRow, TableRule
from hexdesk.rules.defined.outcomes import Outcomes
from hexdesk.rules.defined.reading import MOMENT, JourneyReader, Rulebook, Scope, in_stock, level
from hexdesk.rules.defined.state import Decision, DefinedTurn, Delayed
from hexdesk.rules.defined.tallies import named_characters, set_stock, set_track, stock_words
from hexdesk.rules.defined.vocabulary import amount_kind
from hexdesk.rules.journal import Kind
from hexdesk.rules.tables import chance_for
from hexdesk.rules.words import capital

_NORTH = 6  # or north-west on pointy hexes: where a die for any way starts


class Referee(JourneyReader[DefinedTurn]):
    """Applies the rules for one step. No effect moves the clock, so none can set off another rule.

    While `lodged`, they are fed, and nothing is rolled or met.
    """

    def __init__(self, turn: DefinedTurn, book: Rulebook, outcomes: Outcomes | None = None) -> None:
        super().__init__(turn, book)
        self.turn, self.outcomes = turn, outcomes or Outcomes(turn)
        self.lodged, self.applied = False, 0

    def _count(self) -> None:
        self.applied += 1
        if self.applied > MAX_RULES_APPLIED:
            raise Refusal(
                f"One step may bring {MAX_RULES_APPLIED:,} checks and effects, and no more"
            )

    def fire(self, trigger: parts.Trigger, scope: Scope | None = None, action: str = "") -> None:
        """Stocks are used first, and then the checks are made in order."""
        for rule in self.book.triggered.get((trigger, action), ()):
            self._count()
            scope = scope or self.here()
            if isinstance(rule, CheckRule):
                self._check(rule, scope)
            elif self.all_hold(rule.only, scope):
                self._use(rule, scope)

    def _check(self, check: CheckRule, scope: Scope) -> None:
        made = {"a day": "made_today", "a period": "made_in_watch"}.get(check.once)
        if made and check.name in getattr(self.turn.journey, made):
            if check.action:
                self.turn.say(f"{check.name} is tried only once {check.once}.", Kind.ROUTINE)
            return
        if self.lodged and check.test:
            return
        if check.who == "each character":
            scope = replace(scope, who=self.each(check.only, scope))
        if scope.who == () or not (scope.who or self.all_hold(check.only, scope)):
            return
        if made:
            self.turn.update(**{made: (*getattr(self.turn.journey, made), check.name)})
        if check.test is None:
            self.apply(check.then, scope)
        elif check.test.save:
            self._ask_for_save(check, scope)
        else:
            self.make_test(check, check.test, scope)

    def _ask_for_save(self, check: CheckRule, scope: Scope) -> None:
        self._wait(Decision(rule=check, who=scope.who, numbers=self.counts(scope)))
        whose = f" for {named_characters(self.turn.party, scope.who)}" if scope.who else ""
        text = f"A save is due{whose}: {self.save_words(check, scope)}."
        self.turn.say(text, Kind.RISK, cause=check.name)

    def _wait(self, decision: Decision) -> None:
        self.turn.update(decisions=(*self.turn.journey.decisions, decision)[-MAX_WAITING:])

    def target(self, test: parts.DieTest, scope: Scope) -> tuple[float, float]:
        """The bonus, and the number that the roll is held against."""
        number = self.number(test.number, scope) + self.number(test.number_plus, scope)
        if test.local and (own := chance_for(self.turn.world, scope.place, -1)) >= 0:
            number = own
        return self.number(test.plus, scope), number

    def tries(self, test: parts.DieTest, scope: Scope) -> int:
        return min(max(int(self.number(test.tries, scope)), 1), MAX_RULE_PARTS)

    def make_test(self, check: CheckRule, test: parts.DieTest, scope: Scope) -> None:
        def met(scope: Scope, name: str) -> bool:
            bonus, number = self.target(test, scope)
            rolls = [
                self.turn.roll(test.die, test.dice, from_table=test.save).total
                for _ in range(self.tries(test, scope))
            ]
            total = (min if test.needs == "at most" else max)(rolls) + bonus
            good = total <= number if test.needs == "at most" else total >= number
            verdict = ("fails", "passes") if test.save else ("no", "yes")
            wanted = f"{number:g} or {'less' if test.needs == 'at most' else 'more'}"
            text = f"{name}: {verdict[good]} ({total:g}; it takes {wanted})."
            self.turn.say(text, Kind.PLAIN if test.save else Kind.REASON)
            return good

        if scope.who is None:
            self.apply(check.then if met(scope, check.name) else check.otherwise, scope)
            return
        members = self.concerned(scope).items()
        failed = [
            at
            for at, it in members
            if not met(replace(scope, who=(at,)), f"{check.name}, {it.name}")
        ]
        self.settle(check, scope, failed)

    def settle(self, check: CheckRule, scope: Scope, failed: Iterable[int]) -> None:
        """For a test of each character."""
        everyone, failed = self.concerned(scope), set(failed)
        for effects, fails in ((check.then, False), (check.otherwise, True)):
            if who := tuple(at for at in everyone if (at in failed) == fails):
                self.apply(effects, replace(scope, who=who))

    def _use(self, stock: StockRule, scope: Scope) -> None:
        turn, heads = self.turn, stock.shares(len(self.living))
        if not (need := round(stock.use * heads, 4)):
            return
        had, times = in_stock(stock, turn.party), turn.journey.going_without.get(stock.name, 0)
        free = any(self.holds(each, scope) for each in stock.refills)
        if free or self.lodged:
            set_stock(turn, stock, max(had, stock.start * heads) if stock.refills else had)
            short = False
        else:
            left = set_stock(turn, stock, had - need)
            short = not had or had < need * stock.enough - MOMENT
            if short:
                turn.say(f"They go short of {stock.name.lower()}.", Kind.WARNING, lack=stock.name)
            elif left < need:
                turn.say(f"They are running out of {stock.name.lower()}.", Kind.WARNING)
            else:
                turn.say(f"{stock_words(stock, left)} left.", Kind.ROUTINE)
        if short or times:
            turn.update(
                going_without={**turn.journey.going_without, stock.name: short * (times + 1)}
            )
        if not short or times + 1 >= stock.after:
            self.apply(stock.without if short else stock.otherwise, scope)

    def count_down(self, unit: str, scope: Scope | None = None, *, wholly: bool = False) -> None:
        """One more of these has come: apply what was put off until now."""
        due, kept = [], []
        for item in self.turn.journey.delayed:
            effect = item.effect
            if effect.unit != unit:
                kept.append(item)
            elif effect.after == 1 or wholly:
                due.append(item)
            else:
                kept.append(item.but(effect=effect.but(after=effect.after - 1)))
        if self.turn.journey.delayed:
            self.turn.update(delayed=tuple(kept))
        for item in due:
            self.apply(item.effect.then, replace(scope or self.here(), who=item.who))

    def apply(self, effects: Iterable[parts.Effect], scope: Scope) -> None:
        turn = self.turn
        for effect in effects:
            self._count()
            match effect:
                case parts.ChangeNumber():
                    self._change(effect, scope)
                case parts.Happen(do="search" | "bearings") | parts.Tell(table=""):
                    self.outcomes.happen(effect, dark=False)
                case parts.ChangeWeather():
                    self._change_weather(effect)
                case _ if self.lodged:
                    pass
                case parts.Happen(do="stop"):
                    turn.update(stopped=True)
                    turn.say("They can travel no further today.", Kind.WARNING)
                case parts.Happen() | parts.Tell():
                    self.outcomes.happen(effect, dark=self.period.dark)
                case parts.SpendTime():
                    hours = max(self._amount(effect.hours, "", "hours", scope), 0)
                    turn.update(owed=min(turn.journey.owed + hours, MAX_TASK_HOURS))
                    turn.say(f"It costs them {hours:g} {'hour' if hours == 1 else 'hours'}.")
                case parts.GoAstray():
                    self.stray(effect)
                # What waits may be older than the definition, and name a table that is gone.
                case parts.RollTable() if table := self.book.tables.get(effect.table.casefold()):
                    self.roll_table(table, scope)
                case parts.Later():
                    delayed = (*turn.journey.delayed, Delayed(effect=effect, who=scope.who))
                    turn.update(delayed=delayed[-MAX_WAITING:])
                    turn.say(f"{delay_words(effect)}.", Kind.SECRET)
                case parts.OfferChoice():
                    self._wait(Decision(rule=effect, who=scope.who, numbers=self.counts(scope)))
                    turn.say(f"A choice waits: {effect.text}", Kind.RISK, choice=effect.text)

    def row_for(self, table: TableRule, rolled: int, scope: Scope) -> TableRow | None:
        total = rolled + self.number(table.plus, scope)
        rows = (row for row in table.rows if row.low <= total < row.high + 1)
        return next((row for row in rows if self.all_hold(row.only, scope)), None)

    def roll_table(self, table: TableRule, scope: Scope) -> None:
        rolled = self.turn.roll(table.die, table.dice).total
        row = self.row_for(table, rolled, scope)
        nothing = "" if row and row.then else ", and nothing comes of it"
        self.turn.say(f"{table.name}: {rolled}{nothing}.", Kind.REASON)
        self.apply(row.then if row else (), scope)

    def _amount(self, amount: str, die: str, name: str, scope: Scope) -> float:
        if amount_kind(amount) != "dice":
            return self.number(amount, scope)
        return self.turn.roll(die or name.lower(), amount, from_table=not die).total

    def _change(self, effect: parts.ChangeNumber, scope: Scope) -> None:
        turn, key = self.turn, effect.what.casefold()
        stock, track = self.book.stocks.get(key), self.book.tracks.get(key)
        if not (stock or track):
            return
        rolled, sign = amount_kind(effect.amount) == "dice", -1 if effect.do == "take" else 1
        personal = bool(track and track.of == "each character")
        owners = self.concerned(scope) if personal or scope.who is not None else {None: turn.party}
        amounts = {}
        for at in owners:
            own = scope if at is None else replace(scope, who=(at,))
            amount = self._amount(effect.amount, effect.die, effect.what, own) * effect.times
            amounts[at] = sign * amount
        keep, said = effect.do != "set", len(turn.events)
        total = sum(amounts.values()) if keep else max(amounts.values(), default=0)
        if stock:
            had = in_stock(stock, turn.party)
            if (now := set_stock(turn, stock, had * keep + total)) != had:
                turn.say(
                    f"{stock_words(stock, now)}, {'up' if now > had else 'down'} from {had:g}."
                )
        elif track and personal:
            old = {at: level(track, owner) for at, owner in owners.items()}
            set_track(turn, track, {at: old[at] * keep + amounts[at] for at in old})
        elif track:
            set_track(turn, track, {None: level(track, turn.party) * keep + total})
        if rolled and len(turn.events) == said:
            turn.say(f"{capital(effect.what)}: no change.", Kind.REASON)

    def _change_weather(self, effect: parts.ChangeWeather) -> None:
        kinds, old = list(self.book.weather), self.turn.journey.weather.casefold()
        if not kinds:
            return
        at = (kinds.index(old) if old in kinds else 0) + effect.by
        kind = self.book.weather.get(effect.to.casefold() or kinds[min(max(at, 0), len(kinds) - 1)])
        if kind:
            self.turn.update(weather=kind.word)
            self.turn.say(f"The weather is {kind.word}.", Kind.WEATHER)

    def stray(self, effect: parts.GoAstray) -> None:
        turn = self.turn
        veer = {"left": -1, "right": 1}.get(effect.how)
        if effect.how == "left or right":
            veer = -1 if turn.roll(effect.die).total <= 3 else 1
        elif effect.how == "any way":
            heading = turned(_NORTH, turn.roll(effect.die).total - 1)
            veer = (heading - (turn.journey.last_direction or heading)) % 6
        turn.update(**{"veer_today" if effect.lasts == "the day" else "veer": veer})
        how = {None: "go in a circle", -1: "veer left", 1: "veer right"}
        words = how.get(veer, "wander" if veer else "happen on the right way")
        lasts = " on every unguided move today" * (effect.lasts == "the day")
        turn.say(f"They are lost, and {words}{lasts}.", Kind.SECRET, astray=True)


def delay_words(effect: parts.Later) -> str:
    """An encounter comes as the next period starts"""
    names = {"encounter": "An encounter", "sign": "A sign"}
    what = next((names[each.do] for each in effect.then if each.do in names), "Something")
    one, many = {
        "periods": ("as the next period starts", "in {} periods"),
        "hexes": ("in the next hex, or else at camp", "{} hexes on, or else at camp"),
        "nights": ("at camp tonight", "at camp, {} nights on"),
        "days": ("as tomorrow starts", "in {} days"),
    }[effect.unit]
    return f"{what} comes {one if effect.after == 1 else many.format(effect.after)}"
