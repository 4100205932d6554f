"""The players' notes in the menus, and on the GM's map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.campaign.player_notes import remove_note
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import WATER_INK
from hexdesk.sight.player_notes import PIN_LETTERS
from hexdesk.ui.commands.command import Command, Item, Submenu
from hexdesk.ui.map.context_menu import Clicked, add_deeds
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.session import Mode
from hexdesk.ui.widgets.basics import literal

_TITLE_LETTERS = 40
_MOST_LISTED = 30


class PlayerNotes:
    """Of the party and the map in focus."""

    def __init__(self, window: QWidget, driver: Driver) -> None:
        self._window, self._driver, self._session = window, driver, driver.session

    def commands(self) -> list[Item]:
        return [
            Command(
                "player_note",
                "Write on their map…",
                self._write,
                enabled=lambda: self._session.hex is not None,
                hint="The players' own note or pin, at the selected hex",
            ),
            Submenu("Their latest notes", self._listed),
        ]

    def entries(self, menu: QMenu, clicked: Clicked) -> None:
        campaign = self._session.campaign
        if self._session.mode is not Mode.PLAY:
            return
        add_deeds(menu, [("Write on their map…", partial(self._write, None, clicked.sextant))])
        # A plan's hexes are too small to hit.
        near = campaign.knowledge.notes.near(clicked.hex, int(self._session.on_plan))
        for key, note in near.items():
            edit = partial(self._write, key)
            remove = partial(self._remove, key)
            entry = menu.addMenu(literal(f"Their note: {_shortened(note.title)}"))
            add_deeds(entry, [("Change…", edit), ("Rub out", remove)])

    def draw(self, overlay: Overlay) -> None:
        """A tag in each true hex that has a note, opposite a rumour's."""
        if self._session.mode is Mode.PLAY:
            grid = self._session.world.grid
            for note in self._session.campaign.knowledge.notes.near(*overlay.reach()).values():
                at = overlay.point(grid.toward(note.hex, 2.5, 0.7))
                overlay.tag(at, PIN_LETTERS.get(note.pin, "…"), WATER_INK)

    def _listed(self) -> list[tuple[str, Callable[[], object]]]:
        notes = list(self._session.campaign.knowledge.notes.ordered().items())[-_MOST_LISTED:]
        return [(_shortened(at.title), partial(self._write, key)) for key, at in reversed(notes)]

    def _remove(self, key: int) -> None:
        campaign = self._session.campaign
        campaign.edit("rub out their note", remove_note(campaign, key))

    def _write(self, key: int | None = None, sextant: int | None = None) -> None:
        from hexdesk.ui.player_notes.form import PlayerNoteForm

        self._driver.stop()
        form = PlayerNoteForm(self._window, self._session, key, sextant)
        if key is not None:
            form.rubbed_out.connect(partial(self._remove, key))


def _shortened(title: str) -> str:
    return title[:_TITLE_LETTERS] + "…" * (len(title) > _TITLE_LETTERS)
