"""A paint device that writes SVG.

Qt's own has no layers, repeats every drawing and picture in full, and cannot halo text.
"""

from base64 import b64encode
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPaintEngineState,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTextItem,
    QTransform,
)

from hexdesk.base.checkpoints import checkpoint
from hexdesk.export.vector import svg_markup as markup
from hexdesk.export.vector.svg_markup import literal, number
from hexdesk.export.vector.symbols import Symbol, Use
from hexdesk.render.graphics.images import encoded

_Dirty, _Metric = QPaintEngine.DirtyFlag, QPaintDevice.PaintDeviceMetric
_LOSSLESS = QPainter.RenderHint.LosslessImageRendering
_DPI = 96
_NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


class _Picture(NamedTuple):
    id: str
    image: QImage
    photo: bool

    def __str__(self) -> str:
        data = b64encode(encoded(self.image, photo=self.photo)).decode()
        return (
            f'<image id="{self.id}" width="{self.image.width()}" height="{self.image.height()}" '
            f'xlink:href="data:image/{"jpeg" if self.photo else "png"};base64,{data}"/>'
        )


class _Definitions:
    """What a document holds once. Ids count up in the order of first use."""

    def __init__(self) -> None:
        self.ids: dict[Hashable, str] = {}
        self.elements: list[str | _Picture] = []
        self.fonts: set[tuple[str, int, bool]] = set()
        self._serials = count(1)

    def new_id(self, key: Hashable, name: str) -> str:
        self.ids[key] = f"{name}-{next(self._serials)}"
        return self.ids[key]


