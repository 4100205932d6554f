"""The document. Every change goes through here, and listeners hear of it once it stands."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from hexdesk.base.checkpoints import at_checkpoints, checkpoint, with_checkpoints
from hexdesk.base.errors import Refusal
from hexdesk.campaign import evening
from hexdesk.campaign.consequences import consequences, groups_in_step
from hexdesk.campaign.frame import propose_frame
from hexdesk.campaign.history import History, UndoStep
from hexdesk.campaign.pages.known_names import KnownNames, names_in_step
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.campaign.pages.relinking import Relinker
from hexdesk.campaign.pages.wiki import Wiki
from hexdesk.campaign.stocking.sources import sources_in_step
from hexdesk.grid.hexes import Hex
from hexdesk.rules import engine
from hexdesk.rules.contents import FIRST_PARTY, Contents
from hexdesk.rules.journal import Entry, Step
from hexdesk.rules.maps.shared_secrets import secrets_in_step
from hexdesk.rules.maps.shared_sites import findings_in_step, sites_in_step
from hexdesk.rules.roller import Ask, GivenDice, faces_by_name
from hexdesk.rules.state import Journey, Play
from hexdesk.sight.knowledge import Knowledge
from hexdesk.world.changes import Change, Consequence, Edit, Topic, Transaction
from hexdesk.world.links import Spot
from hexdesk.world.world import FIRST_MAP, World

TOO_LATE = (
    "That step can no longer be changed: the campaign was reopened, or the party or the fog was "
    "edited after it"
)

_OF_A_PARTY = (Topic.HELD, Topic.FINDINGS, Topic.EVENING, Topic.FRAME)
Listener = Callable[[Sequence[Change]], None]


def start_step(game: str, place: Hex, seed: int | None = None, day: int | None = None) -> Step:
    """By default on the day that the party has reached, which for a new one is day 1."""
    seed = secrets.randbits(48) if seed is None else seed
    return Step(verb="start", text=game, hex=place, numbers=(seed,) if day is None else (seed, day))


class Campaign(Contents):
    """Its focus is the map that the GM looks at and the party that plays. Moving it is no edit."""

    def __init__(self, world: World, map_id: int = FIRST_MAP) -> None:
        super().__init__(world, map_id)
        self.map_id, self.party_id = map_id, FIRST_PARTY
        self.history = History()
        self.wiki = Wiki(self)
        self._relinker = Relinker(self.wiki)
        # The files that it was made from since it was opened. They are not saved with it.
        self.sources: set[Path] = set()
        # The stamps of the files that it has been saved as, oldest first.
        self.saves: tuple[str, ...] = ()
        self.listeners: list[Listener] = []
        # Tells one evening from the next. Without one, no record of evenings is kept.
        self.clock: Callable[[], float] | None = None
        self._gesture: UndoStep | None = None
        self._gesture_changes: list[Change] = []

    @property
    def world(self) -> World:
        return self.worlds[self.map_id]

    @property
    def play(self) -> Play:
        return self.parties[self.party_id]

    @property
    def knowledge(self) -> Knowledge:
        """What the party in focus knows of the map in focus."""
        return self.play.knowledge.of(self.map_id)

    @property
    def now(self) -> engine.AnySituation | None:
        """Of the party in focus, on whichever map it is."""
        return engine.situation(self, self.party_id)

    @property
    def journey_here(self) -> Journey | None:
        """That of the party in focus, if it is on the map in focus."""
        journey = self.play.journey
        return journey if journey and journey.map == self.map_id else None

    def number_of(self, spot: Spot) -> str:
        """With its map's name, unless that is in focus."""
        map_id = spot.map or self.map_id
        if map_id not in self.maps:
            return "a deleted map"
        world = self.worlds[map_id]
        number = world.grid.number(spot.hex)
        if world.settings.plan:
            pin = world.sites.get(spot.site_id or 0)
            if not (pin and pin.number):
                return self.map_name(map_id)
            number = f"Pin {pin.number}"
        return number if map_id == self.map_id else f"{number}, {self.map_name(map_id)}"

    def now_in_view(self, place: Hex) -> engine.AnySituation | None:
        """`now`; or, if the party is on another map, as if it stood at a hex of this one."""
        journey = self.play.journey
        if journey and journey.map != self.map_id:
            moved = journey.but(map=self.map_id, hex=place, believed=place, trail=())
            return engine.situation(self, self.party_id, moved)
        return self.now

    def whereabouts(self, page: PageId) -> Spot | None:
        """At the moment of the party in focus."""
        now = self.now if page.store is PageStore.MOVER else None
        return self.wiki.locate(page, now.moment if now else 0)

    def as_read(self, text: str, origin: PageId | None = None) -> str:
        """Text for players, as the audience would read it now."""
        return KnownNames(self.wiki, self.audience_play.shown.knowledge).read(text, origin)

    def as_told(self, text: str, party_id: int, store: str, key: int) -> str:
        names = KnownNames(self.wiki, self.parties[party_id].knowledge)
        return names.read(text, PageId(PageStore(store), key))

    def focus(self, map_id: int | None = None, party_id: int | None = None) -> None:
        """Turning to a party also turns to its map, unless one is named."""
        self.commit()
        if party_id is not None and map_id is None and (journey := self.parties[party_id].journey):
            map_id = journey.map
        if changes := self._refocus(map_id, party_id):
            self._announce(changes)

    def remember_focus(self) -> None:
        """Add an undo step that only brings the focus back to where it is now."""
        self.commit()
        self.history.record(self._command("choose a party"))

    def _refocus(self, map_id: int | None = None, party_id: int | None = None) -> list[Change]:
        """What is not named stays in focus, unless it is gone."""
        before = self.map_id, self.party_id
        self.map_id = next(
            at for at in (map_id, before[0], min(self.maps)) if at and at in self.maps
        )
        parties = party_id, before[1], min(self.parties)
        self.party_id = next(at for at in parties if at and at in self.parties)
        return [] if (self.map_id, self.party_id) == before else [Change(Topic.FOCUS)]

    @property
    def modified(self) -> bool:
        return self.history.modified or bool(self._gesture and self._gesture.transaction.inverses)

    def edit(self, label: str, edits: Iterable[Edit], merge_key: Hashable = None) -> None:
        """Make edits as one undo step."""
        self.commit()
        self.extend(label, edits, merge_key)
        self.commit()

    def extend(self, label: str, edits: Iterable[Edit], merge_key: Hashable = None) -> None:
        """Add to the gesture in progress, which shows at once and ends in `commit` or `cancel`."""
        self._gesture = self._gesture or self._command(label, merge_key)
        try:
            self._gesture.transaction.apply_all(with_checkpoints(edits))
        except BaseException:
            self.cancel()
            raise
        if changes := self._gesture.transaction.take_changes():
            self._gesture_changes += changes
            self._announce(changes)

    def _command(self, label: str, merge_key: Hashable = None) -> UndoStep:
        return UndoStep(label, Transaction(), self.map_id, self.party_id, merge_key=merge_key)

    def commit(self) -> None:
        gesture, self._gesture = self._gesture, None
        changes, self._gesture_changes = self._gesture_changes, []
        if gesture and gesture.transaction.inverses:
            gesture.time = self._time()
            edited = {change.map for change in changes}
            if len(edited) == 1 and edited <= self.maps.keys():  # undoing it shows that map
                gesture.map = edited.pop() or gesture.map
            if not self.history.continued_by(gesture):
                self._relinker = Relinker(self.wiki)
            try:
                followed = self._follow(gesture, changes, self._relinker)
            except BaseException:
                self._gesture, self._relinker = gesture, Relinker(self.wiki)
                self.cancel()
                raise
            self.history.record(gesture)
            if followed:
                self._announce(followed)
            self._announce([])

    def _time(self) -> int | None:
        return int(self.clock()) if self.clock else None

    def _follow(
        self, command: UndoStep, changes: Sequence[Change], relinker: Relinker
    ) -> list[Change]:
        """Add to a command what follows from its changes, and return the further ones."""
        command.topics = {change.topic for change in changes}
        transaction, play = command.transaction, self.parties.get(command.party)
        edits: Iterable[Edit] = sites_in_step(self, changes)
        reveals = command.topics & {Topic.KNOWLEDGE, Topic.FINDINGS, Topic.HELD}
        if (
            reveals
            and play
            and command.time is not None
            and evening.awaits_next(play, command.time)
        ):
            transaction.reverse()
            edits = chain([evening.before_reveal(play)], edits)
            transaction.reverse()
            transaction.take_changes()

        def add(edits: Iterable[Edit]) -> None:
            checkpoint()
            transaction.apply_all(map(Consequence, with_checkpoints(edits)))

        add(edits)
        add(relinker.edits(transaction, changes))
        add(sources_in_step(self, [*changes, *transaction.changes]))
        add(groups_in_step(self, [*changes, *transaction.changes]))
        add(secrets_in_step(self, [*changes, *transaction.changes]))
        edits = consequences(self, command.party, [*changes, *transaction.changes])
        if play and command.map in self.maps:
            edits = chain(edits, propose_frame(self.worlds[command.map], play))
        add(edits)
        add(findings_in_step(self, [*changes, *transaction.changes]))
        add(names_in_step(self.wiki, [*changes, *transaction.changes]))
        return transaction.take_changes()

    def cancel(self) -> None:
        gesture, self._gesture, self._gesture_changes = self._gesture, None, []
        if gesture:
            gesture.transaction.reverse()
            self._announce(gesture.transaction.take_changes())

    def undo(self) -> UndoStep | None:
        self.commit()
        return self._announced(self.history.undo())

    def redo(self) -> UndoStep | None:
        self.commit()
        return self._announced(self.history.redo())

    def step(self, step: Step, given: GivenDice | None = None, *, ask: Ask = False) -> Entry:
        """Play a step, whole or not at all. With `ask`, a die not given raises DiceWanted.

        A hex that it names is on the map in focus. The focus follows the party to another map.
        """
        self.commit()
        if step.hex and step.map is None:
            step = step.but(map=self.map_id)
        watched = self.journey_here is not None
        command = self._perform(self.party_id, step, given or {}, ask, self._time())
        self.history.record(command)
        moved = self._refocus(command.map) if watched else []
        self._announce([*moved, *command.transaction.take_changes()])
        return self.journal[len(self.journal) - 1]

    def _since(self, key: int) -> list[UndoStep]:
        """The commands from the step with this journal key on; none if it cannot be amended."""
        steps, party_edited = len(self.journal) - key, False
        for count, command in enumerate(reversed(self.history.done), 1):
            steps -= command.entry is not None
            party_edited |= not command.topics.isdisjoint(_OF_A_PARTY)
            # Played again, a split makes its party anew, which the later edits would not reach.
            remakes = party_edited and command.entry and command.entry.step.verb == "split"
            if steps < 0 or remakes or not command.replayable:
                break
            if steps == 0 and command.entry:
                return self.history.done[-count:]
        return []

    def amendable(self, key: int) -> bool:
        return bool(self._since(key))

    def amend(self, key: int, step: Step, given: GivenDice, *, ask: Ask = False) -> None:
        """Play an earlier step differently, then all that followed, with the dice it had."""
        self.commit()
        if not (old := self._since(key)):
            raise Refusal(TOO_LATE)
        for command in reversed(old):
            command.transaction.reverse()
        new: list[UndoStep] = []
        replayed: list[Change] = []
        try:
            new.append(self._perform(old[0].party, step, given, ask, old[0].time))
            for command in old[1:]:
                new.append(self._again(command, replayed))
        except BaseException as problem:
            for command in (*reversed(new), *old):
                command.transaction.reverse()
                command.transaction.take_changes()
            if new and isinstance(problem, Refusal):
                raise Refusal(f"The later steps would no longer fit: {problem}") from problem
            raise
        self.history.done[-len(old) :] = new
        self.history.undone.clear()
        changes = (c for command in (*old, *new) for c in command.transaction.take_changes())
        self._announce([*changes, *replayed])

    def _again(self, undone: UndoStep, changes: list[Change]) -> UndoStep:
        """An edit's changes are added to the list. A step's stay in its transaction."""
        if entry := undone.entry:
            return self._perform(
                entry.party, entry.step, faces_by_name(entry.rolls), False, undone.time
            )
        again = replace(undone, transaction=Transaction())
        edits = reversed(undone.transaction.inverses)
        again.transaction.apply_all(edit for edit in edits if not isinstance(edit, Consequence))
        own = again.transaction.take_changes()
        changes += (*own, *self._follow(again, own, Relinker(self.wiki)))
        return again

    def _perform(
        self, party_id: int, step: Step, given: GivenDice, ask: Ask, time: int | None
    ) -> UndoStep:
        if party_id not in self.parties:
            raise Refusal(f"{self.party_names[party_id]} would no longer be a party")
        transaction, play = Transaction(), self.parties[party_id]
        try:
            # A note jotted next morning must not cost the GM the recap.
            if time is not None and step.verb not in ("note", "quest"):
                transaction.apply_all(evening.before_step(play, time))
                other = self.parties.get(step.party or 0)
                if other and evening.awaits_next(other, time):  # a shared map is news to them
                    transaction.apply(evening.before_reveal(other))
            entry = engine.perform(self, party_id, step, transaction, given, ask=ask)
            for in_step in (sites_in_step, findings_in_step):
                transaction.apply_all(in_step(self, transaction.changes))
            transaction.apply_all(Relinker(self.wiki).edits(transaction, transaction.changes))
            transaction.apply_all(names_in_step(self.wiki, transaction.changes))
            transaction.apply_all(propose_frame(self.worlds[entry.map], play))
        except BaseException:
            transaction.reverse()
            raise
        return UndoStep(f"step “{step.verb}”", transaction, entry.map, party_id, entry, time=time)

    def _announced(self, command: UndoStep | None) -> UndoStep | None:
        """After an undo or a redo, the GM looks at where it happened."""
        if command:
            play = self.parties.get(command.party)
            journey = play.journey if play and command.entry else None
            moved = self._refocus(journey.map if journey else command.map, command.party)
            self._announce([*moved, *command.transaction.take_changes()])
        return command

    def _announce(self, changes: Sequence[Change]) -> None:
        """With no changes, only the history has moved."""
        changes = [*self._refocus(), *changes]
        with at_checkpoints(None):  # every listener must hear all of it
            for listener in list(self.listeners):
                listener(changes)
