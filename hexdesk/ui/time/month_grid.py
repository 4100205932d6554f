"""One month as a sheet of days, with its moons, events and parties."""

from collections import defaultdict
from math import ceil, cos, tau

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QWidget

from hexdesk.base.limits import MAX_DAY
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.calendar import sky
from hexdesk.rules.calendar.events import next_day
from hexdesk.ui import theme

_LEAST_CELL = 58, 62
_HEADER, _LINE, _MOON = 24, 15, 11
_COLUMNS_WITHOUT_WEEKS = 10
_MOST_MOONS = 3
_MOON_LIGHT, _MOON_DARK = "#f6ecc8", "#4b4d5c"
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class MonthGrid(QWidget):
    """Shows the month of the chosen `day`. It only reads the campaign; call `choose` to refresh."""

    chosen = Signal()
    opened = Signal()  # by a double click or Return

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.setAccessibleName("Month")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.choose(campaign.play.today.day)

    def choose(self, day: int) -> None:
        campaign, dates = self._campaign, self._campaign.dates
        self.day = min(max(day, -MAX_DAY), MAX_DAY)
        span = self.span = dates.month_of(self.day)
        weekday = dates.weekday(span.first)
        self._columns = len(dates.calendar.weekdays) or _COLUMNS_WITHOUT_WEEKS
        self._headed, self._skipped = dates.calendar.named and weekday is not None, weekday or 0
        self._rows = max(ceil((self._skipped + span.days) / self._columns), 5)
        self.setMinimumSize(self._columns * _LEAST_CELL[0], _HEADER + self._rows * _LEAST_CELL[1])
        self.events: dict[int, list[int]] = defaultdict(list)  # their ids, by day
        for first, key in campaign.events.falling(dates, span.first, span.first + span.days - 1):
            falls: int | None = first
            while falls is not None and falls < span.first + span.days:
                self.events[falls].append(key)
                falls = next_day(dates, campaign.events[key], falls + 1)
        self.parties: dict[int, list[str]] = defaultdict(list)  # their names, by day
        for key, name in campaign.names_of_parties.items():
            self.parties[campaign.parties[key].today.day].append(name)
        self.update()
        self.chosen.emit()

    def turn(self, months: int) -> None:
        """To the same day of the month before or after, or else its last."""
        span = self.span
        other = self._campaign.dates.month_of(span.first + (span.days if months > 0 else -1))
        self.choose(other.first + min(self.day - span.first, other.days - 1))

    def cell(self, day: int) -> QRectF:
        line, column = divmod(self._skipped + day - self.span.first, self._columns)
        width, height = self.width() / self._columns, (self.height() - _HEADER) / self._rows
        return QRectF(column * width, _HEADER + line * height, width, height).adjusted(2, 2, -2, -2)

    @property
    def _days(self) -> range:
        return range(self.span.first, self.span.first + self.span.days)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for day in self._days:
            if self.cell(day).contains(event.position()):
                self.choose(day)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.cell(self.day).contains(event.position()):
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, week = Qt.Key, self._columns
        days: dict[int, int] = {
            key.Key_Left: -1,
            key.Key_Right: 1,
            key.Key_Up: -week,
            key.Key_Down: week,
        }
        if event.key() in days:
            self.choose(self.day + days[event.key()])
        elif event.key() in (key.Key_PageUp, key.Key_PageDown):
            self.turn(1 if event.key() == key.Key_PageDown else -1)
        elif event.key() in (key.Key_Return, key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            width = self.width() / self._columns
            for at, name in enumerate(self._campaign.calendar.weekdays if self._headed else ()):
                box = QRectF(at * width + 8, 0, width - 10, _HEADER)
                self._write(painter, box, name, theme.current().muted, bold=True)
            for day in self._days:
                if self.cell(day).toAlignedRect().adjusted(-2, -2, 2, 2).intersects(event.rect()):
                    self._paint_day(painter, day)

    def _write(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        colour: str,
        *,
        bold: bool = False,
        px: int = 11,
    ) -> None:
        font = QFont(self.font())
        font.setPixelSize(px)
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        line = " ".join(text[:100].split())
        elided = painter.fontMetrics().elidedText(
            line, Qt.TextElideMode.ElideRight, int(box.width())
        )
        painter.drawText(box, _LEFT, elided)

    def _paint_day(self, painter: QPainter, day: int) -> None:
        colours, dates, cell = theme.current(), self._campaign.dates, self.cell(day)
        today = self._campaign.play.today.day
        fill = colours.tint if day == today else colours.base if day > today else colours.window
        painter.setBrush(QColor(fill))
        painter.setPen(
            QPen(QColor(colours.accent), 2) if day == self.day else QPen(QColor(colours.border))
        )
        painter.drawRoundedRect(cell, 6, 6)
        inner = cell.adjusted(6, 3, -5, -3)
        number = day - self.span.first + 1 if dates.calendar.named else day
        head = QRectF(inner.topLeft(), inner.topRight() + QPointF(0, 18))
        ink = colours.text if day >= today else colours.muted
        self._write(painter, head, str(number), ink, bold=True, px=13)
        for at, moon in enumerate(reversed(dates.calendar.moons[:_MOST_MOONS])):
            phase = sky.phase(dates, moon, day)
            age = sky.age(dates, moon, day) if phase % 2 else phase / len(sky.PHASES)
            centre = QPointF(head.right() - (at + 0.5) * (_MOON + 2), head.center().y())
            _draw_moon(painter, centre, age, faint=phase % 2 == 1)
        lines, room = self._lines(day), int((inner.height() - 18) // _LINE)
        if len(lines) > room:
            lines[room - 1 :] = [(f"{len(lines) - room + 1} more", colours.muted, False)]
        for at, (text, colour, bold) in enumerate(lines):
            box = QRectF(inner.left(), head.bottom() + at * _LINE, inner.width(), _LINE)
            self._write(painter, box, text, colour, bold=bold)

    def _lines(self, day: int) -> list[tuple[str, str, bool]]:
        """As in the dock, what the players will not hear is purple."""
        colours, span = theme.current(), self._campaign.dates.season_span(day)
        events = map(self._campaign.events.__getitem__, self.events.get(day, ()))
        return [
            *((name, colours.accent, True) for name in self.parties.get(day, ())),
            *(
                (at.text, colours.text if at.player_text else colours.secret, False)
                for at in events
            ),
            *([(span.season.name, colours.good, True)] if span and span.first == day else ()),
        ]


def _draw_moon(painter: QPainter, centre: QPointF, age: float, *, faint: bool) -> None:
    """It waxes from the right. The edge of its shadow is half an ellipse."""
    radius, side = _MOON / 2, 1 if age < 0.5 else -1
    disc = QRectF(centre.x() - radius, centre.y() - radius, _MOON, _MOON)
    bulge = radius * cos(age * tau)
    lit = QPainterPath(QPointF(centre.x(), disc.top()))
    lit.arcTo(disc, 90, -180 * side)
    edge = QRectF(centre.x() - abs(bulge), disc.top(), 2 * abs(bulge), _MOON)
    lit.arcTo(edge, -90, 180 * side * (1 if bulge > 0 else -1))
    colours = theme.current()
    pale = sorted(map(QColor, (colours.base, colours.border)), key=QColor.lightness)
    dark, light = pale if faint else map(QColor, (_MOON_DARK, _MOON_LIGHT))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(dark)
    painter.drawEllipse(disc)
    painter.fillPath(lit, light)
    painter.setPen(QColor(colours.border if faint else colours.muted))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(disc)
