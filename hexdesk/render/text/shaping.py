"""A line of text as glyph outlines, straight or bent along an arc about its middle."""

import cmath

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QGlyphRun, QPainterPath, QRawFont, QTextLayout, QTransform


def shaped(line: str, font: QFont) -> tuple[list[QGlyphRun], float]:
    """A line's glyphs, and how far their baseline lies below the origin."""
    layout = QTextLayout(line, font)
    layout.beginLayout()
    laid = layout.createLine()
    layout.endLayout()
    # Sorted, so that nothing depends on the order in which Qt keeps its fonts.
    return sorted(layout.glyphRuns(), key=lambda run: run.positions()[0].x()), laid.ascent()


def reset_subpixel_offset(line: str, font: QFont) -> None:
    """Call this before the line is made into a path, as Qt also does to draw large letters.

    Qt leaves the subpixel offset of the last glyph that it drew in FreeType's face, where it
    shifts every outline by a hair. A players' picture would then depend on what the GM had
    looked at. Measuring a glyph at a size that has no cache yet puts the offset back to zero.
    """
    for run in shaped(line, font)[0]:
        fresh = QRawFont(run.rawFont())
        fresh.setPixelSize(fresh.pixelSize() + 1)
        fresh.advancesForGlyphIndexes(run.glyphIndexes()[:1])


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
