"""The one dialog behind every export."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal
from hexdesk.base.files import reachable
from hexdesk.export.catalogue import (
    KINDS,
    ExportKind,
    Request,
    scene_of,
    suggested_name,
    with_options,
)
from hexdesk.export.job import Version
from hexdesk.export.typeset.style import ICON_CREDIT
from hexdesk.render.scene import Scene
from hexdesk.rules.words import sentence
from hexdesk.storage.guard import spare
from hexdesk.ui.exporting.choices import Choices
from hexdesk.ui.exporting.landscape import LandscapePreview
from hexdesk.ui.exporting.parts import Part
from hexdesk.ui.exporting.preview import Preview, preview_of
from hexdesk.ui.exporting.preview_pane import Place, PreviewPane
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_to_save, reporting
from hexdesk.ui.forms.long_work import IdleTask, progress
from hexdesk.ui.session import Session
from hexdesk.ui.theme import set_icon
from hexdesk.ui.widgets.banner import Banner
from hexdesk.ui.widgets.basics import button, column, label, literal, panel, row

_PRINTABLE = ("page", "poster")
# Each one's name, what it holds, and its icon.
_VERSIONS = {
    Version.GM: ("GM's version", "everything, and the secrets", "eye"),
    Version.PLAYERS: ("Players' version", "only what they know", "users"),
    Version.PUBLIC: ("Public version", "the whole map, and no secrets", "map"),
}


class ExportDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        settings: QSettings,
        parts: dict[str, Part],
        banner: Banner,
        players: bool,
        *,
        printing: bool,
    ) -> None:
        """It opens on the kind that was last used, or for `printing` on one that can be printed."""
        super().__init__(parent, "Print" if printing else "Export")
        self._session, self._campaign = session, session.campaign
        self._settings, self._banner = settings, banner
        self._scenes: dict[Version, Scene] = {}
        self._wanted = Version.PLAYERS if players else Version.GM
        self._insists = False  # on the GM's version of the present kind, though it is for the table
        self._redraw = IdleTask(self, 80, self._draw_preview)
        self.finished.connect(self._redraw.abandon)
        self._landscape = LandscapePreview(self, 800)
        self._landscape.painted.connect(self._draw_preview)

        self.versions = {version: self._version_button(version) for version in Version}
        group = QButtonGroup(self)
        for one_of_them in self.versions.values():
            group.addButton(one_of_them)

        self.kinds = QListWidget()
        self.kinds.setAccessibleName("Kind of export")
        self.kinds.setFixedWidth(160)
        for one in KINDS.values():
            QListWidgetItem(one.title, self.kinds).setSizeHint(QSize(0, 32))
        self._title, self._purpose = label(role="title"), label(role="muted", wrap=True)
        self.choices = Choices(settings, self._campaign, parts)
        self.choices.edited.connect(self._follow_choices)
        self.remark = label(role="warning", wrap=True)
        middle = panel(
            column(self._title, self._purpose, self.choices, self.remark, None, spacing=8)
        )
        middle.setFixedWidth(270)

        self.pane, self.summary, self.text = PreviewPane(), label(role="muted"), QPlainTextEdit()
        self.text.setReadOnly(True)
        self.text.setAccessibleName("Preview as text")
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._copy = button(
            "Copy settings", lambda: self._copy_text(self.text.toPlainText()), "copy"
        )
        self.pane.placed.connect(self._place_ornament)
        self._drag_hint = label("Drag the title, legend, scale or compass.", "muted")
        right = column(self.pane, self.text, row(self.summary, None, self._drag_hint, self._copy))
        body = row(self.kinds, middle, right, spacing=14)

        hint = "The line that a published map must carry if it shows site icons"
        credit = button("Copy icon credit", lambda: self._copy_text(ICON_CREDIT), "copy", hint=hint)
        self._print = self.buttons.addButton("Print…", QDialogButtonBox.ButtonRole.ActionRole)
        self._print.clicked.connect(self._send_to_printer)
        self._export = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._export.setText("Export…")

        kind = str(settings.value("export/kind", ""))
        if printing and kind not in _PRINTABLE:
            kind = _PRINTABLE[0]
        self._printing = printing
        self.kinds.setCurrentRow(list(KINDS).index(kind) if kind in KINDS else 0)
        self.kinds.currentRowChanged.connect(self._follow_kind)
        self._follow_kind()  # first, or the form opens tall enough for every kind's choices
        self.resize(1060, 610)
        self.present(column(row(*self.versions.values()), body, spacing=12), credit)
        self.kinds.setFocus()
        # When several dialogs close at once, a window manager may give the keyboard to none.
        self.finished.connect(lambda: QTimer.singleShot(0, parent, parent.activateWindow))

    def _version_button(self, version: Version) -> QPushButton:
        def choose() -> None:
            self._insists = self._kind.for_the_table and version is Version.GM
            if not self._insists:
                self._wanted = version
            self._follow_choices()

        name, holds, icon = _VERSIONS[version]
        if version is Version.PLAYERS and len(self._campaign.parties) > 1:
            holds = f"the map of {self._campaign.party_names[self._campaign.audience][:24]}"
        made = button(literal(f"{name}: {holds}"), choose)
        set_icon(made, icon)
        made.setCheckable(True)
        made.setMinimumHeight(40)
        return made

    @property
    def _key(self) -> str:
        return list(KINDS)[self.kinds.currentRow()]

    @property
    def _kind(self) -> ExportKind:
        return KINDS[self._key]

    @property
    def _version(self) -> Version:
        if self._insists:
            return Version.GM
        unsafe = self._kind.for_the_table and self._wanted is Version.GM
        offered = self._wanted in self._kind.versions
        return self._wanted if offered and not unsafe else Version.PLAYERS

    def _follow_kind(self) -> None:
        kind, self._insists = self._kind, False
        self._title.setText(kind.title)
        self._purpose.setText(kind.purpose)
        for version, one in self.versions.items():
            one.setEnabled(version in kind.versions)
        self._print.setVisible(printable := self._key in _PRINTABLE)
        (self._print if printable and self._printing else self._export).setDefault(True)
        self.choices.offer(self._key, kind)
        self._follow_choices()

    def _follow_choices(self) -> None:
        self.versions[self._version].setChecked(True)
        options = self.choices.show_for(self._kind, self._version)
        out, frame = Path(self._file_name), self.choices.frame
        self._order = Request(self._campaign, out, options, self._version, frame=frame)
        self._redraw.restart()

    @property
    def _file_name(self) -> str:
        campaign, name = self._campaign, self._session.name
        if len(campaign.maps) > 1 and self._key != "campaign":
            name = campaign.map_name(campaign.map_id)
        return suggested_name(self._key, self.choices.suffix, name, self._version)

    @property
    def _scene(self) -> Scene:
        version = self._version
        if version not in self._scenes:
            self._scenes[version] = scene_of(self._campaign, version)
        return with_options(self._scenes[version], self._order.options)

    def _draw_preview(self) -> None:
        preview, complaint = Preview(), ""
        try:
            preview = preview_of(self._key, self._order, self._scene)
            if preview.vista:
                image = self._landscape.picture(preview.vista, self._order.options.view)
                preview = preview._replace(image=image)
        except Refusal as refusal:
            complaint = sentence(str(refusal))
        self.complaint.setText(complaint)
        self._export.setEnabled(not complaint)
        self._print.setEnabled(not complaint)
        self.pane.put(preview.image, preview.arrangement)
        self._drag_hint.setVisible(self.pane.arrangement is not None)
        self.pane.setVisible(bool(preview.image or not preview.text))
        self.summary.setText(preview.summary)
        self.remark.setText(preview.remark)
        self.remark.setVisible(bool(preview.remark))
        self.text.setPlainText(preview.text)
        self.text.setVisible(bool(preview.text))
        lines = self.text.blockCount() if preview.image else 1000
        self.text.setMaximumHeight(lines * (self.text.fontMetrics().height() + 1) + 14)
        self._copy.setVisible(bool(preview.image and preview.text))

    def _place_ornament(self, name: str, place: Place | None) -> None:
        world, field = self._campaign.world, self._order.places_field
        kept = getattr(world.settings, field)
        if place != getattr(kept, name):
            settings = world.settings.but(**{field: kept.but(**{name: place})})
            self._campaign.edit(f"place the {name}", [world.set_settings(settings)])
            self._redraw.restart()

    def _copy_text(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        self.complaint.setText("Copied.")

    def _send_to_printer(self) -> None:
        from hexdesk.ui.exporting.printing import print_map

        self.choices.remember(self._key)
        with reporting(self, "The map could not be printed."):
            if print_map(self, self._scene, self._order.placed_options):
                self.close()

    def apply(self) -> None:
        if self._redraw.pending:  # later, it would wipe out a complaint about the file
            self._redraw.abandon()
            try:
                with progress(self, "Drawing the preview…"):
                    self._draw_preview()
            except Cancelled:
                self._redraw.restart()
                raise
        kind, session = self._kind, self._session
        self.choices.remember(self._key)
        folder = Path(kept) if (kept := str(self._settings.value("export/folder", ""))) else None
        if not (folder and reachable(folder)):
            folder = session.path and session.path.parent
        name = f"{kind.formats[self.choices.suffix]} file"
        out = ask_to_save(self, "Export", name, self._file_name, folder)
        if out is None:
            raise Cancelled
        spare(out, self._campaign.sources)  # here even the GM's copy is no save
        remarks = self._write(replace(self._order, out=out))
        if self._key == "tabletop" and (frame := self._order.framing(self._scene).frame):
            edit = self._campaign.audience_play.set_frame(
                self._campaign.map_id, frame.but(exported=True)
            )
            self._campaign.edit("tabletop frame", [edit])
        self._settings.setValue("export/folder", str(out.parent))
        whose = {Version.GM: "the GM's secrets", Version.PLAYERS: "only what the players know"}
        holds = whose.get(self._version, "no secrets")
        self._banner.tell(f"{out.name} is written, with {holds}.", remarks)

    def _write(self, request: Request) -> list[str]:
        with progress(self, f"Writing {request.out.name}…") as report:
            return self._kind.write(replace(request, progress=report))
