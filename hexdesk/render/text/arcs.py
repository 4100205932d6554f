"""Text bent along an arc. Its middle stays at the origin, and points are x + yj."""

import cmath

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QPainterPath, QTransform

from hexdesk.render.text.shaping import shaped


def bent(point: complex, radius: float) -> tuple[complex, complex]:
    """Where a point of straight text comes to lie, and the text's heading there."""
    heading = cmath.rect(1, point.real / radius)
    return 1j * ((point.imag - radius) * heading + radius), heading


def arched_line(text: str, font: QFont, start: QPointF, radius: float) -> QPainterPath:
    """The line is shaped as a whole, for kerning and joined scripts, and each glyph then turned."""
    runs, ascent = shaped(text, font)
    # Letters keep their spacing at half their height, so they neither gape nor collide.
    waist = start.y() - 0.3 * font.pixelSize()
    spread = radius / (radius - waist)
    path = QPainterPath()
    for run in runs:
        face, glyphs = run.rawFont(), run.glyphIndexes()
        advances = face.advancesForGlyphIndexes(glyphs)
        for glyph, place, advance in zip(glyphs, run.positions(), advances, strict=True):
            half, baseline = advance.x() / 2, start.y() + place.y() - ascent
            at, heading = bent(complex((start.x() + place.x() + half) * spread, baseline), radius)
            turn = QTransform(
                heading.real, heading.imag, -heading.imag, heading.real, at.real, at.imag
            )
            path.addPath(turn.translate(-half, 0).map(face.pathForGlyph(glyph)))
    return path
