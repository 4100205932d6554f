"""Setting a dated event: when it falls, who hears of it, and what it does."""

from collections.abc import Iterable
from itertools import islice

from PySide6.QtWidgets import QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DAY, MAX_EVENT_TEXT
from hexdesk.base.text import folded
from hexdesk.campaign.calendar import set_event
from hexdesk.rules.calendar.events import DatedEvent, MoverEffect, SiteEffect, next_day
from hexdesk.rules.calendar.sky import FULL, PHASES
from hexdesk.rules.words import capital, counted, sentence
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.rich_text.completion import LinkCompleter
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import column, form, label, panel, row
from hexdesk.ui.widgets.date_field import DayField
from hexdesk.ui.widgets.fields import Check, Choice, Line, Number, Paragraph
from hexdesk.world.catalogue import site_kinds, site_title
from hexdesk.world.maps import outermost
from hexdesk.world.things import Visibility

_REPEATS = {
    "once": "Never",
    "days": "Every so many days",
    "weekly": "Weekly",
    "monthly": "Monthly",
    "yearly": "Yearly",
    "moon": "On a phase of a moon",
}
_ACTIONS = {
    None: "Nothing more",
    "reveal": "Reveals a site",
    "change": "Changes a site",
    "remove": "Removes a site",
}
_ORDERS = {None: "None", "start": "Sets out, and waits until then", "stop": "Halts"}
_MOST_SITES = 200  # in the list; typing narrows it


class SiteEffectFields(QWidget):
    """Offers the sites of the map in focus, the selected one first."""

    def __init__(
        self, session: Session, effect: SiteEffect | None, actions: Iterable[str | None] = _ACTIONS
    ) -> None:
        super().__init__()
        self._session, self._effect = session, effect
        self.action = Choice({action: _ACTIONS[action] for action in actions})
        self.search, self.site = Line("Find a site"), Choice()
        kinds = {key: kind.title for key, kind in sorted(site_kinds().items())}
        self.changes: dict[str, Line | Choice] = {
            "name": Line("As it is"),
            "kind": Choice({None: "As it is"} | kinds),
            "visibility": Choice({None: "As it is"} | {at: capital(at) for at in Visibility}),
            "player_text": Line("As it is"),
        }
        self.site.setAccessibleName("Site")
        self.search.setMaximumWidth(130)
        titles = "New name", "New kind", "Visibility", "Players' text"
        self._which = panel(row(self.search, self.site))
        self._how = panel(form(*zip(titles, self.changes.values(), strict=True)))
        self.setLayout(column(self.action, self._which, self._how))
        self._list_sites()
        if effect:
            self.action.put(effect.action)
            for name, value in effect.changes.items():
                self.changes[name].put(value)
        self.search.edited.connect(self._list_sites)
        self.action.edited.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._which.setVisible(self.action.get() is not None)
        self._how.setVisible(self.action.get() == "change")

    def _list_sites(self) -> None:
        campaign, world, words = self._session.campaign, self._session.world, self.search.get()
        options: dict[tuple[int, int] | None, str] = {}
        if (effect := self._effect) and not words:
            there = campaign.worlds[effect.map] if effect.map in campaign.maps else None
            site = there.sites.get(effect.site) if there else None
            title = f"{site_title(site)}, {there.grid.number(site.hex)}" if there and site else None
            options[effect.map, effect.site] = title or "A site that is gone"
        selected = [self._session.site_id or 0] * (self._session.site is not None)
        found = (
            key for key in world.sites if folded(words) in folded(site_title(world.sites[key]))
        )
        keys = sorted(islice(found, _MOST_SITES), key=lambda key: site_title(world.sites[key]))
        if not (options or selected or words):
            options[None] = "Choose a site"
        map_id = outermost(campaign.maps, world.id)
        for key in [*selected * (not words), *keys]:
            site = world.sites[key]
            options.setdefault((map_id, key), f"{site_title(site)}, {world.grid.number(site.hex)}")
        self.site.offer(options)

    def get(self) -> SiteEffect | None:
        if (action := self.action.get()) is None:
            return None
        if (chosen := self.site.get()) is None:
            raise Refusal("choose a site")
        changes = {name: field.get() or None for name, field in self.changes.items()}
        effect = SiteEffect(action=action, map=chosen[0], site=chosen[1])
        if action == "change" and not any(changes.values()):
            raise Refusal("say how the site changes")
        return effect.but(**changes) if action == "change" else effect


