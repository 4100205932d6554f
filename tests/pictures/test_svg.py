"""Users' SVG pictures."""

import gzip
from base64 import b64encode

import numpy as np
import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.pictures import svg
from hexdesk.pictures.files import read_picture
from hexdesk.render.graphics.images import decode
from tests.support import png

pytestmark = pytest.mark.usefixtures("qapp")
RED = 0xFFFF0000
RED_PNG = png(np.full((4, 4), RED))
SQUARE = '<rect width="20" height="10" fill="red"/>'
PATTERN = 'width="5" height="5" patternUnits="userSpaceOnUse"'
TEXT_IN_ITSELF = (
    f'<pattern id="p" {PATTERN}><text y="5" fill="url(#p)">A</text></pattern>'
    '<rect width="9" height="9" fill="url(#p)"/>'
)


def document(body, size='width="20" height="10"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>{body}</svg>"


def ring(tag, attribute, more=""):
    def square(at):
        return f'<rect width="9" height="9" {attribute}="url(#{tag}{at % 3})"/>'

    links = (f'<{tag} id="{tag}{at}" {more}>{square(at + 1)}</{tag}>' for at in range(3))
    return "".join(links) + square(0)


@pytest.fixture
def draw(tmp_path):
    def drawn(content, name="picture.svg", longest=40):
        (path := tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        return decode(read_picture(path, longest))

    return drawn


def inked(image):
    return sum(image.pixel(x, y) >> 24 > 99 for x, y in np.ndindex(image.width(), image.height()))


@pytest.mark.parametrize(
    "content",
    [
        document(SQUARE),
        document(SQUARE, 'width="2in" height="25.4mm" viewBox="0 0 20 10"'),
        document(SQUARE, 'width="2000000" height="1000000" viewBox="0 0 20 10"'),
        document(SQUARE).encode("utf-16"),
        gzip.compress(document(SQUARE).encode()),
        f'<svg viewBox="0 0 20 10">{SQUARE}</svg>',
        '<!DOCTYPE svg [<!ENTITY ink "red">]>' + document(SQUARE.replace("red", "&ink;")),
        document(f"<style>g rect {{fill: red}}</style><g>{SQUARE.replace('red', 'blue')}</g>"),
        document(f'<defs><g id="a">{SQUARE}</g></defs><a href="x.html"><use xlink:href="#a"/></a>'),
        document(
            f'<image width="20" height="10" href="data:image/png;base64,'
            f'{b64encode(RED_PNG).decode()}"/>'
        ),
    ],
    ids=range(10),
)
def test_it_is_drawn_to_size_however_it_was_saved(draw, content):
    image = draw(content, "misnamed.png")
    assert (image.width(), image.height(), image.pixel(20, 10)) == (40, 20, RED)


def test_a_small_one_is_drawn_large_under_a_map(draw):
    assert draw(document("", 'width="200" height="1"'), longest=None).width() == 4096


@pytest.mark.parametrize("family", ["", "No Such Font", "sans-serif", "monospace", "cursive"])
def test_text_is_drawn_in_any_font(draw, family):
    font = f'font-family="{family}"' if family else ""
    assert inked(draw(document(f'<text y="9" font-size="10" {font}>HЖ</text>'))) > 30


@pytest.mark.parametrize(
    "body",
    [
        '<image width="9" height="9" href="{}"/>',
        '<image width="9" height="9" xlink:href="red.png"/>',
        '<image width="9" height="9" href="#/../red.png"/>',
        '<filter id="f"><feImage href="{}"/></filter><rect width="9" height="9" filter="url(#f)"/>',
    ],
)
def test_a_link_to_another_file_is_refused(draw, tmp_path, body):
    (other := tmp_path / "red.png").write_bytes(RED_PNG)
    with pytest.raises(FileProblem, match=r"links to the picture .*red\.png"):
        draw(document(body.format(other)))


def test_no_other_file_is_read_through_an_inner_svg_or_an_entity(draw, tmp_path):
    (other := tmp_path / "red.png").write_bytes(RED_PNG)
    inner = b64encode(document(f'<image width="9" height="9" href="{other}"/>').encode()).decode()
    outer = f'<image width="20" height="10" href="data:image/svg+xml;base64,{inner}"/>'
    assert inked(draw(document(outer))) == 0
    (part := tmp_path / "part.xml").write_text(SQUARE)
    with pytest.raises(FileProblem, match="damaged"):
        draw(f'<!DOCTYPE svg [<!ENTITY part SYSTEM "{part}">]>' + document("&part;"))


def test_what_crashed_qt_is_drawn_and_never_reaches_it_from_a_campaign(draw):
    assert draw(document(TEXT_IN_ITSELF)).width() == 40
    assert decode(document(TEXT_IN_ITSELF).encode()).isNull()
    assert decode(document(SQUARE).encode()).isNull()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (document(ring("pattern", "fill", PATTERN)), "too tangled"),
        (document(ring("mask", "mask")), "too tangled"),
        (document("<g>" * 50_000 + "</g>" * 50_000), "too tangled"),
        (document(SQUARE)[:-20], "cut short"),
        (gzip.compress(document(SQUARE).encode())[:-20], "cut short"),
        ("<html></html>", "not a picture"),
    ],
    ids=range(6),
)
def test_what_cannot_be_drawn_is_refused(draw, content, cause):
    with pytest.raises(FileProblem, match=cause):
        draw(content)


def test_drawing_has_a_time_limit(draw, monkeypatch):
    monkeypatch.setattr(svg, "MOST_SECONDS", 0)
    with pytest.raises(FileProblem, match="limit"):
        draw(document(SQUARE))
