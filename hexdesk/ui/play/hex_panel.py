"""The dock's work against the selected hex. Selecting by itself never rolls or reveals."""

from contextlib import suppress
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexdesk.base.checkpoints import Cancelled, at_checkpoints
from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex
from hexdesk.rules.engine import AnySituation
from hexdesk.rules.journal import Action, Step
from hexdesk.rules.routes import plot
from hexdesk.rules.status import Sky
from hexdesk.rules.view import View
from hexdesk.rules.words import capital, ground, listed, sentence
from hexdesk.sight.knowledge import CROSSED, SEARCHED
from hexdesk.ui import theme
from hexdesk.ui.forms.long_work import IdleTask, progress
from hexdesk.ui.play.action_buttons import ActionButton
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.hex_notes import HexNotes
from hexdesk.ui.rich_text.prose import Prose, paragraph, text
from hexdesk.ui.widgets.basics import button, column, row

_PLOT_AT_ONCE_WITHIN = 12  # hexes; a longer route is plotted just after the frame


class HexPanel(QWidget):
    redrawn = Signal()

    def __init__(self, driver: Driver, notes: HexNotes) -> None:
        super().__init__()
        self.driver, self.session = driver, driver.session
        self.route: list[Hex] = []
        self.preview: View | None = None
        self._no_route = ""
        self._notes = notes
        self.prose = Prose("Selected hex")
        self.travel = button("Travel there", self.start_travel, "route")
        self.look = button("Look from there", self.refresh, "binoculars")
        self.session.keys.keep_tip(self.travel, "Until something happens", "travel")
        self.session.keys.keep_tip(self.look, "For you alone: nothing is revealed", "look")
        self.look.setCheckable(True)
        self.buttons: list[ActionButton] = []
        self._actions, ways = row(spacing=4), row(spacing=4)
        for made in (self.travel, self.look):
            made.setProperty("role", "compact")
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            ways.addWidget(made, 1)
        self.setLayout(column(ways, self._actions, self.prose, margin=6, spacing=4))
        self._later = IdleTask(self, 60, partial(self.refresh, patient=True))
        self.session.changed.connect(self._plot_again)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def start_travel(self) -> None:
        if self.driver.travelling:
            self.driver.stop()
            return
        self._later.abandon()
        with suppress(Cancelled):
            with progress(self, "Plotting the route…"):
                self.refresh(patient=True)
            if self.route:
                self.driver.travel(self.route)

    def _plot_again(self) -> None:
        if self._later.pending:
            self._later.restart()

    def refresh(self, *, patient: bool = False) -> None:
        if not patient:
            self._later.abandon()
        campaign, place = self.session.campaign, self.session.hex
        now = place and campaign.now_in_view(place)
        odds = ""
        if now and place and not self.session.on_plan:
            route = self._plot(now, place, patient)
            # A route's odds take longer than a step, so they wait until this page is looked at.
            if route and self.isVisible():
                odds = " ".join(now.game.route_summary(now, route, self.driver.pace))
            self.route = route
        with at_checkpoints(None):
            self._show(now, place, odds)

    def _show(self, now: AnySituation | None, place: Hex | None, odds: str) -> None:
        campaign = self.session.campaign
        here = campaign.journey_here is not None
        self.prose.begin()
        self.preview = None
        for made in (self.travel, self.look):
            made.setVisible(not self.session.on_plan)
        if self.session.on_plan and campaign.now:
            self._show_pins(place)
        elif now and place:
            if self.look.isChecked() and here:
                self.preview = self._view_from(now, place)
            self.prose.finish(self._page(now, place, odds) if self.isVisible() else "")
            put = Action(label="Put the party here", step=Step(verb="put", hex=place))
            rolls = (action.but(icon="") for action in now.game.hex_actions(now, place))
            self._offer([put, *rolls] if here else [put])
        else:
            self.route = []
            hint = "Click a hex to travel there, look from it or roll its dice."
            hint = hint if here else "They are on another map. Click a hex to read it."
            self.prose.finish(paragraph(text(hint, theme.current().muted)))
            self._offer([])
        self.travel.setText("Stop" if self.driver.travelling else "Travel there")
        self.travel.setEnabled(bool(self.route) or self._later.isActive())
        self.look.setEnabled(bool(now and here))
        self.redrawn.emit()

    def _show_pins(self, place: Hex | None) -> None:
        self.route, campaign = [], self.session.campaign
        page = (
            self._notes.of_hex(self.prose, campaign.world, campaign.knowledge, place)
            if place
            else ""
        )
        hint = "Click a pin to read it, and drag the party's marker to move it."
        if not campaign.journey_here:
            hint = (
                "The party is not inside. Once they are at this plan's site, Enter appears under "
                "the map. Or click a spot, and put them there."
            )
        self.prose.finish(page or paragraph(text(hint, theme.current().muted)))
        put = Action(label="Put the party here", step=Step(verb="put", hex=place))
        self._offer([put] if place else [])

    def _offer(self, actions: list[Action]) -> None:
        while len(self.buttons) < len(actions):
            self.buttons.append(ActionButton(self.driver))
            self._actions.addWidget(self.buttons[-1], 1)
        for made, action in zip_longest(self.buttons, actions):
            made.setVisible(action is not None)
            if action:
                made.offer(action)

    def _plot(self, now: AnySituation, place: Hex, patient: bool) -> list[Hex]:
        believed, old = now.journey.believed, self.route
        self.route, self._no_route = [], ""
        if place in (believed, now.journey.hex):
            return []
        if self.driver.travelling and old[-1:] == [place] and believed in old:
            return old[old.index(believed) :]
        if patient or believed.distance(place) <= _PLOT_AT_ONCE_WITHIN:
            try:
                return plot(now, place, self.driver.pace)
            except Refusal as refusal:
                self._no_route = sentence(str(refusal))
        else:
            self._later.start()
        return []

    def _view_from(self, now: AnySituation, place: Hex) -> View:
        if place == now.journey.hex:
            return View.of_party(now)
        return View(now.world, now.knowledge, now.rules.sight, place, Sky(), scale=now.scale)

    def _page(self, now: AnySituation, place: Hex, odds: str) -> str:
        world, colours = now.world, theme.current()
        facts = [f"{world.elevation_at(place):,} ft", now.knowledge.level(place).name.lower()]
        facts += (world.regions[key].name for key in world.regions_at(place))
        title = f"{now.grid.number(place)} {capital(ground(world, place))}"
        lines = [paragraph(text(title, bold=True), text(" · ".join(facts), colours.muted))]
        if self.preview:
            lead = "They see:" if place == now.journey.hex else "From there, on a clear day:"
            lines.append(paragraph(text(lead, bold=True), text(self.preview.description())))
        if odds:
            lines.append(paragraph(text(odds)))
        if place != now.journey.hex:
            verdict = f"{self._no_route} {View.of_party(now).verdict(place)}"
            lines.append(paragraph(text(verdict.strip(), colours.muted)))
        lines.append(self._notes.of_movers(self.prose, place))
        lines.append(self._notes.of_hex(self.prose, world, now.knowledge, place))
        lines.append(self._notes.writer.backlinks(self.prose))
        for which, verb in ((CROSSED, "Crossed"), (SEARCHED, "Searched")):
            if sextants := sorted(filter(None, now.knowledge.sextants(place, which))):
                part = f"sextant{'s' * (len(sextants) > 1)} {listed(map(str, sextants))}"
                covered = f"{verb}: {'the whole hex' if len(sextants) == 6 else part}."
                lines.append(paragraph(text(covered, colours.muted)))
        return "".join(lines)
