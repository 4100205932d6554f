"""The dock's work against the selected hex. Selecting by itself never rolls or reveals."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.campaign.fog import show_site, shown_knowledge
from hexdesk.grid.hexes import Hex
from hexdesk.rules.engine import AnySituation
from hexdesk.rules.journal import Action, Step
from hexdesk.rules.routes import plot
from hexdesk.rules.status import Sky
from hexdesk.rules.view import View
from hexdesk.rules.words import capital, ground, listed, sentence
from hexdesk.sight.knowledge import CROSSED, SEARCHED, Knowledge
from hexdesk.ui import theme
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.moves import ActionGrid
from hexdesk.ui.rich_text.notes import NoteWriter
from hexdesk.ui.rich_text.prose import Prose, paragraph, text
from hexdesk.ui.widgets.basics import button, column, panel, row
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.plans import pin_title
from hexdesk.world.things import Site, Visibility

_PLOT_AT_ONCE_WITHIN = 12  # hexes; a longer route is plotted just after the frame


class HexPanel(QWidget):
    redrawn = Signal()
    card_wanted = Signal(int)

    def __init__(self, driver: Driver) -> None:
        super().__init__()
        self.driver, self.session = driver, driver.session
        self.route: list[Hex] = []
        self.preview: View | None = None
        self._no_route = ""
        self.writer = NoteWriter(self.session, self)
        self.prose = Prose("Selected hex")
        self.prose.setMinimumHeight(56)
        self.travel = button("Travel there", self.start_travel, "route")
        self.look = button("Look from there", self.refresh, "binoculars")
        self.session.keys.keep_tip(self.travel, "Until something happens", "travel")
        self.session.keys.keep_tip(self.look, "For you alone: nothing is revealed", "look")
        self.look.setCheckable(True)
        self.hex_actions = ActionGrid(driver, 3)
        for made in (self.travel, self.look):
            made.setProperty("role", "compact")
        self.setLayout(column(self.prose, self.hex_actions, spacing=4))
        self.beside_tabs = panel(row(self.travel, self.look, spacing=4))
        self.layout().setContentsMargins(0, 5, 0, 0)
        self._later = deferred(self, 60, partial(self.refresh, patient=True))
        self._painted = False

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            deferred(self, 0, self.refresh).start()

    def start_travel(self) -> None:
        if self.driver.travelling:
            self.driver.stop()
            return
        self.refresh(patient=True)
        if self.route:
            self.driver.travel(self.route)

    def refresh(self, *, patient: bool = False) -> None:
        campaign, place = self.session.campaign, self.session.hex
        now, here = place and campaign.now_in_view(place), campaign.journey_here is not None
        self.prose.begin()
        self.preview = None
        self.beside_tabs.setVisible(not self.session.on_plan)
        if self.session.on_plan and campaign.now:
            self._show_pins(place)
        elif now and place:
            self._plot(now, place, patient)
            if self.look.isChecked() and here:
                self.preview = self._view_from(now, place)
            self.prose.finish(self._page(now, place))
            put = Action(label="Put party here", step=Step(verb="put", hex=place))
            rolls = (action.but(icon="") for action in now.game.hex_actions(now, place))
            self.hex_actions.offer([put, *rolls] if here else [put])
        else:
            self.route = []
            hint = "Click a hex to travel there, look from it or roll its dice."
            hint = hint if here else "They are on another map. Click a hex to read it."
            self.prose.finish(paragraph(text(hint, theme.current().muted)))
            self.hex_actions.offer([])
        self.travel.setText("Stop" if self.driver.travelling else "Travel there")
        self.travel.setEnabled(bool(self.route) or self._later.isActive())
        self.look.setEnabled(bool(now and here))
        self.redrawn.emit()

    def _show_pins(self, place: Hex | None) -> None:
        self.route, campaign = [], self.session.campaign
        pins = campaign.world.sites.at(place).items() if place else ()
        page = "".join(self._site(campaign.knowledge, key, pin) for key, pin in pins)
        hint = "Click a pin to read it, and drag the party's marker to move it."
        self.prose.finish(page or paragraph(text(hint, theme.current().muted)))
        put = Action(label="Put party here", step=Step(verb="put", hex=place))
        self.hex_actions.offer([put] if place else [])

    def _plot(self, now: AnySituation, place: Hex, patient: bool) -> None:
        believed, old = now.journey.believed, self.route
        self._later.stop()
        self.route, self._no_route = [], ""
        if place in (believed, now.journey.hex):
            return
        if self.driver.travelling and old[-1:] == [place] and believed in old:
            self.route = old[old.index(believed) :]
        elif patient or believed.distance(place) <= _PLOT_AT_ONCE_WITHIN:
            try:
                self.route = plot(now, place, self.driver.pace)
            except Refusal as refusal:
                self._no_route = sentence(str(refusal))
        else:
            self._later.start()

    def _view_from(self, now: AnySituation, place: Hex) -> View:
        if place == now.journey.hex:
            return View.of_party(now)
        return View(now.world, now.knowledge, now.rules.sight, place, Sky(), scale=now.scale)

    def _page(self, now: AnySituation, place: Hex) -> str:
        world, colours = now.world, theme.current()
        region = world.region_at(place)
        facts = [f"{world.elevation_at(place):,} ft", now.knowledge.level(place).name.lower()]
        facts += [region.name] if region else []
        title = f"{now.grid.number(place)} {capital(ground(world, place))}"
        lines = [paragraph(text(title, bold=True), text(" · ".join(facts), colours.muted))]
        if self.preview:
            lead = "They see:" if place == now.journey.hex else "From there, on a clear day:"
            lines.append(paragraph(text(lead, bold=True), text(self.preview.description())))
        if self.route:
            lines.append(
                paragraph(text(" ".join(now.game.route_summary(now, self.route, self.driver.pace))))
            )
        if place != now.journey.hex:
            verdict = f"{self._no_route} {View.of_party(now).verdict(place)}"
            lines.append(paragraph(text(verdict.strip(), colours.muted)))
        lines += (
            self._site(now.knowledge, key, site) for key, site in world.sites.at(place).items()
        )
        lines.append(self._notes(world.key_at(place).notes))
        lines.append(self.writer.backlinks(self.prose))
        for which, verb in ((CROSSED, "Crossed"), (SEARCHED, "Searched")):
            if sextants := sorted(filter(None, now.knowledge.sextants(place, which))):
                part = f"sextant{'s' * (len(sextants) > 1)} {listed(map(str, sextants))}"
                covered = f"{verb}: {'the whole hex' if len(sextants) == 6 else part}."
                lines.append(paragraph(text(covered, colours.muted)))
        return "".join(lines)

    def _site(self, knowledge: Knowledge, site_id: int, site: Site) -> str:
        colours, found = theme.current(), knowledge.knows(site_id, site)
        facts = [] if site.number else [f"sextant {site.sextant}" if site.sextant else "centre"]
        facts += [] if site.visibility is Visibility.ORDINARY else [site.visibility]
        facts += [f"“{site.player_name}” to them"] if site.player_name else []
        links = []
        if shown_knowledge(self.session.campaign).knows(site_id, site):
            links.append(self.prose.link("Card", partial(self.card_wanted.emit, site_id)))
        if not found:
            links.append(self.prose.link("Show to players", partial(self._show, site_id, True)))
        elif not knowledge.found[site_id].reached:
            facts.append("only sighted")
            if site.player_text or site.picture:
                links.append(self.prose.link("Give its text", partial(self._show, site_id, True)))
        if found or site_id in knowledge.cues:
            links.append(self.prose.link("Hide", partial(self._show, site_id, False)))
        theirs = found and not site.player_name
        name = text(pin_title(site), colours.good if theirs else colours.secret, bold=True)
        head = paragraph(name, text(", ".join(facts), colours.muted), " · ".join(links))
        return head + self._hook(site_id, site) + self._notes(site.notes)

    def _notes(self, notes: str) -> str:
        """They follow the first frame, so that a launch does not wait for the parser to load."""
        return self.writer.notes(self.prose, notes, theme.current().secret) if self._painted else ""

    def _hook(self, site_id: int, site: Site) -> str:
        if not site.hook.strip():
            return ""
        lead = text("Hook:", theme.current().warning, bold=True)
        close = self.prose.link("Close hook", partial(self._close_hook, site_id))
        return paragraph(lead, self.writer.line(self.prose, site.hook), close)

    def _close_hook(self, site_id: int) -> None:
        sites = self.session.world.sites
        self.session.campaign.edit("close hook", [sites.put(site_id, sites[site_id].but(hook=""))])

    def _show(self, site_id: int, shown: bool) -> None:
        campaign = self.session.campaign
        campaign.edit(
            "show site" if shown else "hide site", show_site(campaign, site_id, shown=shown)
        )
