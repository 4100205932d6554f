"""Turns the GM's commands into steps: single ones, whole routes, physical dice and rerolls."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from PySide6.QtCore import QObject, Signal

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex
from hexdesk.rules.dice import Dice, parse_dice
from hexdesk.rules.journal import Step
from hexdesk.rules.parties import RECENT, journal_keys
from hexdesk.rules.physical_dice import Answer, sure_dice
from hexdesk.rules.roller import DiceWanted, faces_by_name, unused_faces, with_answer
from hexdesk.rules.routes import step_along
from hexdesk.ui.session import Session, touches
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.changes import Change, Topic

TRAVEL_PAUSE_MS = 350  # between the steps of a route, so that the table can follow
# After so many prompts in one step, the dice of tables and encounters are left to hexdesk.
_MOST_PROMPTS = 2
Faces = dict[str, list[int]]


@dataclass
class Attempt:
    """A step to play, or to play again in place of the journal entry `amends`."""

    step: Step
    given: Faces = field(default_factory=dict)
    amends: int | None = None
    prompts: int = 0  # how often the GM has been asked for dice

    def answer(self, wanted: DiceWanted, faces: Answer) -> None:
        before = self.given.get(wanted.name, ())
        self.given[wanted.name] = with_answer(
            before, wanted.first, faces or fresh_faces(wanted.dice)
        )

    def ask(self, wanted: DiceWanted) -> list[int]:
        if not wanted.from_table or self.prompts < _MOST_PROMPTS:
            raise wanted
        self.answer(wanted, None)
        return self.given[wanted.name][wanted.first :]


def fresh_faces(dice: Dice) -> list[int]:
    return [1 + secrets.randbelow(sides) for sides in dice.sides]


class Driver(QObject):
    updated = Signal()
    stepped = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.ask = self.push = False
        self.pace = ""
        self.refusal: Refusal | None = None
        self.asked: list[DiceWanted] = []  # the physical rolls that the step waits for
        self.first_shown: int | None = None  # the journal key at which the last command began
        self._attempt: Attempt | None = None
        self._plan: Iterator[Step] = iter(())
        self._paced = self._stepping = self._first_of_plan = False
        self._pause = deferred(self, TRAVEL_PAUSE_MS, self._advance)
        session.replaced.connect(self._forget)
        session.party_chosen.connect(self._forget)
        session.settled.connect(self._heard)
        session.mode_changed.connect(self.stop)

    @property
    def travelling(self) -> bool:
        return self._pause.isActive()

    @property
    def wanted(self) -> DiceWanted | None:
        return next(iter(self.asked), None)

    def run(self, step: Step) -> None:
        self._start(iter([self._dressed(step)]))

    def follow_up(self, step: Step) -> None:
        """A step that answers the last result, which therefore stays in view."""
        if self.first_shown is None:
            self.first_shown = len(self.session.campaign.journal) - 1
        self._start(iter([step]), fresh=False)

    def refuse(self, reason: str) -> None:
        self._halt()
        self.refusal = Refusal(reason)
        self.updated.emit()

    def move(self, direction: int) -> None:
        """One key is enough at any hour: a morning that is due is played first."""
        if now := self.session.campaign.now:
            first = None if now.world.settings.plan else now.game.before_move(now, plotted=False)
            steps = [first] if first else []
            self._start(iter([*steps, self._dressed(Step(verb="go", direction=direction))]))

    def travel(self, route: Sequence[Hex]) -> None:
        self._start(self._along(route), paced=True)

    def _along(self, route: Sequence[Hex]) -> Iterator[Step]:
        campaign = self.session.campaign
        while (now := campaign.now) and (step := step_along(now, route, self.pace)):
            yield step
            entry = campaign.journal[len(campaign.journal) - 1]
            if any(event.kind.halts_travel for event in entry.events):
                return

    def _dressed(self, step: Step) -> Step:
        """Add the pace and the push that are chosen in the dock, where the step takes them."""
        now = self.session.campaign.now
        if now is None or step.verb not in now.game.verbs:
            return step
        chosen = ["push"] if self.push else []
        if self.pace and not set(step.words) & set(now.game.paces):
            chosen.append(self.pace)
        allowed = now.game.verbs[step.verb].words
        extra = (word for word in chosen if word in allowed and word not in step.words)
        return step.but(words=(*step.words, *extra))

    def overrule(self, step: Step) -> None:
        """Play the step that a refusal offered, exactly as offered."""
        self._start(iter([step]))

    def set_dice(self, key: int, index: int, faces: Sequence[int] | None) -> None:
        """Change one roll of a journal entry. None rolls it afresh."""
        entry = self.session.campaign.journal[key]
        rolls = entry.rolls
        faces = faces or fresh_faces(parse_dice(rolls[index].dice))
        rolls[index] = rolls[index].but(faces=faces)
        self._amend(Attempt(entry.step, faces_by_name(rolls), key))

    def dismiss(self, key: int) -> None:
        entry = self.session.campaign.journal[key]
        self._amend(Attempt(entry.step.but(quiet=True), faces_by_name(entry.rolls), key))

    def _amend(self, attempt: Attempt) -> None:
        self._halt()
        attempt.prompts = _MOST_PROMPTS
        self._try(attempt)
        self.updated.emit()

    def supply(self, answers: Sequence[Answer]) -> None:
        """Answer the rolls that are asked for, or the first of them."""
        if self.asked and (attempt := self._attempt):
            for wanted, faces in zip(self.asked, answers, strict=False):
                attempt.answer(wanted, faces)
            attempt.prompts += len(answers) >= len(self.asked)
            if self._try(attempt):
                self._go_on()
            self.updated.emit()

    def stop(self) -> None:
        self._halt()
        self.updated.emit()

    def _halt(self) -> None:
        self._pause.stop()
        self._plan, self._attempt, self.asked, self.refusal = iter(()), None, [], None

    def _forget(self) -> None:
        now, journal = self.session.campaign.now, self.session.campaign.journal
        keys = journal_keys(self.session.campaign, self.session.campaign.party_id, RECENT)
        steps = (journal[key].step for key in keys)
        last_move = next((step.words for step in steps if step.verb == "go"), ())
        self.pace = next((word for word in last_move if now and word in now.game.paces), "")
        self.first_shown, self.push = None, False
        self.stop()

    def _heard(self, changes: Sequence[Change]) -> None:
        if not self._stepping:  # an undo or an edit: whatever was planned may no longer fit
            self._halt()
            if touches(changes, Topic.JOURNAL):
                self.first_shown = None
            self.updated.emit()

    def _start(self, plan: Iterator[Step], *, paced: bool = False, fresh: bool = True) -> None:
        self._halt()
        self._plan, self._paced, self._first_of_plan = plan, paced, fresh
        self._advance()

    def _advance(self) -> None:
        if (step := next(self._plan, None)) and self._try(Attempt(step)):
            self._go_on()
        self.updated.emit()

    def _go_on(self) -> None:
        if not self._paced:
            while (step := next(self._plan, None)) and self._try(self._following(step)):
                pass
        elif step := next(self._plan, None):
            self._plan = chain([step], self._plan)
            self._pause.start()

    def _following(self, step: Step) -> Attempt:
        """With the faces that were typed for it along with the last step's."""
        journal, last = self.session.campaign.journal, self._attempt
        spare = unused_faces(last.given, journal[len(journal) - 1].rolls) if last else {}
        return Attempt(step, spare, prompts=int(any(spare.values())))

    def _sure_dice(self, attempt: Attempt, wanted: DiceWanted) -> list[DiceWanted]:
        if attempt.amends is not None:
            return [wanted]
        later = [] if self._paced else list(self._plan)
        self._plan = self._plan if self._paced else iter(later)
        campaign, steps = self.session.campaign, [attempt.step, *later]
        sure = sure_dice(campaign, campaign.party_id, steps, attempt.given)
        if attempt.prompts >= _MOST_PROMPTS:
            sure = [at for at in sure if not at.from_table]
        return sure or [wanted]

    def _try(self, attempt: Attempt) -> bool:
        campaign = self.session.campaign
        key, before = len(campaign.journal), campaign.play.journey
        self._attempt, self.asked, self._stepping = attempt, [], True
        ask = self.ask and attempt.ask
        try:
            if attempt.amends is None:
                campaign.step(attempt.step, attempt.given, ask=ask)
            else:
                campaign.amend(attempt.amends, attempt.step, attempt.given, ask=ask)
        except DiceWanted as wanted:
            self.asked = self._sure_dice(attempt, wanted)
            return False
        except Refusal as refusal:
            self._halt()
            self.refusal = refusal
            return False
        finally:
            self._stepping = False
        if attempt.amends is None and self._first_of_plan:
            self.first_shown, self._first_of_plan = key, False
        if before and campaign.play.journey and before.day != campaign.play.journey.day:
            self.push = False  # pushing is decided day by day
        self.stepped.emit()
        return True