class _Engine(QPaintEngine):
    def __init__(self, definitions: _Definitions) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.definitions = definitions
        self.body: list[str] = []
        self._clips: list[QPainterPath] = []  # in the device's units
        self._layer = ""
        self._to_layer = QTransform()
        self._open: list[str] = []  # the start tags of the groups that are open
        self._groups: list[str] | None = None  # and of those that the next element belongs in

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        self.body.append("</g>" * len(self._open))
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: QPaintEngineState) -> None:
        if state.state() & (_Dirty.DirtyClipPath | _Dirty.DirtyClipRegion):
            path, operation = state.clipPath(), state.clipOperation()
            if not state.state() & _Dirty.DirtyClipPath:
                path = QPainterPath()
                path.addRegion(state.clipRegion())
            if operation != Qt.ClipOperation.IntersectClip:
                self._clips = []
            if operation != Qt.ClipOperation.NoClip:
                self._clips.append(state.transform().map(path))
            self._groups = None

    def begin_layer(self, title: str, matrix: QTransform) -> None:
        """What follows is written in the painter's present units."""
        name = title.lower().replace(" ", "-")
        label = f'inkscape:groupmode="layer" inkscape:label="{title}"'
        self._layer = f'<g id="{name}" {label}{markup.transform(matrix)}>'
        self._to_layer, self._groups = matrix.inverted()[0], None

    def add(self, element: str, *groups: str) -> None:
        """Neighbours with the same `groups` share them."""
        if self._groups is None:
            self._groups = [*filter(None, [self._layer]), *map(self._clip_group, self._clips)]
        wanted = [*self._groups, *groups]
        if wanted != self._open:
            pairs = zip(self._open, wanted, strict=False)
            shared = min(len(self._open), len(wanted))
            shared = next((depth for depth, (a, b) in enumerate(pairs) if a != b), shared)
            self.body.append("</g>" * (len(self._open) - shared) + "".join(wanted[shared:]))
            self._open = wanted
        self.body.append(element)

    def placement(self, painter: QPainter) -> QTransform:
        return painter.combinedTransform() * self._to_layer

    def _clip_group(self, clip: QPainterPath) -> str:
        path = self._to_layer.map(clip)
        shape = f'<path d="{markup.path_data(path, 2)}"{_rule("clip", path)}/>'
        if shape not in self.definitions.ids:
            name = self.definitions.new_id(shape, "clip")
            self.definitions.elements.append(f'<clipPath id="{name}">{shape}</clipPath>')
        return f'<g clip-path="url(#{self.definitions.ids[shape]})">'

    def drawPath(self, path: QPainterPath) -> None:
        painter = self.painter()
        brush, pen, opacity = painter.brush(), painter.pen(), painter.opacity()
        filled = brush.style() != Qt.BrushStyle.NoBrush
        stroked = pen.style() != Qt.PenStyle.NoPen
        if path.isEmpty() or not (filled or stroked):
            return
        look = markup.paint("fill", brush.color(), opacity) if filled else ' fill="none"'
        look += _rule("fill", path) * filled + (markup.stroke(pen, opacity) if stroked else "")
        matrix = self.placement(painter)
        data = markup.path_data(path, 3 if abs(matrix.determinant()) > 4 else 2)
        closed = path.currentPosition() == QPointF(path.elementAt(0))  # type: ignore[call-overload]
        self.add(f'<path d="{data}{"z" * closed}"{look}{markup.transform(matrix)}/>')

    def drawImage(  # type: ignore[override]
        self, target: QRectF, image: QImage, source: QRectF, flags: object = None
    ) -> None:
        if source.toRect() != image.rect():
            image = image.copy(source.toRect())
        definitions, key, painter = self.definitions, image.cacheKey(), self.painter()
        width, height = image.width(), image.height()
        if key not in definitions.ids:
            photo = not (image.hasAlphaChannel() or painter.testRenderHint(_LOSSLESS))
            # Packed later: it takes long, and to cancel within a call from Qt would crash.
            definitions.elements.append(
                _Picture(definitions.new_id(key, "picture"), image.copy(), photo)
            )
        fit = QTransform(
            target.width() / width, 0, 0, target.height() / height, target.x(), target.y()
        )
        place = markup.transform(fit * self.placement(painter)) + _faded(painter)
        self.add(f'<use xlink:href="#{definitions.ids[key]}"{place}/>')

    def drawPixmap(self, target: QRectF, pixmap: QPixmap, source: QRectF) -> None:  # type: ignore[override]
        self.drawImage(target, pixmap.toImage(), source)

    def drawTextItem(self, start: QPointF, item: QTextItem) -> None:  # type: ignore[override]
        painter = self.painter()
        look = markup.paint("fill", painter.pen().color(), painter.opacity())
        place = f'x="{number(start.x())}" y="{number(start.y())}" xml:space="preserve"'
        place += markup.transform(self.placement(painter))
        self.add(
            f"<text {place}>{literal(item.text())}</text>", self.text_group(painter.font(), look)
        )

    def text_group(self, font: QFont, look: str) -> str:
        self.definitions.fonts.add((font.family(), font.weight().value, font.italic()))
        return f"<g{markup.lettering(font)}{look}>"


