"""A line of text as glyphs, whose outlines do not depend on what was drawn before."""

from PySide6.QtGui import QFont, QGlyphRun, QRawFont, QTextLayout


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
