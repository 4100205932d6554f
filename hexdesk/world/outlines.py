"""Parts of a plan, as polygons. shapely is imported at first use, which a launch never makes."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from hexdesk.base.model import Model
from hexdesk.grid.grid import Box
from hexdesk.grid.layout import Point

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Geometry

# Of a plan's picture. It is the same for all, so that a scale says nothing of a picture's size.
PIXELS_PER_UNIT = 12

_SLIVER = 2  # pixels across

_Pixels = Annotated[int, Field(ge=-(10**6), le=10**6)]
_Ring = Annotated[tuple[tuple[_Pixels, _Pixels], ...], Field(min_length=3)]
_Polygon = Annotated[tuple[_Ring, ...], Field(min_length=1)]  # its rim, then its holes


class Outline(Model):
    """An area with its corners on whole pixels of a plan. Its methods speak in map units."""

    polygons: tuple[_Polygon, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.polygons)

    @classmethod
    def through(cls, corners: Sequence[Point]) -> "Outline":
        """All that a closed line goes round, even if it crosses itself."""
        ring = tuple(map(_in_pixels, corners))
        return _outline(cls(polygons=((ring,),)).geometry) if len(ring) >= 3 else NOWHERE

    @classmethod
    def of_box(cls, box: Box) -> "Outline":
        left, top, right, bottom = box
        return cls.through([(left, top), (right, top), (right, bottom), (left, bottom)])

    @classmethod
    def along(cls, points: Sequence[Point], radius: float) -> "Outline":
        """What a round brush covers."""
        import shapely

        line = shapely.LineString([_in_pixels(at) for at in (points[0], *points)]).simplify(1)
        return _outline(line.buffer(radius * PIXELS_PER_UNIT, quad_segs=10))

    @classmethod
    def joined(cls, parts: Iterable["Outline"]) -> "Outline":
        import shapely

        return _outline(shapely.union_all([part.geometry for part in parts]))

    @cached_property
    def geometry(self) -> "Geometry":
        """In pixels, and valid whatever a file has said."""
        import shapely

        drawn = shapely.MultiPolygon([(rim, holes) for rim, *holes in self.polygons])
        valid = shapely.make_valid(drawn, method="structure", keep_collapsed=False)
        shapely.prepare(valid)
        return valid

    def __or__(self, other: "Outline") -> "Outline":
        return Outline.joined([self, other])

    def __and__(self, other: "Outline") -> "Outline":
        return _outline(self.geometry.intersection(other.geometry))

    def __sub__(self, other: "Outline") -> "Outline":
        """Without the slivers that rounding would leave along slanting edges."""
        rest = self.geometry.difference(other.geometry)
        body = rest.buffer(-_SLIVER / 2, join_style="mitre").buffer(_SLIVER / 2, join_style="mitre")
        return _outline(rest & body)

    def contains(self, point: Point) -> bool:
        import shapely

        if not self or not self.box.left <= point[0] <= self.box.right:  # spares the geometry
            return False
        return bool(shapely.contains_xy(self.geometry, *(at * PIXELS_PER_UNIT for at in point)))

    def covers(self, other: "Outline") -> bool:
        """But for the slivers that rounding leaves along slanting edges."""
        mine, theirs = self.geometry, other.geometry
        return not other or (mine.intersects(theirs) and (theirs - mine).buffer(-_SLIVER).is_empty)

    @property
    def size(self) -> float:
        return float(self.geometry.area) / PIXELS_PER_UNIT**2

    @cached_property
    def box(self) -> Box:
        """It must not be empty."""
        xs, ys = zip(*(corner for ring in self.rings for corner in ring), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @cached_property
    def rings(self) -> list[list[Point]]:
        rings = (ring for polygon in self.polygons for ring in polygon)
        return [[(x / PIXELS_PER_UNIT, y / PIXELS_PER_UNIT) for x, y in ring] for ring in rings]

    @property
    def corner_count(self) -> int:
        return sum(len(ring) for polygon in self.polygons for ring in polygon)


NOWHERE = Outline.model_construct()


def _in_pixels(point: Point) -> tuple[int, int]:
    return round(point[0] * PIXELS_PER_UNIT), round(point[1] * PIXELS_PER_UNIT)


def _outline(geometry: "Geometry") -> Outline:
    """In one form, however the area came about."""
    import shapely

    areas = [part for part in shapely.get_parts(geometry) if part.geom_type == "Polygon"]
    rounded = shapely.set_precision(shapely.MultiPolygon(areas), 1)
    polygons = tuple(
        tuple(
            tuple(map(tuple, shapely.get_coordinates(ring)[:-1].astype(int).tolist()))
            for ring in shapely.get_rings(polygon)
        )
        for polygon in shapely.get_parts(rounded.simplify(0).normalize())
        if not polygon.is_empty
    )
    return Outline.model_construct(polygons=polygons)