class EventForm(FormDialog):
    """Adds an event on a day, or changes the one with `key`."""

    def __init__(self, parent: QWidget, session: Session, day: int, key: int | None = None) -> None:
        super().__init__(parent, "New event" if key is None else "Event")
        self._campaign, self._key = session.campaign, key
        calendar = self._campaign.calendar
        old = self._old = self._campaign.events.get(key or 0) or DatedEvent(day=day, text="-")
        self.text, self.day = Line("The dragon wakes"), DayField()
        self.day.offer(self._campaign.dates, old.day)
        possible = {"weekly": calendar.weekdays, "moon": calendar.moons}
        self.repeat = Choice({at: _REPEATS[at] for at in _REPEATS if possible.get(at, True)})
        self.every = Number(1, MAX_DAY, old.every if old.repeat == "days" else 10, suffix=" days")
        self.moon = Choice({at: moon.name for at, moon in enumerate(calendar.moons)})
        self.phase = Choice({at: capital(name) for at, name in enumerate(PHASES)})
        self.stops = Check("Stops a route or a stay", old.stops)
        self.tell = Check("Tell the players", bool(old.player_text))
        self.player_text, self.notes = Line("In the same words"), Paragraph("For you alone", 3)
        LinkCompleter(self.notes, session, lambda: None)
        LinkCompleter(self.player_text, session, lambda: None, for_players=True)
        self.effect, self.outlook = (
            SiteEffectFields(session, old.site),
            label(role="muted", wrap=True),
        )
        movers = sorted((at.title, key) for key, at in self._campaign.movers.items())
        self.mover, self.order = Choice({key: title for title, key in movers}), Choice(_ORDERS)
        self._fill(old)
        rows = form(
            ("What happens", self.text),
            ("On", self.day),
            ("Repeats", row(self.repeat, self.every, self.moon, self.phase)),
            ("", self.outlook),
            ("Notes", self.notes),
            ("", self.stops),
            ("", row(self.tell, self.player_text)),
            ("It also", self.effect),
        )
        if movers:
            rows.addRow(label("A mover"), row(self.order, self.mover))
        for field in (
            self.order,
            self.day,
            self.repeat,
            self.every,
            self.moon,
            self.phase,
            self.tell,
        ):
            field.edited.connect(self._refresh)
        self.setMinimumWidth(560)
        self.present(column(rows, None))
        self._refresh()

    def _fill(self, old: DatedEvent) -> None:
        self.text.put("" if self._key is None else old.text)
        self.player_text.put("" if old.player_text == old.text else old.player_text)
        for line in (self.text, self.player_text):
            line.setMaxLength(MAX_EVENT_TEXT)
        self.notes.put(old.notes)
        for name in ("repeat", "moon", "phase"):
            getattr(self, name).put(getattr(old, name))
        if old.mover and old.mover.mover in self._campaign.movers:
            self.order.put(old.mover.action)
            self.mover.put(old.mover.mover)
        for name in ("repeat", "every", "moon", "phase", "mover", "order"):
            getattr(self, name).setAccessibleName(capital(name))

    def _timed(self) -> DatedEvent:
        repeat = self.repeat.get()
        return self._old.but(
            day=self.day.get(),
            repeat=repeat,
            every=self.every.get() if repeat == "days" else 1,
            moon=self.moon.get() if repeat == "moon" else 0,
            phase=self.phase.get() if repeat == "moon" else FULL,
        )

    def _refresh(self) -> None:
        repeat = self.repeat.get()
        self.every.setVisible(repeat == "days")
        self.moon.setVisible(repeat == "moon" and self.moon.count() > 1)
        self.phase.setVisible(repeat == "moon")
        self.mover.setEnabled(self.order.get() is not None)
        self.player_text.setEnabled(self.tell.get())
        try:
            self.outlook.setText(self._outlook())
        except Refusal as refusal:
            self.outlook.setText(sentence(str(refusal)))

    def _outlook(self) -> str:
        dates, today = self._campaign.dates, self._campaign.play.today
        day = next_day(dates, self._timed(), today.day)
        if day is None:
            return "The party has passed that day, so it will not come due for them."
        if day > today.day:
            return f"Due in {counted(day - today.day, 'day')}, on {dates.within_sentence(day)}."
        if self._key in today.due_today:
            return "It has come due today."
        return "Today, so it comes due " + ("at once." if self._campaign.now else "as they start.")

    def holds_changes(self) -> bool:
        return self.text.isModified() or self.notes.get() != self._old.notes

    def apply(self) -> None:
        if not (text := self.text.get().strip()):
            raise Refusal("say what happens")
        if len(self.notes.get()) > MAX_EVENT_TEXT:
            raise Refusal(f"an event's notes can have {MAX_EVENT_TEXT:,} letters")
        effect, order = self.effect.get(), self.order.get()
        mover = order and MoverEffect(action=order, mover=self.mover.get())
        event = self._timed().but(
            text=text,
            notes=self.notes.get(),
            player_text=(self.player_text.get().strip() or text) * self.tell.get(),
            stops=self.stops.get(),
            site=effect,
            mover=mover,
            happened=self._old.happened
            and effect == self._old.site
            and mover in (None, self._old.mover),
        )
        set_event(self._campaign, event, self._key)
