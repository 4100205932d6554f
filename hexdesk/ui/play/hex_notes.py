"""The GM's notes on a hex and its sites, with what can be done about each site."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject

from hexdesk.campaign.fog import show_site, shown_knowledge
from hexdesk.campaign.movers import movers_in_focus, present
from hexdesk.grid.hexes import Hex
from hexdesk.rules.journal import Event, Step
from hexdesk.rules.movers.sighting import mover_actions
from hexdesk.rules.quests import has_heard, hear
from hexdesk.sight.knowledge import Knowledge
from hexdesk.ui import theme
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.rich_text.notes import NoteWriter
from hexdesk.ui.rich_text.prose import Prose, paragraph, text, unbroken
from hexdesk.world.plans import pin_title
from hexdesk.world.things import Site, Visibility
from hexdesk.world.world import World

Deed = tuple[str, Callable[[], object]]


class HexNotes(QObject):
    """Writes onto any page of the dock. Reading rolls and reveals nothing."""

    def __init__(self, driver: Driver, parent: QObject) -> None:
        super().__init__(parent)
        self.driver, self.session = driver, driver.session
        self.writer = NoteWriter(self.session, self)
        # Notes follow the first frame, so that a launch does not wait for the parser to load.
        self.ready = False

    def markdown(self, prose: Prose, notes: str) -> str:
        return self.writer.notes(prose, notes) if self.ready else ""

    def of_hex(self, prose: Prose, world: World, knowledge: Knowledge, place: Hex) -> str:
        sites = (self._site(prose, knowledge, *item) for item in world.sites.at(place).items())
        return self.markdown(prose, world.key_at(place).notes) + "".join(sites)

    def of_movers(self, prose: Prose, place: Hex) -> str:
        """Those that are in a hex of the map in focus now."""
        campaign = self.session.campaign
        keys = (key for key, at in movers_in_focus(campaign).items() if at == place)
        return "".join(self._mover(prose, key) for key in keys)

    def _mover(self, prose: Prose, key: int) -> str:
        from hexdesk.rules.movers.plans import plans_in_words

        campaign, colours = self.session.campaign, theme.current()
        mover, now = campaign.movers[key], campaign.now
        plans = plans_in_words(campaign, key, present(campaign))
        actions = mover_actions(now, key) if now else ()
        deeds = self._links(
            prose, *((at.label, partial(self.driver.run, at.step)) for at in actions)
        )
        name = text(mover.title, colours.secret, bold=True)
        page = paragraph(name, text(plans, colours.muted), deeds, above=4)
        return page + self.markdown(prose, mover.notes)

    def offers(self, prose: Prose, event: Event) -> str:
        """Links for those of an event's offers that are still open."""
        offers = (at for at in event.offers if self._open(at.step))
        return self._links(
            prose, *((at.label, partial(self.driver.follow_up, at.step)) for at in offers)
        )

    def site_deeds(self, site_id: int) -> Iterator[Deed]:
        campaign, site = self.session.campaign, self.session.world.sites[site_id]
        knowledge, show = campaign.knowledge, partial(self._show, site_id, True)
        if shown_knowledge(campaign).knows(site_id, site):
            yield "Card", partial(self.session.card_wanted.emit, site_id)
        if not (found := knowledge.knows(site_id, site)):
            yield "Show to players", show
        elif not knowledge.found[site_id].reached and (site.player_text or site.picture):
            yield "Give its text", show
        if found or site_id in knowledge.cues:
            yield "Hide", partial(self._show, site_id, False)

    def hook_deeds(self, site_id: int) -> Iterator[Deed]:
        if hook := self.session.world.sites[site_id].hook.strip():
            if self._open(step := hear(hook)):
                yield "They hear it", partial(self.driver.follow_up, step)
            yield "Close hook", partial(self._close_hook, site_id)

    def _open(self, step: Step) -> bool:
        """An offer lapses once the players have that much of a site, or have heard a hook."""
        if (now := self.session.campaign.now) is None:
            return False
        if step.verb == "quest":
            return not has_heard(now.party, step)
        if step.verb != "reveal":
            return True
        site_id, knowledge = step.numbers[0], now.knowledge
        site = now.world.sites.get(site_id)
        known = site is None or knowledge.knows(site_id, site)
        return not (known or (bool(step.words) and site_id in knowledge.cues))

    def _links(self, prose: Prose, *deeds: Deed) -> str:
        together = unbroken(" · ".join(label for label, _ in deeds))
        return text(" · " if " " in together else unbroken(" · "), theme.current().muted).join(
            prose.link(*deed) for deed in deeds
        )

    def _site(self, prose: Prose, knowledge: Knowledge, site_id: int, site: Site) -> str:
        colours, found = theme.current(), knowledge.knows(site_id, site)
        facts = [] if site.number else [f"sextant {site.sextant}" if site.sextant else "centre"]
        facts += [] if site.visibility is Visibility.ORDINARY else [site.visibility]
        facts += [f"“{site.player_name}” to them"] if site.player_name else []
        facts += ["only sighted"] * (found and not knowledge.found[site_id].reached)
        theirs = found and not site.player_name
        name = text(pin_title(site), colours.good if theirs else colours.secret, bold=True)
        deeds = self._links(prose, *self.site_deeds(site_id))
        about = text(f"({', '.join(facts)})", colours.muted) if facts else ""
        page = paragraph(name, about, deeds, above=4)
        page += self.markdown(prose, site.notes)
        if deeds := self._links(prose, *self.hook_deeds(site_id)):
            lead = text("Hook:", colours.warning, bold=True)
            page += paragraph(lead, self.writer.line(prose, site.hook), deeds)
        return page

    def _close_hook(self, site_id: int) -> None:
        sites = self.session.world.sites
        self.session.campaign.edit("close hook", [sites.put(site_id, sites[site_id].but(hook=""))])

    def _show(self, site_id: int, shown: bool) -> None:
        campaign = self.session.campaign
        campaign.edit(
            "show site" if shown else "hide site", show_site(campaign, site_id, shown=shown)
        )
