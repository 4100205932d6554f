"""A mover's particulars. A change to how it travels holds from the present on."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import (
    MAX_ELEVATION,
    MAX_MOVER_ARRIVALS,
    MAX_MOVER_RANGE,
    MAX_MOVER_SPEED,
    MAX_NAME,
)
from hexdesk.campaign.movers import present
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.render.graphics.images import ICON_SIZE
from hexdesk.rules.movers.model import LEAST_SPEED, WALKING_SPEED, Arrival, Mover
from hexdesk.rules.movers.orders import with_ending
from hexdesk.rules.movers.plans import arrival_in_words
from hexdesk.rules.travel.ways import way_with_id
from hexdesk.storage.room import check_room
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_for_picture
from hexdesk.ui.rich_text.completion import LinkCompleter
from hexdesk.ui.session import Session
from hexdesk.ui.time.event_form import SiteEffectFields
from hexdesk.ui.tools.palettes import site_kind_icon
from hexdesk.ui.widgets.basics import (
    button,
    clear,
    column,
    form,
    heading,
    icon_button,
    label,
    panel,
    row,
    scrolling,
    tip,
)
from hexdesk.ui.widgets.fields import Check, Choice, Field, Line, Number, Paragraph
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Cue, Visibility

_ENDINGS = {
    "stop": "Stops there",
    "patrol": "Patrols its route",
    "wander": "Wanders within",
    "leave": "Leaves the map",
}
_VISIBILITY = {
    Visibility.ORDINARY: "Ordinary: seen and met",
    Visibility.HIDDEN: "Hidden: you are asked when paths cross",
    Visibility.SECRET: "Secret: only you reveal it",
}


class MoverForm(FormDialog):
    def __init__(self, parent: QWidget, session: Session, key: int) -> None:
        super().__init__(parent, "Mover")
        self._session, self._campaign, self._key = session, session.campaign, key
        old = self._old = self._campaign.movers[key]
        self._moment = present(self._campaign)
        self._icon, self.arrivals, leg = old.icon, list(old.arrivals), old.leg_at(self._moment)
        name, kind = Line("The red dragon"), Choice()
        kinds = sorted(site_kinds().items(), key=lambda item: (not item[1].travels, item[1].title))
        kind.offer(
            {at: one.title for at, one in kinds}, {at: site_kind_icon(at) for at, _ in kinds}
        )
        name.setMaxLength(max(MAX_NAME, len(old.name)))
        self.fields: dict[str, Field] = {
            "name": name,
            "kind": kind,
            "way": Choice({way.id: way.name for way in self._campaign.ways}),
            "visibility": Choice(_VISIBILITY),
            "landmark": Check("Seen from afar"),
            "height": Number(0, MAX_ELEVATION, suffix=" ft up", step=50),
            "notes": Paragraph("For you alone; shown when they meet it", 4),
            "player_name": Line("Their name for it, if different"),
            "player_text": Paragraph("What they are told on meeting it", 3),
        }
        for title, field in self.fields.items():
            field.put(getattr(old, title))
            field.setAccessibleName(f"Mover {title.replace('_', ' ')}")
        self.fields["height"].setToolTip(tip("The higher it is, the farther off it is seen"))
        page = PageId(PageStore.MOVER, key)
        for title in ("notes", "player_text"):
            text = cast(Paragraph, self.fields[title])
            LinkCompleter(text, session, lambda: page, for_players=title == "player_text")
        self.cues = {cue: Check(cue.capitalize(), cue in old.cues) for cue in Cue}
        self.speed = Number(
            LEAST_SPEED, MAX_MOVER_SPEED, leg.speed, suffix=" hexes a day", whole=False
        )
        self.then, self.radius = (
            Choice(_ENDINGS),
            Number(1, MAX_MOVER_RANGE, leg.radius, suffix=" hexes"),
        )
        self.then.put(leg.then)
        self.then.setAccessibleName("At its route's end")
        self.radius.setAccessibleName("Range")
        self._own_icon, self._arrivals = button("", self._choose_icon), column(spacing=2)
        self.fields["way"].edited.connect(self._take_speed_of_way)
        self.then.edited.connect(self._refresh)
        self.resize(820, 400)
        self.present(row(self._travel(), self._looks(), spacing=24))
        self._as_opened = self._edited()
        self._refresh()

    def _travel(self) -> QWidget:
        fields = self.fields
        rows = form(
            ("Name", fields["name"]),
            ("Icon", row(fields["kind"], self._own_icon)),
            ("Way of travel", fields["way"]),
            ("Speed", self.speed),
            ("At its route's end", row(self.then, self.radius)),
        )
        add = button("Change a site…", partial(ArrivalForm, self, self._session), "plus")
        listed = scrolling(panel(column(self._arrivals, row(add, None), None)))
        return panel(column(rows, heading("On coming to a site"), listed))

    def _looks(self) -> QWidget:
        fields, cues = self.fields, QGridLayout()
        for at, check in enumerate(self.cues.values()):
            cues.addWidget(check, at // 3, at % 3)
        parts = fields["visibility"], row(fields["landmark"], fields["height"]), fields["notes"]
        players = heading("For the players"), fields["player_name"], fields["player_text"]
        return panel(column(*parts, heading("Cues that it gives off"), cues, *players, None))

    def _take_speed_of_way(self) -> None:
        self.speed.put(
            WALKING_SPEED * way_with_id(self._campaign.ways, str(self.fields["way"].get())).speed
        )

    def _choose_icon(self) -> None:
        """Or remove the one that is there."""
        data = (
            None
            if self._icon
            else ask_for_picture(self, "Choose the icon", ICON_SIZE, self._fitting)
        )
        self._icon = self._session.world.add_picture(data) if data else None
        self._refresh()

    def _fitting(self, picture: bytes) -> bytes:
        check_room(self._campaign, [picture])
        return picture

    def _refresh(self) -> None:
        self.radius.setVisible(self.then.get() == "wander")
        self._own_icon.setText("Remove own icon" if self._icon else "Own icon…")
        clear(self._arrivals)
        mover = self._edited()
        for at, arrival in enumerate(self.arrivals):
            words = label(arrival_in_words(self._campaign, mover, arrival, self._moment), wrap=True)
            line = row(words, icon_button("x", "Remove this change", partial(self._drop, at)))
            line.setStretchFactor(words, 1)
            self._arrivals.addLayout(line)

    def _drop(self, index: int) -> None:
        del self.arrivals[index]
        self._refresh()

    def add_arrival(self, arrival: Arrival) -> None:
        if len(self.arrivals) >= MAX_MOVER_ARRIVALS:
            raise Refusal(f"a mover can change {MAX_MOVER_ARRIVALS} sites")
        self.arrivals.append(arrival)
        self._refresh()

    def _edited(self) -> Mover:
        mover = self._old.but(
            **{name: field.get() for name, field in self.fields.items()},
            icon=self._icon,
            cues=[cue for cue, check in self.cues.items() if check.get()],
            arrivals=self.arrivals,
        )
        leg, then, radius = mover.leg_at(self._moment), self.then.get(), self.radius.get()
        new_range = then == "wander" and (radius, mover.way) != (leg.radius, self._old.way)
        if then != leg.then or new_range:
            mover = with_ending(self._campaign, mover, self._moment, then, radius)
        if self.speed.get() != round(leg.speed, 2):
            mover = mover.going_on(self._moment, speed=self.speed.get())
        return mover

    def holds_changes(self) -> bool:
        return self._edited() != self._as_opened

    def apply(self) -> None:
        self._campaign.edit("edit mover", [self._campaign.movers.put(self._key, self._edited())])


class ArrivalForm(FormDialog):
    def __init__(self, parent: MoverForm, session: Session) -> None:
        super().__init__(parent, "On coming to a site")
        self._mover_form, self._moment = parent, present(session.campaign)
        self.effect = SiteEffectFields(session, None, ("change", "remove"))
        note = "Done once, when it first comes to the site's hex. Players learn of it by seeing."
        self.setMinimumWidth(460)
        self.present(column(self.effect, label(note, "muted", wrap=True), None))

    def apply(self) -> None:
        if effect := self.effect.get():
            self._mover_form.add_arrival(Arrival(effect=effect, since=self._moment))
