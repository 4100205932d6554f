"""The bundled typefaces."""

import re
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase

from hexdesk.base.bundled import RESOURCES
from hexdesk.render.style.map_style import MapStyle
from hexdesk.world.styles import FontName

UI_FAMILY = "Inter"
# Anything but Latin, Greek and Cyrillic, with their marks and punctuation.
_OTHER_SCRIPT = re.compile("[^\\0-\u052f\u1d00-\u218f\u2c60-\u2c7f\ua720-\ua7ff\ufb00-\ufb06]")
# Scripts whose letters join: from Arabic to Tibetan, Mongolian, and Arabic's presentation forms.
_JOINED_SCRIPT = re.compile("[\u0600-\u0fff\u1800-\u18af\ufb50-\ufdff\ufe70-\ufefc]")


class Face(Enum):
    """A typeface: family, weight, italic, then letter spacing and overshoot of strokes, in ems.

    Pass it through `suited_to` before setting users' text in it.
    """

    NUMBER = (UI_FAMILY, 600, False, 0.0, 0.05)
    FINE_NUMBER = (UI_FAMILY, 400, False, 0.0, 0.05)
    PLACE = ("Alegreya", 700, False, 0.0, 0.3)
    PROSE = ("Alegreya", 400, False, 0.0, 0.3)
    WATER = ("Alegreya", 500, True, 0.08, 0.3)
    SECRET = ("Alegreya", 500, True, 0.0, 0.3)
    REGION = ("Cinzel", 700, False, 0.16, 0.3)
    HAND = ("Caveat", 700, False, 0.0, 0.3)
    UPRIGHT = (UI_FAMILY, 400, False, 0.0, 0.3)
    UNSPACED_REGION = ("Cinzel", 700, False, 0.0, 0.3)
    SANS = (UI_FAMILY, 600, False, 0.0, 0.3)
    WIDE_SANS = (UI_FAMILY, 600, False, 0.14, 0.3)

    @property
    def italic(self) -> bool:
        return bool(self.value[2])

    @property
    def spacing(self) -> float:
        return float(self.value[3])

    @property
    def overshoot(self) -> float:
        return float(self.value[4])

    def suited_to(self, text: str) -> "Face":
        """This face, or for other scripts one without italics and spacing.

        Those come from the system's fonts. Qt would shear their letters, or take an italic font
        that lacks them. Spacing breaks the joins of Arabic and the headline of Devanagari.
        """
        if text.isascii() or not _OTHER_SCRIPT.search(text):
            return self
        if self.italic:
            return Face.UPRIGHT
        return {Face.REGION: Face.UNSPACED_REGION, Face.WIDE_SANS: Face.SANS}.get(self, self)

    def in_style(self, style: MapStyle) -> "Face":
        """The face that a style sets in place of this one."""
        fonts = style.text.fonts
        name = {Face.PLACE: fonts.place, Face.REGION: fonts.region, Face.WATER: fonts.water}.get(
            self
        )
        return FACES[name] if name else self


FACES: dict[FontName, Face] = {
    "serif": Face.PROSE,
    "serif bold": Face.PLACE,
    "serif italic": Face.WATER,
    "capitals": Face.UNSPACED_REGION,
    "capitals wide": Face.REGION,
    "sans": Face.UPRIGHT,
    "sans bold": Face.SANS,
    "sans wide": Face.WIDE_SANS,
    "handwriting": Face.HAND,
}


def can_be_spaced(text: str) -> bool:
    return not _JOINED_SCRIPT.search(text)


@cache
def load_fonts() -> None:
    """Register the bundled fonts with Qt, which needs a QGuiApplication."""
    for file in sorted((RESOURCES / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(file))


def font_file(family: str, weight: int) -> Path:
    """The bundled file of one of the faces."""
    return next((RESOURCES / "fonts").glob(f"{family}_{weight}*.ttf"))


@lru_cache(maxsize=128)
def map_font(face: Face, px: int, more_spacing: float = 0) -> QFont:
    load_fonts()
    family, weight, italic, spacing, _ = face.value
    font = QFont()
    font.setFamilies([family, "Alegreya"])  # Cinzel has no Greek or Cyrillic
    font.setPixelSize(max(px, 1))
    font.setWeight(QFont.Weight(weight))
    font.setItalic(italic)
    # Unhinted text keeps its proportions at every size, so one measurement serves all zooms.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    if spacing := spacing + more_spacing:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing * px)
    return font
