"""What came of the last command: first the words to read out, then what only the GM knows."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile
from textwrap import shorten
from typing import NamedTuple

from hexdesk.rules.engine import AnySituation
from hexdesk.rules.journal import Event, Kind
from hexdesk.rules.parties import RECENT, journal_keys
from hexdesk.sight.players import site_for_players
from hexdesk.ui import theme
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.hex_notes import HexNotes
from hexdesk.ui.rich_text.prose import Prose, paragraph, text, unbroken
from hexdesk.world.plans import OFF_PLAN

_MOST_ENTRIES = 8
_SMALL_PRINT = (Kind.SIGHT, Kind.ROUTINE)
_SPOKEN, _ASIDE, _CAPTION = 1.15, 0.93, 0.76  # of the page's size of type


class Said(NamedTuple):
    """An event of the last command, and where it stands in the journal."""

    key: int
    rolls_before: int  # within its entry
    event: Event
    earlier: bool  # on a route: it came before the last move

    @property
    def waits(self) -> bool:
        """Is it the GM's to decide on or to act on, rather than to say?"""
        event = self.event
        due = event.kind is Kind.DUE or bool(event.facts.get("of_event"))
        return due or (bool(event.offers) and not event.aloud)


def opening(words: str) -> str:
    """Enough of a line to know it by, where it stands in full above."""
    return shorten(words, 60, placeholder="…")


def last_said(driver: Driver) -> list[Said]:
    campaign = driver.session.campaign
    journal, first = campaign.journal, driver.first_shown
    own = journal_keys(campaign, campaign.party_id, RECENT)  # the newest first
    keys = sorted(
        at for at in islice(own, 1 if first is None else _MOST_ENTRIES) if at >= (first or 0)
    )
    moves = [-1, -1, *(key for key in keys if journal[key].step.verb == "go")]
    said = []
    for key in keys:
        rolls = 0
        for event in journal[key].events:
            said.append(Said(key, rolls, event, key <= moves[-2]))
            rolls += len(event.rolls)
    return said


def _plan_advice(now: AnySituation) -> Iterator[str]:
    """Why the players' screen is dark, or has no marker."""
    if now.world.settings.plan:
        if not now.knowledge.opened_part:
            tool = "Open rooms or Reveal" if now.world.rooms else "Reveal"
            yield f"The players see nothing yet: open a part with {tool}, in the toolbar."
        if now.journey.hex == OFF_PLAN:
            yield "Drag the party's marker from the corner to where they stand."


