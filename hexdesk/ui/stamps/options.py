"""What the stamp tool shows beside the map."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from hexdesk.base.limits import MAX_STAMP_SIZE, MIN_STAMP_SIZE
from hexdesk.render.graphics.images import CARD_SIZE
from hexdesk.render.stamps.art import Motif, StampArt, art_of, stock_titles
from hexdesk.render.style.loading import map_style
from hexdesk.storage.room import check_room
from hexdesk.ui.forms.files import ask_for_picture
from hexdesk.ui.groups.choice import GroupChoice
from hexdesk.ui.session import Session
from hexdesk.ui.theme import picture_icon
from hexdesk.ui.tools.tool_palette import ToolPalette
from hexdesk.ui.widgets.basics import button, column, form, icon_button, row, tip
from hexdesk.ui.widgets.fields import Check, Choice, Field, Number
from hexdesk.world.stamps import Stamp
from hexdesk.world.tracker import Tracker


class StampPalette(ToolPalette):
    """The GM's own pictures that have been used or added, and then hexdesk's drawings."""

    def __init__(self, session: Session) -> None:
        super().__init__("Stamp", session)
        self._tracker: Tracker[int, Stamp] | None = None
        self._own: dict[str, None] = {}  # in the order in which they came

    def art(self, motif: Motif) -> StampArt:
        world = self._session.world
        return art_of(motif, map_style(world.settings.style), world.pictures)

    def add_picture(self) -> None:
        if data := ask_for_picture(self, "Choose a picture to stamp", CARD_SIZE, self._fitting):
            key = self._session.world.add_picture(data)
            self._own[key] = None
            self.choose(Motif(picture=key))

    def _fitting(self, picture: bytes) -> bytes:
        """Those that have yet to be stamped will need room too."""
        held = map(self._session.world.pictures.get, self._own)
        check_room(self._session.campaign, [picture, *filter(None, held)])
        return picture

    def _source(self) -> object:
        world = self._session.world
        if self._tracker is None or self._tracker.store is not world.stamps:
            pictured = (key for key, stamp in world.stamps.items() if stamp.picture)
            self._tracker = Tracker(world.stamps, pictured)
        self._own |= {at.picture: None for *_, at in self._tracker.catch_up() if at and at.picture}
        self._own = {key: None for key in self._own if key in world.pictures}
        return list(self._own), world.settings.style

    def _entries(self) -> dict[Any, tuple[QIcon, str]]:
        titles = {Motif(picture=key): f"Your picture {at}" for at, key in enumerate(self._own, 1)}
        titles |= {Motif(family): title for family, title in stock_titles().items()}
        return {at: (picture_icon(self.art(at).swatch(60)), title) for at, title in titles.items()}


class StampForm(QWidget):
    """Of the selected stamp, or else of the next one."""

    edited = Signal(str)  # the name of a field

    def __init__(
        self,
        session: Session,
        add_picture: Callable[[], None],
        vary: Callable[[], None],
        delete: Callable[[], None],
    ) -> None:
        super().__init__()
        gm_only = Check("GM-only")
        self.fields: dict[str, Field] = {
            "size": Number(
                MIN_STAMP_SIZE, MAX_STAMP_SIZE, 1, suffix=" hexes", step=0.1, whole=False
            ),
            "angle": Number(-180, 180, suffix="°", step=5),
            "depth": Choice({0: "By place", 1: "In front", -1: "Behind"}),
            "flipped": Check("Flipped"),
            "gm_only": gm_only,
        }
        self.fields["depth"].setToolTip(tip("By place, a stamp overlaps those that stand above it"))
        titles = {"Size": "size", "Rotation": "angle", "Order": "depth"}
        rows = form(*((title, self.fields[name]) for title, name in titles.items()))
        self.group = self.fields["group"] = GroupChoice(rows, gm_only).following(session)
        for name, field in self.fields.items():
            field.edited.connect(partial(self.edited.emit, name))
        self.vary = icon_button("shuffle", "Another drawing of this kind", vary)
        self.delete = icon_button("trash-2", "Delete stamp", delete)
        own = button("Picture…", add_picture, "image", hint="Stamp a picture of your own")
        self.setLayout(
            column(
                rows,
                row(self.fields["flipped"], self.fields["gm_only"]),
                row(own, None, self.vary, self.delete, spacing=2),
            )
        )

    def values(self) -> dict[str, Any]:
        return {name: field.get() for name, field in self.fields.items()} | self.group.values()

    def put(self, stamp: Stamp) -> None:
        for name, field in self.fields.items():
            field.put(getattr(stamp, name))
