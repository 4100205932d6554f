"""New, open and save. A failure names its cause and leaves the campaign alone."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from hexdesk.base.bundled import SAMPLE_MAPS
from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import FileProblem
from hexdesk.base.files import reachable
from hexdesk.base.memory import give_back, lasting
from hexdesk.base.sources import record_sources, recording_sources
from hexdesk.campaign.campaign import Campaign
from hexdesk.render.backdrop.picture import prepare_pictures
from hexdesk.storage.backups import back_up
from hexdesk.storage.format.schema import SUFFIX
from hexdesk.storage.places import composed, data_folder
from hexdesk.storage.reading import Opened, open_file
from hexdesk.storage.stamps import stamp_of
from hexdesk.ui.forms.files import ask_to_save, reporting
from hexdesk.ui.forms.long_work import changing, in_background, progress
from hexdesk.ui.forms.messages import message_box
from hexdesk.ui.map_setup.new_map import NewMapDialog
from hexdesk.ui.safety.autosaver import Autosaver
from hexdesk.ui.safety.campaign_file import CampaignFile, ChangedOutside, describe_problem
from hexdesk.ui.safety.prompts import choose
from hexdesk.ui.safety.restorer import Restorer
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.banner import Banner
from hexdesk.world.world import World

if TYPE_CHECKING:
    from hexdesk.formats.hexing import Hexing


class Sample(NamedTuple):
    path: Path
    blurb: str


SAMPLE = SAMPLE_MAPS / "saltmarch.hexdesk"
SAMPLES = (
    Sample(
        SAMPLE,
        "A cold coast where the sea has come for its rent, and a drowned crew for its wages.",
    ),
    Sample(
        SAMPLE_MAPS / "kettle-country.hexdesk",
        "High desert, canyons and oases, where a young raincloud has lost its herd.",
    ),
)
_RECENT = "files/recent"
_MOST_RECENT = 8
_ELSEWHERE = "Save elsewhere…"


class _Read(NamedTuple):
    opened: Opened
    own: bool  # Save must overwrite neither another program's file, nor a sample or a backup
    stamp: str | None


def _read(path: Path, reading: str | None, hexing: "Hexing | None") -> _Read:
    stamp = stamp_of(path)  # first, so that a change during the reading is noticed at the save
    with lasting():
        opened = open_file(path, reading, hexing)
    prepare_pictures(opened.campaign.world)
    kept = path.parent == SAMPLE_MAPS or path.is_relative_to(data_folder("backups"))
    if own := not (opened.imported or kept):
        with suppress(FileProblem):  # the next save tries again, and says so
            back_up(path)
    return _Read(opened, own, stamp)


class Documents(QObject):
    """Puts campaigns into the session and saves them, asking before any work is lost."""

    imported = Signal(object, object)  # another program's file: its Path, and the Opened
    saved = Signal()
    welcome_wanted = Signal()

    def __init__(
        self, window: QWidget, session: Session, settings: QSettings, banner: Banner
    ) -> None:
        super().__init__(window)
        self.window, self.session, self.settings = window, session, settings
        self._banner = banner
        self._file = CampaignFile(self._backup_failed)
        self.autosaver = Autosaver(session, self._file)
        self.restorer = Restorer(window, session, self.autosaver, self.may_close, self.take_up)
        self.restorer.told.connect(banner.tell)
        self.autosaver.failed.connect(self._autosave_failed)
        session.replaced.connect(lambda: record_sources(session.campaign.sources))

    @property
    def recent(self) -> list[Path]:
        return [Path(at) for at in str(self.settings.value(_RECENT, "")).splitlines()]

    def _remember(self, path: Path) -> None:
        others = (other for other in self.recent if composed(other) != composed(path))
        recent = [path, *others][:_MOST_RECENT]
        self.settings.setValue(_RECENT, "\n".join(map(str, recent)))

    def may_close(self) -> bool:
        """Ask about unsaved work. False means that the GM wants to stay."""
        if not self.session.campaign.modified:
            return True
        choice, headline = QMessageBox.StandardButton, f"Save your changes to {self.session.name}?"
        box = message_box(
            self.window, headline, "Otherwise they are lost.", QMessageBox.Icon.Question
        )
        box.setStandardButtons(choice.Save | choice.Discard | choice.Cancel)
        box.setDefaultButton(choice.Save)
        answer = box.exec()
        box.deleteLater()
        if answer == choice.Discard:
            self.autosaver.allow_discard()
        return self.save() if answer == choice.Save else answer == choice.Discard

    def close(self) -> None:
        """After `may_close`. Unsaved work that the GM has not discarded stays recoverable."""
        self.autosaver.close()
        self._file.claim(None)

    def new(self) -> None:
        if self.may_close():
            NewMapDialog(self.window, partial(self._begin, blank=True))

    def generate(self) -> None:
        from hexdesk.campaign.stocking.stock import new_campaign
        from hexdesk.ui.map_setup.generate import GenerateDialog

        if self.may_close():
            GenerateDialog(self.window, lambda made: self._take_new(new_campaign(made)))

    def from_picture(self, path: Path | None = None) -> None:
        from hexdesk.ui.map_setup.backdrop import map_from_picture

        if self.may_close():
            map_from_picture(self.window, self._begin, path)

    def _begin(self, world: World, sources: Iterable[Path] = (), *, blank: bool = False) -> None:
        campaign = Campaign(world)
        campaign.sources.update(sources)
        self._take_new(campaign, blank=blank)

    def _take_new(self, campaign: Campaign, *, blank: bool = False) -> None:
        if not blank:
            campaign.history.mark_never_saved()
        self.take_up(campaign, campaign.world.settings.title or "Untitled")

    def take_up(
        self, campaign: Campaign, name: str, path: Path | None = None, stamp: str | None = None
    ) -> None:
        """Make it the open campaign. `stamp` is of the file as the campaign last knew it."""
        alone = self._file.claim(path, stamp)
        self.session.replace(campaign, path, name)
        give_back()  # reading a file takes twice the memory that its campaign does
        if path:
            campaign.sources.add(path)
            self._remember(path)
        if not alone:
            self._banner.tell(
                f"{name} is also open in another hexdesk window. Until that one is closed, you "
                "can save it here only under another name.",
                [],
                (_ELSEWHERE, self._save_beside),
            )

    def open_at_start(self, path: Path | None) -> None:
        """The file asked for, or else the last campaign, or else the welcome screen."""
        # After a crash the GM chooses, in case the last campaign was what caused it.
        last = [] if self.restorer.look_for_crash() else self.recent[:1]
        if path:
            if not self.open(path):
                self.open(SAMPLE)
        elif not any(self.open(file) for file in last if reachable(file)):
            self.welcome_wanted.emit()
        self.restorer.offer_soon()

    def open(self, path: Path, reading: str | None = None, hexing: "Hexing | None" = None) -> bool:
        """The file is read first, so a bad one never costs the GM a question or their work."""
        path = path.absolute()
        with reporting(self.window, f"{path.name} could not be opened."):
            try:
                read = in_background(
                    self.window, f"Opening {path.name}…", lambda: _read(path, reading, hexing)
                )
            except FileProblem as problem:
                return self.restorer.offer_backup(path, problem)
            if (hexless := read.opened.hexless) and not hexing:
                from hexdesk.ui.map_setup.hexing_form import HexingDialog

                whole = read.opened.campaign.world
                HexingDialog(self.window, whole, hexless, partial(self.open, path, reading))
                return False
            if not self.may_close():
                return False
            if stamp_of(path) != read.stamp:  # it has just been saved over
                read = _read(path, reading, hexing)
            self._adopt(read, path)
            return True
        return False

    def open_folder(self, root: Path) -> None:
        """A folder of notes, as a new campaign."""
        from hexdesk.pictures.files import read_picture
        from hexdesk.storage.vault.opening import open_vault

        with reporting(self.window, f"{root.name} could not be opened."):
            with progress(self.window, f"Opening {root.name}…") as report, recording_sources(set()):
                opened = open_vault(root, read_picture, report)
            prepare_pictures(opened.campaign.world)
            if self.may_close():
                self._adopt(_Read(opened, False, None), root)

    def _adopt(self, read: _Read, path: Path) -> None:
        campaign = read.opened.campaign
        if read.own:
            self.take_up(campaign, path.stem, path, read.stamp)
        else:
            self.take_up(campaign, campaign.world.settings.title or path.stem)
        if read.opened.imported:
            self.imported.emit(path, read.opened)

    def save(self) -> bool:
        return self.save_to(self.session.path) if self.session.path else self.save_as()

    def save_as(self) -> bool:
        return self._save_named(self.session.name)

    def _save_beside(self) -> bool:
        return self._save_named(f"{self.session.name} (my version)")

    def _save_named(self, name: str) -> bool:
        path = ask_to_save(self.window, "Save", "hexdesk campaign", name + SUFFIX, self.folder)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path, *, replace_changed: bool = False) -> bool:
        try:
            with changing(self.window, f"Saving {path.name}…"):
                self._file.save(self.session.campaign, path, replace_changed=replace_changed)
        except Cancelled:
            return False
        except ChangedOutside:
            return self._settle_conflict(path)
        except FileProblem as problem:
            headline = f"{path.name} could not be saved."
            detail = (
                f"{describe_problem(problem)} Your work is still open, and no file has changed."
            )
            return bool(choose(self.window, headline, detail, _ELSEWHERE)) and self.save_as()
        self.session.campaign.history.mark_saved()
        self.session.path, self.session.name = path, path.stem
        self._remember(path)
        self.autosaver.flush()  # or a crash just now would offer older work than the file holds
        self.saved.emit()
        return True

    def _settle_conflict(self, path: Path) -> bool:
        answer = choose(
            self.window,
            f"{path.name} has changed since you opened or last saved it.",
            "A sync service or another hexdesk may have written to it. Save elsewhere to keep "
            "both versions. If you replace it, the other version goes to the backups.",
            safe=_ELSEWHERE,
            risky="Replace it",
        )
        if answer == _ELSEWHERE:
            return self._save_beside()
        return bool(answer) and self.save_to(path, replace_changed=True)

    def _backup_failed(self, problem: FileProblem) -> None:
        self._banner.tell(
            f"The campaign is saved, but no backup could be kept. {describe_problem(problem)}",
            [str(problem)],
        )

    def _autosave_failed(self, problem: FileProblem) -> None:
        self._banner.tell(
            f"hexdesk cannot keep its recovery copy, so save often. {describe_problem(problem)}",
            [str(problem)],
        )

    @property
    def folder(self) -> Path | None:
        return next((path.parent for path in self.recent if reachable(path.parent)), None)
