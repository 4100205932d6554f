"""Haloed text that can be searched and selected."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QRawFont,
)

from hexdesk.export.vector.svg_device import SvgDevice
from hexdesk.export.vector.symbols import Symbol, SymbolDevice, Use, stamp
from hexdesk.export.vector.traced import round_pen
from hexdesk.render.graphics.canvas import clear_image
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.text.lettering import TextStyle, text_lines, text_outlines
from hexdesk.render.text.shaping import reset_subpixel_offset, shaped

_INVISIBLE = QColor(0, 0, 0, 1)  # Qt would leave out text that is wholly clear


def draw_text(painter: QPainter, text: str, style: TextStyle, at: complex) -> None:
    """Curved text is drawn as outlines, with invisible text on top for searching."""
    font, lines = style.font, text_lines(text, style)
    ink = translucent(style.ink, min(style.opacity * 1.25, 1))
    colour = translucent(style.halo_colour, style.halo_opacity * style.opacity)
    halo = round_pen(colour, 2 * max(style.halo * style.px, 1))
    device = painter.device()
    painter.save()
    painter.translate(QPointF(at.real, at.imag))
    painter.rotate(style.angle)
    if style.curve:
        reset_subpixel_offset(text, font)
        outlines = text_outlines(text, style)
        painter.strokePath(outlines, halo)
        painter.fillPath(outlines, ink)
        ink = _INVISIBLE
    if isinstance(device, SvgDevice):
        painter.translate(style.spacing * style.px / 2, 0)  # SVG counts the space after the last
        device.centred_text(painter, lines, font, ink, None if style.curve else halo)
    else:
        if not style.curve:
            stamp(painter, (use for line in lines for use in _halos(*line, font, halo)))
        for start, line in lines:
            _draw_line(painter, start, line, font, ink)
    painter.restore()


def _draw_line(painter: QPainter, start: QPointF, line: str, font: QFont, ink: QColor) -> None:
    """For PDF, in which spaced letters read as separate words and a ligature as nothing at all.

    A line that has either is drawn as outlines, with invisible plain letters on top.
    """
    plain = QFont(font)
    plain.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0)
    plain.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    painter.save()
    painter.translate(start)
    if font.letterSpacing() or not (
        line.isdecimal() or _glyphs(line, font) == _glyphs(line, plain)
    ):
        if ink != _INVISIBLE:
            outlines = QPainterPath()
            outlines.setFillRule(Qt.FillRule.WindingFill)
            reset_subpixel_offset(line, font)
            outlines.addText(QPointF(), font, line)
            painter.fillPath(outlines, ink)
        seen, unseen = (QFontMetricsF(one).horizontalAdvance(line) for one in (font, plain))
        painter.scale(seen / unseen if unseen else 1, 1)
        font, ink = plain, _INVISIBLE
    if ink != _INVISIBLE or isinstance(painter.device(), SymbolDevice):  # nobody searches a printer
        painter.setFont(font)
        painter.setPen(ink)
        QPainter.drawText(painter, QPointF(), line)
    painter.restore()


class PagePainter(QPainter):
    """Sends every line that is drawn at a point through `_draw_line`."""

    def drawText(self, *arguments: Any) -> Any:
        match arguments:
            case (QPointF() as start, str() as line):
                # The painter's own copy has its letter spacing scaled by the device's resolution.
                font = QFont(self.font(), clear_image(1, 1))
                return _draw_line(self, start, line, font, self.pen().color())
        return super().drawText(*arguments)


def _halos(start: QPointF, line: str, font: QFont, pen: QPen) -> Iterator[Use]:
    """Letter by letter, since Qt writes a translucent stroke into a PDF as a very long outline."""

    def stroke(face: QRawFont, glyph: int, painter: QPainter) -> None:
        reset_subpixel_offset(line, font)
        painter.strokePath(face.pathForGlyph(glyph), pen)

    runs, ascent = shaped(line, font)
    for run in runs:
        face = run.rawFont()
        # Told apart by its header. Qt crashes when asked the name of the face that it makes up
        # for a script that no font has.
        header = face.fontTable("head").data()  # type: ignore[call-overload]
        look = header, font.key(), pen.color().rgba(), pen.widthF()
        for glyph, place in zip(run.glyphIndexes(), run.positions(), strict=True):
            draw = partial(stroke, face, glyph)
            at = complex(start.x() + place.x(), start.y() + place.y() - ascent)
            yield Symbol((glyph, look), "halo", 3 * font.pixelSize(), draw), 1, at


def _glyphs(line: str, font: QFont) -> list[int]:
    return sorted(glyph for run in shaped(line, font)[0] for glyph in run.glyphIndexes())
