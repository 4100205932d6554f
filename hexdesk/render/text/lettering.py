"""Text with a halo, as cached sprites or as outlines. It is never read as markup."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.graphics.colours import translucent
from hexdesk.render.graphics.halo import haloed
from hexdesk.render.graphics.sprites import Sprite, SpriteCache
from hexdesk.render.style.palette import HALO
from hexdesk.render.text.fonts import Face, map_font
from hexdesk.render.text.shaping import arched_line, reset_subpixel_offset

_MEASURED_AT = 64
_LEADING = 1.12
_ARC_SPARE = 0.7  # ems of a label's arc that lie beyond its letters
_MOST_LINES = 4
_MOST_CHARACTERS = 240
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_STRIP_PIXELS = 60_000  # drawn at a time, so that the copies stay in the processor's cache
_STRIP_WIDTH = 4096
_DRAWN_AS_OUTLINES = 64  # pixels to the em from which Qt caches no glyphs


class TextStyle(NamedTuple):
    """All but the words of a piece of text. The two together are the key of its sprite."""

    face: Face
    px: int  # device pixels to the em
    ink: str
    halo: float = 0.14  # in ems
    opacity: float = 1.0
    angle: float = 0.0
    halo_colour: str = HALO
    halo_opacity: float = 0.88
    curve: float = 0.0  # degrees of arc; above 0 it arches up
    spacing: float = 0.0  # ems between letters, beyond the face's own

    @property
    def font(self) -> QFont:
        return map_font(self.face, self.px, self.spacing)

    def ems(self, text: str) -> complex:
        return text_ems(text, self.face, self.spacing)

    @property
    def margin(self) -> int:
        """Pixels around the text, for the halo and for strokes that overshoot."""
        return math.ceil(self.px * (self.halo + self.face.overshoot)) + 1


_sprites: SpriteCache[tuple[str, TextStyle]] = SpriteCache(4)


@lru_cache(maxsize=8192)
def wrapped(text: str, face: Face, ems: float) -> str:
    """The text in a few lines no wider than `ems`, ending in an ellipsis if it does not fit."""
    head = _UNPRINTABLE.sub(" ", text[:_MOST_CHARACTERS])
    if text == " ".join(head.split()) and text_ems(text, face).real <= ems:
        return text
    lines: list[str] = []
    for paragraph in head.splitlines():
        line = ""
        for word in paragraph.split():
            if line and _line_ems(f"{line} {word}", face) > ems:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
            while len(line) > 1 and (width := _line_ems(line, face)) > ems * 1.3:
                cut = max(int(len(line) * ems / width), 1)
                lines.append(line[:cut])  # some scripts have no spaces to break at
                line = line[cut:]
        lines += [line] if line else []
    cut_short = lines and (len(lines) > _MOST_LINES or len(text) > _MOST_CHARACTERS)
    return "\n".join(lines[:_MOST_LINES]) + ("…" if cut_short else "")


@lru_cache(maxsize=8192)
def text_ems(text: str, face: Face, spacing: float = 0) -> complex:
    """A text's width and height in ems, as width + height * 1j."""
    lines = text.split("\n")
    return complex(max([_line_ems(line, face, spacing) for line in lines]), len(lines) * _LEADING)


@lru_cache(maxsize=256)  # a line that was wrapped is soon measured again
def _line_ems(line: str, face: Face, spacing: float = 0) -> float:
    # Qt also spaces after the last letter, which would set the line off its middle.
    return _metrics(face, spacing).horizontalAdvance(line) / _MEASURED_AT - spacing


def text_sprite(text: str, style: TextStyle) -> Sprite:
    """A sprite whose origin is the middle of the text."""
    return _sprites.get((text, style)) or text_sprites([(text, style)])[text, style]


def text_sprites(wanted: Iterable[tuple[str, TextStyle]]) -> dict[tuple[str, TextStyle], Sprite]:
    """Many of `text_sprite` at once, which is quicker: similar texts share their halo's work."""
    sprites: dict[tuple[str, TextStyle], Sprite] = {}
    alike: dict[tuple[TextStyle, object], list[str]] = {}
    for key in dict.fromkeys(wanted):
        text, style = key
        if sprite := _sprites.get(key):
            sprites[key] = sprite
        else:
            shape = text if style.angle or style.curve else text.count("\n")
            alike.setdefault((style, shape), []).append(text)
    for (style, _), texts in alike.items():
        lettered = [_curved(texts[0], style)] if style.curve else _straight(texts, style)
        for text, sprite in zip(texts, lettered, strict=True):
            sprites[text, style] = _sprites.add((text, style), sprite)
    return sprites


