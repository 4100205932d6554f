"""The sliders that give each terrain of a mix its share."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QSlider, QWidget

from hexdesk.ui.widgets.basics import clear, column, label, row, tip

_USUAL, _MOST = 10, 20


class Shares(QWidget):
    """Shows nothing for a single terrain. A terrain keeps its share from one mix to the next."""

    def __init__(self) -> None:
        super().__init__()
        self._shares: dict[int, int] = {}
        self.sliders: dict[int, QSlider] = {}
        self.percents: dict[int, QLabel] = {}
        self._rows = column(spacing=2)
        self.setLayout(self._rows)

    def of(self, terrain_id: int) -> int:
        return self._shares.get(terrain_id, _USUAL)

    def offer(self, entries: Mapping[int, tuple[QIcon, str]]) -> None:
        clear(self._rows)
        self.sliders, self.percents = {}, {}
        if len(entries) > 1:
            for key, (icon, name) in entries.items():
                self._add_row(key, icon, name)
            self._show_percents()
        self.setVisible(bool(self.sliders))

    def _add_row(self, key: int, icon: QIcon, name: str) -> None:
        swatch = label()
        swatch.setPixmap(icon.pixmap(22, 22))
        slider = self.sliders[key] = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(1, _MOST)
        slider.setPageStep(2)
        slider.setValue(self.of(key))
        slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        slider.setAccessibleName(f"Share of {name}")
        slider.valueChanged.connect(partial(self._set, key))
        percent = self.percents[key] = label(role="muted")
        percent.setFixedWidth(32)
        percent.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for widget in (swatch, slider):
            widget.setToolTip(tip(name))
        self._rows.addLayout(row(swatch, slider, percent))

    def _set(self, key: int, share: int) -> None:
        self._shares[key] = share
        self._show_percents()

    def _show_percents(self) -> None:
        total = sum(map(self.of, self.percents))
        for key, percent in self.percents.items():
            percent.setText(f"{self.of(key) / total:.0%}")