class SvgDevice(QPaintDevice):
    """Collects SVG from an `SvgPainter`. Brushes must be plain colours, and fonts our own."""

    def __init__(self, size: QSizeF, definitions: _Definitions | None = None) -> None:
        super().__init__()
        self._size = size
        self._definitions = definitions or _Definitions()
        self.engine = _Engine(self._definitions)

    def paintEngine(self) -> QPaintEngine:
        return self.engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        size = self._size.toSize()
        return {
            _Metric.PdmWidth: size.width(),
            _Metric.PdmHeight: size.height(),
            _Metric.PdmDepth: 32,
            _Metric.PdmDevicePixelRatio: 1,
            _Metric.PdmDevicePixelRatioScaled: round(self.devicePixelRatioFScale()),
        }.get(metric, _DPI)

    def stamp(self, painter: QPainter, uses: Iterable[Use]) -> None:
        shared = markup.transform(self.engine.placement(painter)) + _faded(painter)
        groups = [f"<g{shared}>"] if shared else []
        for symbol, size, at in uses:
            name = self._definitions.ids.get(symbol.key) or self._define(symbol)
            place = f"translate({at.real:.1f} {at.imag:.1f})" + f"scale({size:.3g})" * (size != 1)
            self.engine.add(f'<use xlink:href="#{name}" transform="{place}"/>', *groups)

    def _define(self, symbol: Symbol) -> str:
        device = SvgDevice(self._size, self._definitions)
        with SvgPainter(device) as painter:
            painter.setRenderHint(_LOSSLESS)
            symbol.draw(painter)
        name = self._definitions.new_id(symbol.key, symbol.name)
        self._definitions.elements.append(f'<g id="{name}">{"".join(device.engine.body)}</g>')
        return name

    def centred_text(
        self,
        painter: QPainter,
        lines: list[tuple[QPointF, str]],
        font: QFont,
        ink: QColor,
        halo: QPen | None,
    ) -> None:
        """Anchored at its middle, so that it keeps its place in another font, or once edited."""
        look = ' text-anchor="middle"' + markup.paint("fill", ink, 1)
        if halo:
            look += markup.stroke(halo, 1) + ' paint-order="stroke"'
        place = markup.transform(self.engine.placement(painter))
        if len(lines) == 1:
            place, text = f'{place} y="{number(lines[0][0].y())}"', literal(lines[0][1])
        else:
            text = "".join(
                f'<tspan x="0" y="{number(start.y())}">{literal(line)}</tspan> '
                for start, line in lines
            )
        self.engine.add(f"<text{place}>{text.rstrip()}</text>", self.engine.text_group(font, look))

    def document(self, title: str, size: QSizeF) -> Iterator[str]:
        """Its lines, once the painter has ended. `size` is how large it opens, in pixels."""
        width, height = number(self._size.width()), number(self._size.height())
        yield '<?xml version="1.0" encoding="UTF-8"?>'
        yield (
            f'<svg {_NAMESPACES} width="{number(size.width())}" height="{number(size.height())}" '
            f'viewBox="0 0 {width} {height}">'
        )
        if title:
            yield f"<title>{literal(title)}</title>"
        yield "<defs>"
        for font in sorted(self._definitions.fonts):
            yield f"<style>{markup.font_face(*font)}</style>"
        yield from map(str, self._definitions.elements)
        yield "</defs>"
        yield from self.engine.body
        yield "</svg>"


class SvgPainter(QPainter):
    """Turns lines and polygons into paths, as PySide gives an engine only their first point."""

    def fillPath(self, path: QPainterPath, brush: QBrush | QColor) -> None:  # type: ignore[override]
        checkpoint()  # a long path is slow to write, and the engine can have none
        super().fillPath(path, brush)

    def strokePath(self, path: QPainterPath, pen: QPen) -> None:  # type: ignore[override]
        checkpoint()
        super().strokePath(path, pen)

    def drawPolygon(self, corners: QPolygonF) -> None:  # type: ignore[override]
        path = QPainterPath()
        path.addPolygon(corners)
        path.closeSubpath()
        self.drawPath(path)

    def drawLine(self, start: QPointF, end: QPointF) -> None:  # type: ignore[override]
        path = QPainterPath(start)
        path.lineTo(end)
        self.strokePath(path, self.pen())


def begin_layer(painter: QPainter, title: str) -> None:
    """Other devices have no layers. One that stays empty is left out."""
    if isinstance(device := painter.device(), SvgDevice):
        device.engine.begin_layer(title, painter.combinedTransform())


def _rule(role: str, path: QPainterPath) -> str:
    return f' {role}-rule="evenodd"' * (path.fillRule() == Qt.FillRule.OddEvenFill)


def _faded(painter: QPainter) -> str:
    return f' opacity="{number(painter.opacity())}"' * (painter.opacity() < 1)
