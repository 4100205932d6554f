"""Names in scripts that have no italics, or whose letters join."""

import pytest

from hexdesk.render.annotations.sites import styled_text
from hexdesk.render.style.loading import map_style
from hexdesk.render.text.fonts import Face, map_font
from hexdesk.render.text.shaping import shaped

pytestmark = pytest.mark.usefixtures("qapp")


def font_for(text, face, gm_only=False, style="atlas"):
    return map_font(styled_text(text, face, 20, gm_only, map_style(style))[1].face, 20)


@pytest.mark.parametrize("style", ["atlas", "parchment", "ink"])
@pytest.mark.parametrize("text", ["ים המלח", "東海", "البحر", "Lake بحيرة", "แม่น้ำ", "한강"])
def test_they_are_neither_slanted_nor_spaced(text, style):
    for face in (Face.WATER, Face.REGION, Face.PLACE):
        for gm_only in (False, True):
            font = font_for(text, face, gm_only, style)
            assert (font.italic(), font.letterSpacing()) == (False, 0)


@pytest.mark.parametrize("text", ["The Mere", "Hồ Gươm’s “Mere” – II", "Σοφία", "Озеро"])
def test_the_bundled_italic_serves_the_scripts_that_it_has(text):
    font = font_for(text, Face.WATER)
    assert font.italic()
    assert {run.rawFont().familyName() for run in shaped(text, font)[0]} == {"Alegreya"}


def test_a_secret_keeps_its_brackets_in_black_ink():
    assert styled_text("東海", Face.WATER, 20, True, map_style("ink"))[0] == "[東海]"
