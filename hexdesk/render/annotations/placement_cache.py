"""A scene's placements at the zooms last used, kept up to date while the scene is edited."""

import math
from collections.abc import Callable
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from hexdesk.grid.grid import Box
from hexdesk.render.annotations.labels import LabelAnnotator, LabelTable
from hexdesk.render.annotations.path_names import PathNameTable, path_name_source
from hexdesk.render.annotations.placement import (
    ZOOM_STEP,
    Annotation,
    LabelSource,
    Placement,
    SiteSource,
    kept_clear,
    kept_inside,
)
from hexdesk.render.annotations.region_anchors import RegionAnchor, region_anchors
from hexdesk.render.annotations.sites import SITE_INFLUENCE, Priority, SiteAnnotator, marks_sites
from hexdesk.render.geometry.window import Window
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.reader.site_table import SiteTable, differences
from hexdesk.world.changes import Topic

_PLACEMENTS_KEPT = 4
_MOST_ITEMS_KEPT = 8000
_MOST_UPDATES = 12  # after more changes than this, it is quicker to begin again


class AnnotationChanges(NamedTuple):
    """What an edit has done to the annotations."""

    gone: list[object]  # the sites, labels and regions that are no longer as they were
    points: list[complex]  # where something has changed, in map units


def step_zoom(zoom: float) -> float:
    """The zoom whose placement serves this one."""
    return float(ZOOM_STEP ** math.floor(math.log(zoom, ZOOM_STEP) + 1e-9))


class PlacementCache:
    """Gives the `Placement` for a zoom. Call `follow` after every edit of the scene."""

    def __init__(self, reader: SceneReader, frame: Window | None) -> None:
        """`frame` is the whole of a picture, inside which all text is kept."""
        self._reader, self._frame = reader, frame
        self._kept: dict[float, Placement] = {}
        self._shown = 0.0  # the zoom that was last laid out for a frame
        self._sites: SiteTable | None = None  # unread until a zoom is near enough to show any
        self._party, self._path_names = reader.scene.party, PathNameTable(reader.scene)
        self._labels_revision = reader.scene.world.labels.revision

    def at(self, zoom: float) -> Placement:
        """The placement for a zoom that `step_zoom` gave."""
        kept = self._kept
        placement = kept.pop(zoom, None)
        if placement is None:
            placement = Placement(self._label_source(zoom), self._site_source(zoom))
        for old in [at for at in kept if at != self._shown]:
            items = sum(one.size for one in kept.values())
            if len(kept) >= _PLACEMENTS_KEPT or items > _MOST_ITEMS_KEPT:
                del kept[old]
        kept[zoom] = placement
        return placement

    def trimmed(self, zoom: float, cells_in_view: int) -> Placement:
        """Like `at`, but a placement that is large and mostly out of view is begun again."""
        self._shown = zoom
        placement = self.at(zoom)
        if placement.size > _MOST_ITEMS_KEPT and len(placement.cells) > 8 * cells_in_view:
            del self._kept[zoom]
        return self.at(zoom)

    def follow(self, topics: set[Topic]) -> AnnotationChanges:
        """Catch up with the scene, of which only these topics and the party can have changed."""
        scene, edits = self._reader.scene, AnnotationChanges([], [])
        relabelled = scene.world.labels.revision != self._labels_revision
        if (relabelled or Topic.REGIONS in topics) and (old := vars(self).pop("_labels", None)):
            if Topic.REGIONS in topics:
                del self._regions
            new = self._labels
            gone, come = differences(old.subjects, new.subjects)
            edits.gone.extend(old.subjects[index] for index in gone)
            edits.points.extend(new.points[come].tolist())
            for zoom, placement in self._keep_last():
                placement.relabel(self._label_source(zoom), (Priority.PLACED_NAME,))
        if Topic.PATHS in topics and (self._path_names.names or scene.world.paths.strands):
            edits.gone.extend(self._path_names.names)
            self._path_names = PathNameTable(scene)
            for zoom, placement in self._keep_last():
                placement.relabel(self._label_source(zoom), (Priority.PATH_NAME,))
        if Topic.SITES in topics and (before := self._sites):
            after = self._sites = self._reader.sites
            gone, come = differences(before.sites, after.sites)
            edits.gone.extend(before.sites[index] for index in gone)
            edits.points.extend([*after.points[come].tolist(), *before.points[gone].tolist()])
        if scene.party != self._party:
            places = filter(None, (scene.party, self._party))
            edits.points.extend(complex(*scene.world.grid.centre(*place)) for place in places)
        self._party, self._labels_revision = scene.party, scene.world.labels.revision
        if edits.points or Topic.SITES in topics:
            self._update(edits.points)
        return edits

    def _keep_last(self) -> list[tuple[float, Placement]]:
        """Drop all but the placement in use, which alone is worth updating."""
        self._kept = {zoom: kept for zoom, kept in self._kept.items() if zoom == self._shown}
        return list(self._kept.items())

    def _update(self, points: list[complex]) -> None:
        influence = (SITE_INFLUENCE + 0.5) * (1 + 1j)  # sites that share a spot lie a little off it
        if len(points) > _MOST_UPDATES:
            self._kept.clear()
        for zoom, placement in self._keep_last():
            corners = [((point - influence) * zoom, (point + influence) * zoom) for point in points]
            boxes = [Box(least.real, least.imag, most.real, most.imag) for least, most in corners]
            placement.update_sites(boxes, self._site_source(zoom))

    def _label_source(self, zoom: float) -> LabelSource:
        maker, framed = LabelAnnotator(self._reader.scene, self._labels, zoom), self._framing(zoom)
        label = cache(lambda number: (item := maker.annotation(number)) and framed(item))
        along_paths = path_name_source(self._path_names, zoom, framed)
        return lambda box: chain(filter(None, map(label, maker.near(box))), along_paths(box))

    def _site_source(self, zoom: float) -> SiteSource:
        scene, framed = self._reader.scene, self._framing(zoom)
        if marks_sites(scene, zoom):
            self._sites = self._reader.sites
        maker = SiteAnnotator(scene, self._sites or SiteTable(scene.world, []), zoom)
        return SiteSource(
            lambda *cell: filter(None, map(framed, maker.sites_in(*cell))),
            maker.cells_reaching,
            maker.party,
        )

    def _framing(self, zoom: float) -> Callable[[Annotation], Annotation | None]:
        if self._frame is None:
            return lambda item: item
        shown, extent = self._frame.box, self._reader.scene.world.grid.box()
        frame, drift = Box(*(side * self._frame.zoom for side in shown)), self._frame.zoom / zoom
        # A point off the map belongs to a picture that shows the rim nearest to it.
        left, top, right, bottom = (
            outward * math.inf if outward * (side - rim) >= -0.1 else (side + 0.1 * outward) * zoom
            for side, rim, outward in zip(shown, extent, (-1, -1, 1, 1), strict=True)
        )

        covered = [
            Box(*(side * zoom * drift for side in box)) for box in self._reader.scene.covered
        ]

        def framed(item: Annotation) -> Annotation | None:
            belongs = left <= item.anchor.real <= right and top <= item.anchor.imag <= bottom
            return kept_clear(kept_inside(item, frame, drift), covered, drift) if belongs else None

        return framed

    @cached_property
    def _labels(self) -> LabelTable:
        return LabelTable(self._reader.scene, self._regions)

    @cached_property
    def _regions(self) -> list[RegionAnchor]:
        return region_anchors(self._reader.scene.world)
