"""Sizes of paper, and how a map looks on it."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QLocale, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize

from hexdesk.render.scene import Scene
from hexdesk.render.style.map_style import MapStyle, Paint
from hexdesk.render.style.palette import is_light_on_dark

MM_PER_INCH = 25.4

_MARGIN_MM = 10.0  # clear of what any common printer cannot reach
_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_BARE = "#ffffff"


def local_paper() -> Literal["a4", "letter"]:
    american = QLocale().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
    return "letter" if american else "a4"


def page_layout(paper: str, landscape: bool = False) -> QPageLayout:
    """Without margins, so that a painter's origin is the corner of the sheet."""
    turn = QPageLayout.Orientation.Landscape if landscape else QPageLayout.Orientation.Portrait
    return QPageLayout(QPageSize(_PAPERS[paper]), turn, QMarginsF())


def paper_mm(paper: str, landscape: bool = False) -> QSizeF:
    return page_layout(paper, landscape).fullRect(QPageLayout.Unit.Millimeter).size()


def printable_mm(paper: QSizeF) -> QRectF:
    return QRectF(QPointF(), paper).adjusted(_MARGIN_MM, _MARGIN_MM, -_MARGIN_MM, -_MARGIN_MM)


def on_paper(scene: Scene) -> Scene:
    """Margins, blank hexes and fog cost no ink, and players can draw on the fog's faint grid."""
    return _PrintedScene(**vars(replace(scene, desk=None)))


class _PrintedScene(Scene):
    @property
    def style(self) -> MapStyle:
        return _printed(super().style)


@lru_cache(maxsize=8)  # the renderer knows a style by its identity
def _printed(style: MapStyle) -> MapStyle:
    if is_light_on_dark(style):  # its ink would not show on bare paper
        return style
    knowledge = style.knowledge._replace(
        fog=_BARE,
        fog_rim=Paint(_BARE, 0),
        fog_line=max(style.knowledge.fog_line, 0.45),
        fog_grid=Paint(style.ink, 0.16),
    )
    ornaments = style.ornaments._replace(panel=_BARE)
    return replace(style, paper=_BARE, desk=_BARE, knowledge=knowledge, ornaments=ornaments)