class ResultView(Prose):
    def __init__(self, driver: Driver, notes: HexNotes) -> None:
        super().__init__("Last result")
        self.driver, self._notes = driver, notes
        self.setProperty("role", "page")
        self.document().setDocumentMargin(0)

    def refresh(self, now: AnySituation, said: list[Said]) -> None:
        self.begin()
        colours = theme.current()
        aloud = "".join(self._aloud(now, [at for at in said if at.event.aloud]))
        self.finish(
            self._section("Read out", aloud, colours.muted, colours.base)
            + self._section(
                "For you alone", "".join(self._private(now, said)), colours.secret, colours.veil
            )
        )

    def _section(self, title: str, body: str, ink: str, ground: str) -> str:
        if not body:
            return ""
        caption = self._sized(text(title.upper(), ink, bold=True), _CAPTION, 2)
        cell = f'<td style="padding:8px 12px 5px 12px">{caption}{body}</td>'
        return f'<table width="100%" cellspacing="0" bgcolor="{ground}"><tr>{cell}</tr></table>'

    def _sized(self, html: str, share: float, below: int = 5) -> str:
        size = round(self.font().pixelSize() * share)
        return f'<p style="font-size:{size}px;margin:0 0 {below}px 0">{html}</p>' if html else ""

    def _aloud(self, now: AnySituation, said: list[Said]) -> Iterator[str]:
        """The story runs on as one paragraph, and a meeting has its own."""
        colours = theme.current()
        latest = [at.event for at in said if not at.earlier]
        story = (at for at in latest if at.kind not in (Kind.ENCOUNTER, *_SMALL_PRINT))
        yield self._sized(" ".join(map(self._spoken, story)), _SPOKEN)
        finds = " ".join(at.text for at in latest if at.kind is Kind.FOUND)
        for finding in now.knowledge.found.at(now.journey.hex).values():
            if finding.reached and finding.site.name in finds:
                for words in site_for_players(finding).player_text.split("\n\n"):
                    yield self._sized(text(words), _SPOKEN)
        for event in latest:
            if event.kind is Kind.ENCOUNTER:
                show = partial(self.driver.session.card_wanted.emit, event)
                # Set apart, or it would be read out as the encounter's last word.
                card = self.link("Card", show, text("[Card]", colours.muted))
                yield self._sized(f"{self._spoken(event)} {card}", _SPOKEN)
        aside = [at.text for at in latest if at.kind in _SMALL_PRINT]
        yield self._sized(text(" ".join(aside), colours.muted) * bool(aside), _ASIDE)
        if before := [
            at.event.text for at in said if at.earlier and at.event.kind not in _SMALL_PRINT
        ]:
            yield self._sized(text(f"Before that: {' '.join(before)}", colours.muted), _ASIDE)

    def _spoken(self, event: Event) -> str:
        links = self._notes.offers(self, event)
        return self.event_words(event) + f" ({links})" * bool(links)

    def _private(self, now: AnySituation, everything: list[Said]) -> Iterator[str]:
        said = [at for at in everything if not (at.event.aloud or at.waits)]
        meetings = [at for at, each in enumerate(everything) if each.event.kind is Kind.ENCOUNTER]
        for at in meetings:
            event = everything[at].event
            if meetings[1:] or not event.aloud:  # or else it is plain which one is meant
                title = opening(event.text) if event.aloud else event.text
                yield paragraph(text(title, theme.current().secret))
            yield self._meeting(everything[at], everything[at + 1 :])
        told = (Kind.REASON, Kind.ENCOUNTER, Kind.DETAIL, Kind.KEY)
        if lines := [at.event.text for at in said if at.event.kind not in told and not at.earlier]:
            yield paragraph(text(" ".join(lines), theme.current().secret))
        if advice := " ".join(_plan_advice(now)):
            yield paragraph(text(advice, theme.current().muted))
        here, campaign = now.journey.hex, self.driver.session.campaign
        on_page = {
            now.world.key_at(here).notes,
            *(at.notes for at in now.world.sites.at(here).values()),
        }
        if campaign.journey_here:
            yield self._notes.of_hex(self, now.world, now.knowledge, here)
        else:
            on_page.clear()
        for passed in said:
            if passed.event.kind is Kind.KEY and passed.event.text not in on_page:
                if passed.earlier:
                    number = campaign.number_of(campaign.journal[passed.key].spot)
                    yield paragraph(text(f"Back at {number}:", theme.current().muted))
                yield self._notes.markdown(self, passed.event.text)

    def _meeting(self, meeting: Said, after: list[Said]) -> str:
        """Its surprise, distance and reaction, each with a way to roll it again."""
        details = takewhile(lambda at: at.event.kind is Kind.DETAIL, after)
        amendable, parts = self.driver.session.campaign.amendable(meeting.key), []
        for key, index, event, _ in details:
            parts.append(text(unbroken(event.text), bold=True) if event.rolls else text(event.text))
            if amendable and event.rolls:
                reroll = partial(self.driver.set_dice, key, index + len(event.rolls) - 1, None)
                word = text("Reroll", theme.current().accent)
                parts[-1] += "&nbsp;" + self.link(f"Reroll {event.rolls[-1].name}", reroll, word)
        if amendable:
            parts.append(self.link("Dismiss", partial(self.driver.dismiss, meeting.key)))
        return paragraph("&nbsp; ".join(parts)) if parts else ""
