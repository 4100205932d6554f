"""A picture of a map in a form, and the forms that make a map while the GM watches."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Generic, TypeVar

from pydantic.fields import FieldInfo
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFormLayout, QLayout, QSlider, QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import Refusal
from hexdesk.grid.grid import Box
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.rules.words import sentence
from hexdesk.ui import theme
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.widgets.basics import button, column, label, panel, row, tip
from hexdesk.ui.widgets.fields import Number
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.generator.pipeline import Checkpoint
from hexdesk.world.generator.recipe import MAX_SEED
from hexdesk.world.world import World

T = TypeVar("T")
# Runs on another thread. Returns the map to show, and what OK needs.
Job = Callable[[Checkpoint], tuple[World, T]]

_PAUSE_MS = 40
_POLL_MS = 15
_FRAME_BUDGET_MS = 12
_NOTCHES = 20
_SHORT_SEEDS = 100_000  # easy to note down


class MapPreview(QWidget):
    """A part of any map, fitted into the widget. `overlay` draws on top of it."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(420, 300)
        self.setAccessibleName("Preview")
        self.renderer: MapRenderer | None = None
        self.overlay: Callable[[Overlay], None] | None = None
        self.budget_ms = _FRAME_BUDGET_MS
        self._box = Box(0, 0, 1, 1)
        self._more_detail = deferred(self, 0, self.update)

    def present(self, world: World, box: Box, hidden: frozenset[str] = frozenset()) -> None:
        scene = Scene(world, numbers=False, desk=theme.current().desk, hidden=hidden)
        self.present_scene(scene, box)

    def present_scene(self, scene: Scene, box: Box) -> None:
        self.renderer, self._box = MapRenderer(scene), box
        self.update()

    def camera(self) -> Camera:
        camera = Camera(0, 0, 1, self.width(), self.height(), self.devicePixelRatioF())
        return camera.fitted(self._box, 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.renderer is None:
                painter.fillRect(self.rect(), QColor(theme.current().desk))
                return
            camera = self.camera()
            self.renderer.set_frame(camera)
            if not self.renderer.paint(painter, camera, self.budget_ms):
                self._more_detail.start()
            if self.overlay:
                self.overlay(Overlay(painter, camera, self.renderer.scene.world.grid))


class PreviewDialog(FormDialog, Generic[T]):
    """Each change abandons the map in the making and starts another, off the GUI thread."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self.preview = MapPreview()
        self.caption = label(role="muted")
        self._worker = ThreadPoolExecutor(1)
        self._abandoned = Event()
        self._making: Future[tuple[World, T]] | None = None
        self._pause = deferred(self, _PAUSE_MS, self._start)
        self._poll = deferred(self, _POLL_MS, self._collect)

    def _job(self) -> Job[T]:
        raise NotImplementedError

    def _show(self, world: World) -> None:
        raise NotImplementedError

    def _take(self, result: T) -> None:
        raise NotImplementedError

    def _present(
        self, controls: QFormLayout, note: str, below: QWidget | None = None, *beside: QWidget
    ) -> None:
        """`below` fills the room under the controls; the others stand beyond the map."""
        controls.setVerticalSpacing(10)
        side = panel(column(controls, label(note, "muted", wrap=True), below, spacing=14))
        side.setFixedWidth(330)
        picture = column(self.preview, self.caption)
        picture.setStretch(0, 1)
        self.resize(1240 if beside else 1120, 640)
        self.present(row(side, picture, *beside, spacing=14))
        self._changed()

    @property
    def busy(self) -> bool:
        """Is the preview behind the controls?"""
        return self._pause.isActive() or self._poll.isActive()

    def _changed(self) -> None:
        self._abandon()
        self.complaint.clear()
        self.caption.setText("Generating…")
        self._pause.start()

    def _abandon(self) -> None:
        self._pause.stop()
        self._poll.stop()
        self._abandoned.set()
        if self._making:
            self._making.cancel()
        self._making = None

    def _start(self) -> Future[tuple[World, T]]:
        self._abandon()
        self._abandoned = abandoned = Event()

        def checkpoint() -> None:
            if abandoned.is_set():
                raise Cancelled

        self._making = self._worker.submit(self._job(), checkpoint)
        self._poll.start()
        return self._making

    def _collect(self) -> None:
        if self._making and self._making.done():
            self.caption.clear()
            try:
                self._show(self._making.result()[0])
            except Refusal as refusal:
                self.complaint.setText(sentence(str(refusal)))
        else:
            self._poll.start()

    def apply(self) -> None:
        making = self._making or self._start()
        self._take(in_background(self, "Generating…", making.result)[1])

    def done(self, result: int) -> None:
        self._abandon()
        self._worker.shutdown(wait=False)
        super().done(result)


class SeededDialog(PreviewDialog[T]):
    """With a seed, a button for another, and sliders."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self.seed = Number(0, MAX_SEED, secrets.randbelow(_SHORT_SEEDS))
        self.seed.setAccessibleName("Seed")
        self.seed.edited.connect(self._changed)
        self.another = button("Another", self._reseed, "dices", hint="Try a new seed")

    def _seed_row(self) -> QLayout:
        seed = row(self.seed, self.another)
        seed.setStretch(0, 1)
        return seed

    def _slider(self, field: FieldInfo) -> QSlider:
        """For a share from 0 to 1."""
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(0, _NOTCHES)
        slider.setPageStep(_NOTCHES // 4)
        slider.setValue(round(field.default * _NOTCHES))
        slider.setToolTip(tip(field.description or ""))
        slider.valueChanged.connect(self._changed)
        return slider

    def _reseed(self) -> None:
        step = 1 + secrets.randbelow(_SHORT_SEEDS - 1)
        self.seed.setValue((self.seed.get() + step) % _SHORT_SEEDS)


def drawable_copy(world: World) -> World:
    return World(
        world.grid,
        world.terrains,
        layers={layer: cells.copy() for layer, cells in world.layers.items()},
        sites=world.sites,
        paths=world.paths,
        labels=world.labels,
        stamps=world.stamps,
        groups=world.groups,
        regions=world.regions,
        settings=world.settings,
        pictures=world.pictures,
    )
