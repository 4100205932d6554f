"""The form in which a GM changes a defined game, or makes one of their own."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QColor, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QListWidget, QMessageBox, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.definitions import check_removable, remove_definition, revise_definition
from hexdesk.rules.defined.game import DefinedGame
from hexdesk.rules.defined.library import shipped_game
from hexdesk.rules.defined.model import Definition
from hexdesk.rules.engine import GAMES, all_games, shipped_ids
from hexdesk.rules.tables import all_tables
from hexdesk.rules.words import counted, sentence
from hexdesk.ui import theme
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import accept_as_copy, dropped_files
from hexdesk.ui.games import files
from hexdesk.ui.games.draft import Draft, DraftState, free_name, plain_words
from hexdesk.ui.games.page import RulePage
from hexdesk.ui.games.week import WeekTrial
from hexdesk.ui.games.wording.chapters import CHAPTERS, chapter_of
from hexdesk.ui.safety.prompts import choose
from hexdesk.ui.widgets.basics import button, column, icon_button, panel, row
from hexdesk.ui.widgets.fields import Choice
from hexdesk.world.changes import Edit
from hexdesk.world.tables import Role

_LONGEST_ID = 26  # which leaves room for a number
_LONGEST_TITLE = 60  # of a copy, at first
_MADE = "made "  # before the key of a game that has yet to get its id from its title


def _names_in(campaign: Campaign) -> dict[str, list[str]]:
    world = campaign.world
    return {
        "terrain": sorted(terrain.name for terrain in world.terrains.values()),
        "region": sorted(at.name for at in world.regions.values() if at.kind == "region"),
        "way": [way.name for way in campaign.ways],
        "tables": [*get_args(Role), *sorted(table.name for table in all_tables(world).values())],
    }


class GameEditor(FormDialog):
    """Holds a draft of each game that is looked at. OK saves them all, as one step."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Rules of the game")
        self._campaign = campaign
        games = all_games(campaign.definitions).values()
        self._saved = {at.id: at.definition for at in games if isinstance(at, DefinedGame)}
        self._drafts: dict[str, Draft] = {}
        self._titles = {key: definition.title for key, definition in self._saved.items()}
        self.game = Choice(self._titles)
        self.game.setAccessibleName("Game")
        self.game.put(campaign.play.journey and campaign.play.journey.game)
        self.chapters = QListWidget()
        self.chapters.setAccessibleName("Chapter")
        self.chapters.setSpacing(2)
        self.chapters.addItems([chapter.title for chapter in CHAPTERS])
        self.page, self.week = RulePage(self.draft, _names_in(campaign)), WeekTrial(campaign)
        self._undo = icon_button("undo-2", "Undo", lambda: self._step(self.draft.undo))
        self._redo = icon_button("redo-2", "Redo", lambda: self._step(self.draft.redo))
        self._remove = button("", self._remove_game)
        self._mistakes = button("", self._go_to_mistake, hint="Go to the first")
        self._mistakes.setProperty("role", "status")
        self._mistakes.setProperty("alert", True)
        self.game.edited.connect(self._turn)
        self.chapters.currentRowChanged.connect(self._turn)
        self.page.edited.connect(self._review)
        self.page.turned.connect(
            lambda: self.chapters.setCurrentRow(CHAPTERS.index(self.page.chapter))
        )
        self.chapters.setCurrentRow(0)
        # An evening's writing is too much to lose to one click.
        self.buttons.rejected.disconnect()
        self.buttons.rejected.connect(self._cancel)
        self.setAcceptDrops(True)
        self.resize(1100, 660)
        side = panel(column(self.chapters, self.week, spacing=8))
        side.setFixedWidth(210)
        self.game.setFixedWidth(210)
        copy = button("New game from this", self._copy, "copy", hint="Leaves this one as it is")
        bring = button(
            "Import…", lambda: self.take(files.ask_for_game(self)), hint="From a game’s file"
        )
        send = button("Export…", self._export, hint="As one file of plain text")
        top = row(
            self.game, copy, self._remove, None, self._undo, self._redo, bring, send, spacing=10
        )
        self.present(column(top, row(side, self.page, spacing=10), spacing=10), self._mistakes)
        self._review()

    @property
    def draft(self) -> Draft:
        if (key := self.game.get()) not in self._drafts:
            self._drafts[key] = Draft(self._saved[key], self._saved[key])
        return self._drafts[key]

    def _turn(self) -> None:
        self.page.show_chapter(self.draft, CHAPTERS[self.chapters.currentRow()])
        if self.isVisible():
            self._review()

    def _review(self) -> None:
        """Bring all that is around the page up to date."""
        draft, key = self.draft, self.game.get()
        self._titles[key] = draft.title
        self.game.setItemText(self.game.currentIndex(), draft.title)
        wrong = Counter(chapter_of(mistake.path) for mistake in draft.now.mistakes)
        colours = theme.current()
        for at, chapter in enumerate(CHAPTERS):
            item, count = self.chapters.item(at), wrong[chapter]
            item.setText(chapter.title + f" · {counted(count, 'mistake')}" * bool(count))
            item.setForeground(QColor(colours.warning if count else colours.text))
        self._mistakes.setText(counted(wrong.total(), "mistake"))
        self._mistakes.setVisible(bool(wrong))
        self._undo.setEnabled(bool(draft.past))
        self._redo.setEnabled(bool(draft.future))
        shipped = key in shipped_ids()
        self._remove.setText("Reset" if shipped else "Delete")
        self._remove.setEnabled(not shipped or draft.now.definition != shipped_game(key).definition)
        self.complaint.clear()
        self.week.follow(draft.now.definition)

    def _step(self, step: Callable[[], object]) -> None:
        before = self.draft.now
        step()
        changed = (key for key, value in self.draft.now.data.items() if value != before.data[key])
        chapters = [chapter_of((key,)) for key in changed]
        if chapters and self.page.chapter not in chapters:
            self.page.show_chapter(self.draft, chapters[0])
        self.page.refresh()
        self._review()

    def _show(self, key: str) -> None:
        self.game.offer(self._titles)
        self.game.put(key)
        self._turn()

    def _copy(self) -> None:
        if definition := self._sound():
            title = free_name(f"My {definition.title}"[:_LONGEST_TITLE], self._titles.values())
            key = free_name(_MADE, self._titles)
            self._drafts[key] = Draft(definition.but(title=title), None)
            self._titles[key] = title
            self._show(key)
            self.page.go_to(("title",))

    def _remove_game(self) -> None:
        """A shipped one goes back to how it came."""
        if (key := self.game.get()) in shipped_ids():
            self._step(partial(self.draft.become, DraftState.of(shipped_game(key).definition)))
            return
        try:
            check_removable(self._campaign, key)
        except Refusal as refusal:
            self.complaint.setText(sentence(f"{self.draft.title} is in use: {refusal}"))
            return
        question = f"Delete {self.draft.title}?", "It will no longer be offered in this campaign."
        if choose(self, *question, risky="Delete", icon=QMessageBox.Icon.Question):
            del self._titles[key], self._drafts[key]
            self._show("")

    def take(self, file: Path | None) -> None:
        """It replaces the draft of the game with its id, and Undo brings that back."""
        if not (read := file and files.read_game(self, self._campaign, file)):
            return
        definition, remarks = read
        if (key := definition.id) in self._titles:
            self._show(key)
            self._step(partial(self.draft.become, DraftState.of(definition)))
        else:
            self._drafts[key], self._titles[key] = Draft(definition, None), definition.title
            self._show(key)
        self.complaint.setText(" ".join(remarks))

    def _export(self) -> None:
        if self._sound():
            definition = self._definitions()[self.game.get()]
            self.complaint.setText(files.export_game(self, self._campaign, definition))

    def _sound(self) -> Definition | None:
        if not (definition := self.draft.now.definition):
            self._go_to_mistake()
            self.complaint.setText("Mend this first.")
        return definition

    def _go_to_mistake(self) -> None:
        self.page.go_to(self.draft.now.mistakes[0].path)

    def _definitions(self) -> dict[str, Definition]:
        """Of the drafts that have no mistakes."""
        made, taken = {}, {*GAMES, *self._saved, *self._titles}
        for key, draft in self._drafts.items():
            if definition := draft.now.definition:
                name = key
                if key.startswith(_MADE):
                    wanted = "-".join(plain_words(draft.title))[:_LONGEST_ID].strip("-")
                    taken.add(name := free_name(wanted or "game", taken, "-"))
                made[key] = definition.but(id=name)
        return made

    def holds_changes(self) -> bool:
        deleted = self._saved.keys() - self._titles.keys()
        return bool(deleted) or any(draft.changed for draft in self._drafts.values())

    def apply(self) -> None:
        for key, draft in self._drafts.items():
            if mistakes := draft.now.mistakes:
                self._show(key)
                self._go_to_mistake()
                raise Refusal(f"This cannot be played yet: {mistakes[0].cause}")
        self.week.stop()
        self._campaign.edit("change the rules", self._edits())

    def _edits(self) -> Iterator[Edit]:
        for key in self._saved.keys() - self._titles.keys():
            yield remove_definition(self._campaign, key)
        for key, definition in self._definitions().items():
            if (draft := self._drafts[key]).changed:
                yield from revise_definition(self._campaign, definition, draft.now.renames)

    def _cancel(self) -> None:
        (self._ask_about_changes if self.holds_changes() else self.reject)()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Also when the program is asked to quit."""
        event.setAccepted(not self.holds_changes())
        self._cancel()

    def done(self, result: int) -> None:
        self.week.stop()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self._undo.click()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self._redo.click()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        QTimer.singleShot(0, self, partial(self.take, next(iter(dropped_files(event)), None)))
