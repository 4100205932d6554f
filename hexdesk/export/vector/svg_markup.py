"""Qt's shapes, paints and fonts as the attributes of SVG elements."""

from base64 import b64encode
from html import escape

import numpy as np
from PySide6.QtCore import QByteArray, QDataStream, QIODevice, Qt
from PySide6.QtGui import QColor, QFont, QPainterPath, QPen, QTransform

from hexdesk.export.words import printable
from hexdesk.render.text.fonts import UI_FAMILY, font_file

_ELEMENT = np.dtype([("kind", ">i4"), ("point", ">f8", 2)])
_COMMANDS = np.array(["M%g %g", "l%g %g", "c%g %g", " %g %g"], object)
_CURVE, _CURVE_DATA = 2, 3
_CAPS = {Qt.PenCapStyle.RoundCap: "round", Qt.PenCapStyle.SquareCap: "square"}
_JOINS = {Qt.PenJoinStyle.RoundJoin: "round", Qt.PenJoinStyle.BevelJoin: "bevel"}


def literal(text: str) -> str:
    return escape(printable(text))


def number(value: float, digits: int = 2) -> str:
    return f"{round(value, digits) + 0.0:.10g}"


def path_data(path: QPainterPath, digits: int) -> str:
    """In relative steps, which are short. Read from Qt's stream format to avoid a call a point."""
    data = QByteArray()
    QDataStream(data, QIODevice.OpenModeFlag.WriteOnly) << path
    elements = np.frombuffer(data.data(), _ELEMENT, path.elementCount(), offset=4)
    kinds, points = elements["kind"], np.rint(elements["point"] * 10**digits)
    # All three points of a curve count from its start.
    back = 1 + (kinds == _CURVE_DATA) * (1 + (np.roll(kinds, 1) != _CURVE))
    steps = points - points[np.arange(len(kinds)) - back] * (kinds != 0)[:, None]
    text = "".join(_COMMANDS[kinds]).replace("M%g %g", "M%.9g %.9g")
    text %= tuple((steps / 10**digits + 0.0).ravel().tolist())
    return text.replace(" -", "-").replace(" 0.", " .").replace("-0.", "-.")


def transform(matrix: QTransform) -> str:
    turn = [number(part, 6) for part in (matrix.m11(), matrix.m12(), matrix.m21(), matrix.m22())]
    move = f"{number(matrix.dx())} {number(matrix.dy())}"
    if turn != ["1", "0", "0", "1"]:
        return f' transform="matrix({" ".join(turn)} {move})"'
    return "" if move == "0 0" else f' transform="translate({move})"'


def paint(role: str, colour: QColor, opacity: float) -> str:
    opacity *= colour.alphaF()
    faint = f' {role}-opacity="{number(opacity)}"' if opacity < 0.995 else ""
    return f' {role}="{colour.name()}"{faint}'


def stroke(pen: QPen, opacity: float) -> str:
    width = pen.widthF() or 1
    text = paint("stroke", pen.color(), opacity) + f' stroke-width="{number(width, 3)}"'
    if cap := _CAPS.get(pen.capStyle()):
        text += f' stroke-linecap="{cap}"'
    if join := _JOINS.get(pen.joinStyle()):
        text += f' stroke-linejoin="{join}"'
    if pen.style() != Qt.PenStyle.SolidLine:
        dashes = " ".join(number(length * width, 3) for length in pen.dashPattern())
        text += f' stroke-dasharray="{dashes}"'
    return text


def lettering(font: QFont) -> str:
    family = font.family()
    others = "Arial, sans-serif" if family == UI_FAMILY else "Palatino, Georgia, serif"
    text = f' font-family="{literal(family)}, {others}" font-size="{font.pixelSize()}"'
    text += f' font-weight="{font.weight().value}"' + ' font-style="italic"' * font.italic()
    if font.letterSpacingType() == QFont.SpacingType.AbsoluteSpacing:
        text += f' letter-spacing="{number(font.letterSpacing())}"'
    return text


def font_face(family: str, weight: int, italic: bool) -> str:
    """A style sheet's rule that carries one of our own fonts."""
    source = b64encode(font_file(family, weight).read_bytes()).decode()
    return (
        f"@font-face{{font-family:{family};font-weight:{weight};"
        f"font-style:{'italic' if italic else 'normal'};src:url(data:font/ttf;base64,{source})}}"
    )
