"""Where a dropped file goes, and what the GM is shown after an import."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from hexdesk.pictures.files import picture_suffixes
from hexdesk.rules.words import counted
from hexdesk.storage.format.schema import SUFFIX
from hexdesk.storage.reading import Opened
from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.files.documents import Documents
from hexdesk.ui.forms.files import ask_to_open
from hexdesk.ui.forms.long_work import loaded
from hexdesk.ui.forms.messages import show_problem
from hexdesk.ui.key.drawer import KeyDrawer
from hexdesk.ui.safety.prompts import choose
from hexdesk.ui.widgets.banner import Banner
from hexdesk.world.catalogue import site_title

if TYPE_CHECKING:
    from hexdesk.ui.importing.review import Review

_NEW_MAP, _MERGE, _PLAN = "Open as a new map", "Merge into this map", "Add it as a plan"
_WHAT_A_PLAN_IS = "A plan shows the inside of the selected site, with pins and its own fog."


class Intake(QObject):
    """Opens a file as a map, or adds it to the open one, by what it holds."""

    adding = Signal()  # to the open map, which should therefore be in view
    plan_wanted = Signal(object)  # the Path of its picture, for the selected site

    def __init__(
        self, window: QWidget, documents: Documents, drawer: KeyDrawer, banner: Banner
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._documents = window, documents.session, documents
        self._drawer, self._banner = drawer, banner
        documents.imported.connect(self.report)
        self._review: Review | None = None

    @property
    def review(self) -> "Review":
        if self._review is None:
            from hexdesk.ui.importing.review import Review  # to keep it out of the launch

            self._review = review = Review(self._session)
            review.made_ordinary.connect(lambda: self._drawer.put_away(review))
        return self._review

    def commands(self) -> list[Item]:
        return [
            Command(
                "merge",
                "Merge hex key…",
                self.merge_key,
                hint="Import sites and notes from CSV, a spreadsheet, Markdown or pasted text",
                needs_hexes=True,
            ),
            Command(
                "import_tables",
                "Import random tables…",
                self.import_tables,
                hint="From Markdown, a spreadsheet, Foundry or pasted lines",
            ),
            Command(
                "import_calendar",
                "Import a calendar…",
                self.import_calendar,
                hint="With its events, from Simple Calendar or Fantasy Calendar",
            ),
        ]

    def review_command(self) -> Command:
        def is_open() -> bool:
            return self._review is not None and not self._review.isHidden()

        def toggle() -> None:
            (self._drawer.put_away if is_open() else self._drawer.pull_out)(self.review)

        hint = "Review the look, height and travel cost of each, as after an import"
        return Command(
            "review", "Table of terrains", toggle, checked=is_open, hint=hint, needs_hexes=True
        )

    def choose(self) -> None:
        if not loaded(self._window, "hexdesk.formats.hexkey", "hexdesk.formats.tables"):
            return
        from hexdesk.formats.hexkey import SUFFIXES
        from hexdesk.formats.registry import MAP_FORMATS
        from hexdesk.formats.tables import TABLE_SUFFIXES

        kinds = {"hexdesk campaign": (SUFFIX,)} | {at.title: at.suffixes for at in MAP_FORMATS}
        kinds |= {"Hex key": tuple(SUFFIXES), "Random tables": tuple(TABLE_SUFFIXES)}
        every = tuple(dict.fromkeys(chain(*kinds.values())))
        kinds = {"Campaigns, maps, keys and tables": every} | kinds
        if path := ask_to_open(self._window, "Open", kinds, self._documents.folder):
            self.take([path])

    def take(self, paths: Sequence[Path]) -> None:
        """Open a map, or add a key or tables to the open one. Only tables come several at once."""
        kinds = ("calendars", "definitions", "hexkey", "tables")
        if not loaded(self._window, *(f"hexdesk.formats.{kind}" for kind in kinds)):
            return
        from hexdesk.formats.calendars import holds_calendar
        from hexdesk.formats.definitions import SUFFIXES as GAME_SUFFIXES
        from hexdesk.formats.hexkey import KeyUse, key_use
        from hexdesk.formats.tables import holds_tables

        path = paths[0]
        if path.is_dir():
            self.take_folder(path)
            return
        if path.suffix.lower() != SUFFIX and holds_calendar(path):
            self._add(path, "a calendar", partial(self.import_calendar, path))
            return
        if path.suffix.lower() in GAME_SUFFIXES:
            self._add(path, "a game", partial(self._import_game, path))
            return
        key = key_use(path, self._session.world)
        if key is KeyUse.MERGE_OR_OPEN and self._session.name:
            question = f"{path.name} is a hex key with terrain.", "It can be a map of its own."
            ways = _NEW_MAP, _MERGE
            if not (
                answer := choose(self._window, *question, *ways, icon=QMessageBox.Icon.Question)
            ):
                return
            key = KeyUse.MERGE_OR_OPEN if answer == _NEW_MAP else KeyUse.MERGE
        if key is KeyUse.MERGE:
            self._add(path, "a hex key", partial(self.merge_key, path))
        elif not key and holds_tables(path):
            self._add(path, "random tables", partial(self.import_tables, paths))
        elif path.suffix.lower() in picture_suffixes():
            self._take_picture(path)
        else:
            self._documents.open(path)

    def _import_game(self, path: Path) -> None:
        from hexdesk.ui.games.files import import_game

        import_game(self._window, self._session.campaign, self._banner, path)

    def take_folder(self, root: Path) -> None:
        if not loaded(self._window, "hexdesk.ui.vault.preview"):
            return
        from hexdesk.ui.vault.preview import read_vault

        answer: str | None = _NEW_MAP
        if self._session.name:
            question = f"{root.name} is a folder of notes.", "It can be a map of its own."
            answer = choose(self._window, *question, _MERGE, _NEW_MAP, QMessageBox.Icon.Question)
        if answer == _NEW_MAP:
            self._documents.open_folder(root)
        elif answer:
            self.adding.emit()
            read_vault(self._window, self._session.campaign, root, self._banner)

    def _take_picture(self, path: Path) -> None:
        answer = _NEW_MAP
        if site := self._session.name and self._session.site:
            question = f"Is {path.name} a plan of {site_title(site)}?", _WHAT_A_PLAN_IS
            answer = choose(self._window, *question, _PLAN, _NEW_MAP, QMessageBox.Icon.Question)
        if answer == _PLAN:
            self.adding.emit()
            self.plan_wanted.emit(path)
        elif answer:
            self._documents.from_picture(path)

    def _add(self, path: Path, what: str, add: Callable[[], None]) -> None:
        if self._session.name:
            self.adding.emit()
            add()
        else:
            advice = "Open or make the map that it is for, then bring this file in again."
            show_problem(self._window, f"{path.name} holds {what}, not a map.", advice)

    def merge_key(self, path: Path | None = None) -> None:
        if not loaded(self._window, "hexdesk.ui.importing.key_import"):
            return
        from hexdesk.ui.importing.key_import import import_key

        if self._session.on_plan:
            self._banner.tell(
                "A plan has no hexes for a key to name. Add pins, and write in those."
            )
            return
        import_key(self._window, self._session.campaign, path, self._banner.tell)

    def import_tables(self, paths: Sequence[Path] = ()) -> None:
        if not loaded(self._window, "hexdesk.ui.tables.importing"):
            return
        from hexdesk.ui.tables.importing import import_tables

        import_tables(self._window, self._session.campaign, paths, self._banner.tell)

    def import_calendar(self, path: Path | None = None) -> None:
        if not loaded(self._window, "hexdesk.ui.time.importing"):
            return
        from hexdesk.ui.time.importing import import_calendar

        import_calendar(self._window, self._session.campaign, path, self._banner)

    def report(self, path: Path, opened: Opened) -> None:
        """Of a file whose map is now in view, as a campaign of its own or added to another."""
        world = opened.campaign.world
        painted = len(world.terrain_counts())
        counts = {"terrain": painted, "site": len(world.sites), "path": len(world.paths)}
        things = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
        size = f"{world.grid.columns:,} × {world.grid.rows:,} hexes"
        remarks = " Some things were left out or guessed." if opened.skipped else ""
        self._banner.tell(
            f"{path.name} is imported: {', '.join(filter(None, (size, things)))}.{remarks}",
            opened.skipped,
            ("Review terrains", lambda: self._drawer.pull_out(self.review)),
        )
        if len(opened.readings) > 1:
            if opened.campaign is self._session.campaign:
                self.review.offer(opened.readings, lambda name: self._documents.open(path, name))
            self.review.presumed.offer(opened.presumed)
            self._drawer.pull_out(self.review)
