"""The welcome screen: the samples, ways to begin a map, and recent files."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStackedWidget, QWidget

from hexdesk.base.files import reachable
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.storage.reading import load_campaign
from hexdesk.ui import theme
from hexdesk.ui.files.documents import SAMPLES, Documents, Sample
from hexdesk.ui.widgets.basics import (
    button,
    clear,
    column,
    heading,
    label,
    literal,
    panel,
    row,
    scrolling,
)
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.world import World

# The commands that work while it shows. All others would act on a campaign that nobody can see.
UNCOVERED = frozenset(
    {"welcome", "new", "generate", "from_picture", "open", "quit"}
    | {"backups", "recover", "about", "manual", "palette", "shortcuts", "settings"}
    | {"system_theme", "light_theme", "dark_theme", "players", "curtain", "freeze"}
)
_LARGEST = QSize(1440, 700)
_SIDE_PX = 210
_FRAME_BUDGET_MS = 12


class _Preview(QWidget):
    def __init__(self, world: World) -> None:
        super().__init__()
        # The GM may go on to play the sample with the players watching.
        scene = Scene(world, numbers=False, hidden=frozenset({"gm_only"}))
        self._renderer = MapRenderer(scene)
        self._more_detail = deferred(self, 0, self.update)
        self.setMinimumSize(200, 150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, paper = self._renderer.scene, theme.current().base
        if scene.desk != paper:
            self._renderer.set_scene(replace(scene, desk=paper))
        camera = Camera(0, 0, 1, self.width(), self.height(), self.devicePixelRatioF())
        camera = camera.fitted(scene.world.grid.box(), margin_px=6)
        self._renderer.set_frame(camera)
        with QPainter(self) as painter:
            if not self._renderer.paint(painter, camera, _FRAME_BUDGET_MS):
                self._more_detail.start()


class SampleCard(QPushButton):
    def __init__(self, sample: Sample) -> None:
        super().__init__()
        campaign = load_campaign(sample.path)
        world, now = campaign.world, campaign.now
        left, top, right, bottom = world.grid.box()
        self.aspect = (right - left) / (bottom - top)
        self.setProperty("role", "card")
        self.setAccessibleName(world.settings.title)
        self.setAccessibleDescription(sample.blurb)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        size = f"{world.grid.columns} × {world.grid.rows} hexes · {len(world.sites)} sites"
        game = label(now.game.title if now else "", "badge")
        game.setFixedHeight(22)
        blurb = label(sample.blurb, wrap=True)
        blurb.setMinimumHeight(2 * blurb.fontMetrics().lineSpacing() + 4)
        blurb.setAlignment(Qt.AlignmentFlag.AlignTop)
        words = column(
            row(label(world.settings.title, "display"), None, game),
            blurb,
            row(label(size, "muted"), None, label("Play this sample →", "call")),
            margin=8,
        )
        layout = column(_Preview(world), words, margin=8, spacing=2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setMinimumSize(260, 330)


class Welcome(QWidget):
    left = Signal()

    def __init__(self, documents: Documents, choose_file: Callable[[], None]) -> None:
        super().__init__()
        self.documents = documents
        self.cards = [SampleCard(sample) for sample in SAMPLES]
        cards = row(spacing=16)
        for card, sample in zip(self.cards, SAMPLES, strict=True):
            cards.addWidget(card, round(100 * card.aspect))  # so that the maps are equally tall
            card.clicked.connect(partial(self._play, sample))
        self.back = button("", self.left.emit, "arrow-left", hint="Escape")
        self._recent = column(spacing=0)
        starts = column(
            _entry(button("New map…", documents.new, "file-plus")),
            _entry(button("Generate a map…", documents.generate, "sparkles")),
            _entry(button("Start from a picture…", documents.from_picture, "image")),
            _entry(button("Open or import…", choose_file, "folder-open")),
            spacing=0,
        )
        side = panel(column(heading("Your own map"), starts, self._recent, None, spacing=8))
        side.setFixedWidth(_SIDE_PX)
        samples = column(heading("Samples, ready to run"), cards, spacing=8)
        samples.setStretch(1, 1)
        tagline = label("Paint a hex map at home, then run the journey at the table.", "muted")
        top = row(column(label("hexdesk", "masthead"), tagline, spacing=0), None, self.back)
        layout = column(top, row(samples, side, spacing=28), spacing=16)
        layout.setStretch(1, 1)
        page = panel(layout)
        page.setMaximumSize(_LARGEST)
        across = row(None, page, None, spacing=0)
        across.setStretch(1, 1000)
        down = column(None, across, None, margin=28, spacing=0)
        down.setStretch(1, 1000)
        self.setLayout(column(scrolling(panel(down))))

    def _play(self, sample: Sample, _checked: bool = False) -> None:
        self.documents.open(sample.path)

    def refresh(self) -> None:
        name = self.documents.session.name
        self.back.setVisible(bool(name))
        self.back.setText(_fitted(self.back, f"Back to {name}"))
        clear(self._recent)
        if recent := [path for path in self.documents.recent if reachable(path)]:
            title = heading("Recent")
            title.setContentsMargins(0, 10, 0, 8)
            self._recent.addWidget(title)
        for path in recent:
            self._recent.addWidget(self._recent_entry(path))
        (self.back if name else self.cards[0]).setFocus()

    def _recent_entry(self, path: Path) -> QPushButton:
        made = _entry(button("", partial(self.documents.open, path), "map", hint=str(path)))
        made.setText(_fitted(made, path.stem))
        return made

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(focused, QPushButton):
                focused.click()
        elif event.key() == Qt.Key.Key_Escape and self.back.isVisible():
            self.left.emit()


def _entry(made: QPushButton) -> QPushButton:
    made.setProperty("role", "entry")
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


def _fitted(made: QPushButton, words: str) -> str:
    return literal(made.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, _SIDE_PX - 50))


class Cover(QStackedWidget):
    """The workspace, or the welcome screen, which is built when it is first wanted."""

    turned = Signal()

    def __init__(
        self, workspace: QWidget, documents: Documents, choose_file: Callable[[], None]
    ) -> None:
        super().__init__()
        self.documents, self._choose_file = documents, choose_file
        self.welcome: Welcome | None = None
        self.addWidget(workspace)
        self.currentChanged.connect(self.turned)
        documents.welcome_wanted.connect(self.show_welcome)
        documents.session.replaced.connect(self.lift)

    @property
    def covering(self) -> bool:
        return self.currentIndex() > 0

    def show_welcome(self) -> None:
        if self.welcome is None:
            self.welcome = Welcome(self.documents, self._choose_file)
            self.welcome.left.connect(self.lift)
            self.addWidget(self.welcome)
        self.setCurrentWidget(self.welcome)
        self.welcome.refresh()

    def lift(self) -> None:
        self.setCurrentIndex(0)