def draw_outlined(painter: QPainter, text: str, style: TextStyle, at: complex) -> None:
    """Draw text as a path, where it is too large to keep as a sprite."""
    path = text_outlines(text, style)
    pen = QPen(QColor(style.halo_colour), 2 * style.halo * style.px)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(at.real, at.imag)
    painter.rotate(style.angle)
    painter.setOpacity(style.halo_opacity * style.opacity)
    painter.strokePath(path, pen)
    painter.setOpacity(style.opacity)
    painter.fillPath(path, QColor(style.ink))
    painter.restore()


def arc_radius(text: str, style: TextStyle) -> float:
    """The radius of curved text's middle line, in pixels; negative where it sags."""
    size = style.ems(text)
    radius = max((size.real + _ARC_SPARE) / math.radians(abs(style.curve)), size.imag)
    return math.copysign(radius * style.px, style.curve)


def text_outlines(text: str, style: TextStyle) -> QPainterPath:
    path, font = QPainterPath(), style.font
    path.setFillRule(Qt.FillRule.WindingFill)
    reset_subpixel_offset(text, font)
    for start, line in text_lines(text, style):
        if style.curve:
            path.addPath(arched_line(line, font, start, arc_radius(text, style)))
        else:
            path.addText(start, font, line)
    return path


def _curved(text: str, style: TextStyle) -> Sprite:
    path, margin = QTransform().rotate(style.angle).map(text_outlines(text, style)), style.margin
    bounds = path.boundingRect().toAlignedRect().adjusted(-margin, -margin, margin, margin)
    letters = clear_image(bounds.width(), bounds.height())
    with painting(letters) as painter:
        painter.translate(-bounds.topLeft())
        painter.fillPath(path, QColor(style.ink))
    return Sprite(_haloed_text(letters, style), bounds.x(), bounds.y())


def _straight(texts: list[str], style: TextStyle) -> Iterator[Sprite]:
    """Texts of one height are drawn side by side on a strip, which is then cut up."""
    turn, margin = QTransform().rotate(style.angle), style.margin
    cos, sin = abs(turn.m11()), abs(turn.m12())
    sizes = [style.ems(text) * style.px for text in texts]
    widths = [round(size.real * cos + size.imag * sin) + 2 * margin for size in sizes]
    height = round(sizes[0].real * sin + sizes[0].imag * cos) + 2 * margin
    count = max(min(_STRIP_PIXELS // height, _STRIP_WIDTH) // max(widths), 1)
    inset = math.ceil(_halo_width(style))  # keeps stray strokes' halos out of the next sprite
    for first in range(0, len(texts), count):
        own = widths[first : first + count]
        lefts = list(accumulate(own, initial=0))
        letters = clear_image(lefts[-1], height)
        with painting(letters) as painter:
            painter.setFont(style.font)
            painter.setPen(QColor(style.ink))
            for text, left, width in zip(texts[first:], lefts, own, strict=False):
                painter.resetTransform()
                painter.setClipRect(left + inset, inset, width - 2 * inset, height - 2 * inset)
                painter.translate(left + width / 2, height // 2)
                if style.angle:
                    painter.rotate(style.angle)
                if style.px >= _DRAWN_AS_OUTLINES:
                    reset_subpixel_offset(text, painter.font())
                for start, line in text_lines(text, style):
                    painter.drawText(start, line)
        strip = _haloed_text(letters, style)
        for left, width in zip(lefts, own, strict=False):
            yield Sprite(strip.copy(left, 0, width, height), -(width // 2), -(height // 2))


def _halo_width(style: TextStyle) -> float:
    return max(style.halo * style.px, 1)


def _haloed_text(letters: QImage, style: TextStyle) -> QImage:
    colour = translucent(style.halo_colour, style.halo_opacity * style.opacity)
    return haloed(letters, _halo_width(style), colour, min(style.opacity * 1.25, 1))


def text_lines(text: str, style: TextStyle) -> list[tuple[QPointF, str]]:
    """Where each line's baseline starts, from the middle of the block."""
    lines, px = text.split("\n"), style.px
    first = 0.31 - (len(lines) - 1) * _LEADING / 2
    return [
        (
            QPointF(-style.ems(line).real * px / 2, round((first + i * _LEADING) * px)),
            line,
        )
        for i, line in enumerate(lines)
    ]


@lru_cache(maxsize=64)
def _metrics(face: Face, spacing: float) -> QFontMetricsF:
    return QFontMetricsF(map_font(face, _MEASURED_AT, spacing))
