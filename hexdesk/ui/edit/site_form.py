"""The selected site's particulars. Each keystroke is in the campaign at once."""

from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.base.limits import MAX_ELEVATION, MAX_PINS
from hexdesk.campaign.plans import plans_of
from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.render.graphics.images import CARD_SIZE, ICON_SIZE
from hexdesk.storage.room import check_room
from hexdesk.ui.forms.files import ask_for_picture
from hexdesk.ui.rich_text.completion import LinkCompleter
from hexdesk.ui.rich_text.note_fields import NotesField
from hexdesk.ui.rich_text.notes import NoteWriter
from hexdesk.ui.session import Session
from hexdesk.ui.stocking.rerolling import campaign_reroll_button
from hexdesk.ui.tools.palettes import site_kind_icon
from hexdesk.ui.widgets.basics import button, column, heading, icon_button, panel, row, tip
from hexdesk.ui.widgets.fields import Check, Choice, Field, Line, Number, Paragraph
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Cue, Visibility

_PICTURES = {"icon": ("icon", ICON_SIZE), "picture": ("card picture", CARD_SIZE)}
_THEIR_NAME = {
    False: "Their name for it, if different",
    True: "A name, if they should see this pin",
}
_VISIBILITY = {
    Visibility.ORDINARY: "Ordinary: found in passing",
    Visibility.HIDDEN: "Hidden: found by exploring",
    Visibility.SECRET: "Secret: only you reveal it",
}


class SiteForm(QWidget):
    command_wanted = Signal(str)

    def __init__(self, session: Session, writer: NoteWriter) -> None:
        super().__init__()
        self.session = session
        self.name, self._kind, self._sextant = Line("Name"), Choice(), Choice()
        self._their_name = Line(_THEIR_NAME[False])
        self.fields: dict[str, Field] = {
            "name": self.name,
            "number": Number(1, MAX_PINS, 1),
            "kind": self._kind,
            "sextant": self._sextant,
            "visibility": Choice(_VISIBILITY),
            "landmark": Check("Landmark"),
            "height": Number(0, MAX_ELEVATION, suffix=" ft tall", step=50),
            "notes": NotesField("Your notes on this site", writer),
            "hook": Line("Quest hook or rumour"),
            "player_name": self._their_name,
            "player_text": Paragraph("Text for its card", lines=2),
        }
        self.cues = {cue: Check(cue.capitalize()) for cue in Cue}
        self._pictures = {
            name: button("", partial(self._choose_picture, name)) for name in _PICTURES
        }
        fields, cues = self.fields, QGridLayout()
        for at, check in enumerate(self.cues.values()):
            cues.addWidget(check, at // 3, at % 3)
            check.edited.connect(partial(self._write, "cues"))
        for name, field in fields.items():
            field.edited.connect(partial(self._write, name))
            field.setAccessibleName(f"Site {name.replace('_', ' ')}")
        fields["landmark"].setToolTip(tip("Seen from afar, and steers the party on a clear day"))
        fields["height"].setToolTip(tip("Shows a landmark from farther off, and can be climbed"))
        page = icon_button(
            "notebook-pen", "Open this site's page", lambda: writer.opened.emit(session.page)
        )
        for name, is_theirs in (("hook", False), ("player_text", True)):
            field = cast(Line | Paragraph, fields[name])
            LinkCompleter(field, session, lambda: session.page, for_players=is_theirs)
        self._plan = button("", self._plan_wanted, "door-open")
        self.reroll = campaign_reroll_button(session, lambda: session.site_id)
        cue_part = panel(column(heading("Cues that it gives off"), cues))
        self._of_hexes = self._sextant, fields["landmark"], fields["height"], cue_part
        self.setLayout(
            column(
                row(
                    fields["number"],
                    self.name,
                    page,
                    icon_button("trash-2", "Delete this site", self._remove),
                ),
                row(self._kind, self._sextant),
                self._plan,
                fields["visibility"],
                row(fields["landmark"], fields["height"]),
                fields["notes"],
                fields["hook"],
                self.reroll,
                cue_part,
                heading("For the players"),
                fields["player_name"],
                fields["player_text"],
                row(*self._pictures.values()),
            )
        )
        session.site_added.connect(self._name_new_site)
        self.hide()  # until there is a site, since showing it draws the icon of every kind

    def _name_new_site(self) -> None:
        """Typing its name is a part of adding it, and undoes with that."""
        self.name.setFocus()
        if added := self.session.campaign.history.last:
            added.merge_key = self.session.site_id, "name"

    def showEvent(self, event: QShowEvent) -> None:
        if not self._kind.count():
            titles = {key: kind.title for key, kind in sorted(site_kinds().items())}
            self._kind.offer(titles, {key: site_kind_icon(key) for key in titles})
            self.refresh()

    def refresh(self) -> None:
        if site := self.session.site:
            compass = self.session.world.grid.compass
            self._sextant.offer(
                {None: "Centre"} | {at: f"{at} ({compass(at)})" for at in DIRECTIONS}
            )
            for name, field in self.fields.items():
                field.put(getattr(site, name) or 1 if name == "number" else getattr(site, name))
            self._show_for_map()
            self.reroll.setVisible(self.session.site_id in self.session.campaign.stocked)
            for cue, check in self.cues.items():
                check.put(cue in site.cues)
            for name, (what, _) in _PICTURES.items():
                self._pictures[name].setText(
                    f"Remove {what}" if getattr(site, name) else f"Own {what}…"
                )

    def _show_for_map(self) -> None:
        on_plan = self.session.on_plan
        for part in self._of_hexes:
            part.setVisible(not on_plan)
        self.fields["number"].setVisible(on_plan)
        self._their_name.setPlaceholderText(_THEIR_NAME[on_plan])
        self._plan.setText("Look at its plan" if self._plans else "Add a plan…")

    @property
    def _plans(self) -> list[int]:
        return plans_of(self.session.campaign, self.session.site_id or 0)

    def _plan_wanted(self) -> None:
        self.command_wanted.emit("map_in" if self._plans else "add_plan")

    def _choose_picture(self, name: str) -> None:
        """Or remove the one that is there."""
        site, site_id, world = self.session.site, self.session.site_id, self.session.world
        what, longest = _PICTURES[name]
        if site and site_id:
            data = (
                None
                if getattr(site, name)
                else ask_for_picture(self, f"Choose the {what}", longest, self._fitting)
            )
            edited = site.but(**{name: world.add_picture(data) if data else None})
            self.session.campaign.edit(f"site {what}", [world.sites.put(site_id, edited)])

    def _fitting(self, picture: bytes) -> bytes:
        check_room(self.session.campaign, [picture])
        return picture

    def _write(self, name: str) -> None:
        site, site_id = self.session.site, self.session.site_id
        if site and site_id:
            cues = [cue for cue, check in self.cues.items() if check.get()]
            edited = site.but(**{name: cues if name == "cues" else self.fields[name].get()})
            typed = isinstance(self.fields.get(name), Line | Paragraph | Number)
            edit = self.session.world.sites.put(site_id, edited)
            self.session.campaign.edit("edit site", [edit], (site_id, name) if typed else None)

    def _remove(self) -> None:
        if self.session.site_id:
            campaign = self.session.campaign
            campaign.edit("delete site", [campaign.world.sites.remove(self.session.site_id)])
