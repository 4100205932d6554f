"""The gazetteer's regions or realms, each with a small map of where it lies."""

from collections import Counter, defaultdict
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.export.extent import cut_out
from hexdesk.export.gazetteer.entries import (
    SHORT_NAME,
    EntryWriter,
    Indexed,
    anchor_of,
    entry_head,
    facts,
    guide_word,
    marked,
    tags_of,
)
from hexdesk.export.gazetteer.lists import stocking_blocks
from hexdesk.export.gazetteer.prose import prose
from hexdesk.export.gazetteer.reference import alphabetical
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.style import ACCENT, span
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Area
from hexdesk.grid.hexes import Ints
from hexdesk.rules.words import capital, counted, listed, sentence
from hexdesk.world.catalogue import site_title
from hexdesk.world.world import Layer, World

_LOCATOR = QSizeF(120, 96)  # dots, at the most
_PIXELS_PER_DOT = 3
_FADED = 0.45  # the strength of the land's colour outside the region
_MOST_SITES = 40  # named in a region's entry


class RegionSection:
    """`pages` are those of the regions that have hexes in the area, by the regions' ids."""

    def __init__(self, world: World, area: Area, writer: EntryWriter, layer: Layer) -> None:
        self._world, self._area, self._writer, self._which = world, area, writer, layer
        self._layer = cut_out(world, world.layers[layer], area)
        keys = [key for key in np.flatnonzero(np.bincount(self._layer.ravel())).tolist() if key]
        keys.sort(key=lambda key: alphabetical(world.regions[key].name))
        wiki = writer.campaign and writer.campaign.wiki
        self.pages = {
            key: wiki.region_page(world.id, key) if wiki else PageId(PageStore.REGION, key)
            for key in keys
        }

    def blocks(self) -> list[Block]:
        world, area, writer = self._world, self._area, self._writer
        rows, columns = np.nonzero(self._layer)
        ids = self._layer[rows, columns].astype(np.int64)
        pairs = ids << 16 | cut_out(world, world.layers[Layer.TERRAIN], area)[rows, columns]
        grounds: dict[int, Counter[str]] = defaultdict(Counter)
        for pair, count in np.transpose(np.unique(pairs, return_counts=True)).tolist():
            if terrain := world.terrains.get(pair & 0xFFFF):
                grounds[pair >> 16][terrain.name.lower()] += count
        sizes, across, down = (np.bincount(ids, weights) for weights in (None, columns, rows))
        sites, blocks = self._sites(), []
        for key, page in self.pages.items():
            region, size = world.regions[key], int(sizes[key])
            written = writer.campaign.wiki.item(page) if writer.campaign else region
            middle = area.left + round(across[key] / size), area.top + round(down[key] / size)
            lie = f"{counted(size, 'hex', 'hexes')} around {world.grid.numbering.format(*middle)}"
            land = listed(name for name, _ in grounds[key].most_common(3))
            climate = f"{region.climate} climate" if region.climate else ""
            seat = world.capital_of(key)
            realm = (
                f"realm, with its capital at {site_title(world.sites[seat])}" if seat else "realm"
            )
            about = prose(span(sentence(capital(land)))) * bool(land) + facts(
                marked("GM-only") * region.gm_only,
                realm * bool(region.colour),
                lie,
                climate,
                tags_of(written),
            )
            head = entry_head(region.name, secret=region.gm_only)
            name = one_line(region.name, SHORT_NAME)
            head.anchors, head.bookmark = (anchor_of(page),), (1, name)
            writer.index.append(Indexed(name, region.kind, anchor_of(page), region.gm_only))
            locator = Block(about, above=7, indent=self._size.width() + 12)
            locator.least_height, locator.drawing = self._size.height(), partial(self._draw, key)
            named = writer.named("Sites", sites[key] * (len(sites[key]) <= _MOST_SITES), page)
            head.running_head = guide_word(name)
            tables = stocking_blocks(region.stocking)
            blocks += writer.whole([head, locator, *writer.body(page, written), *named, *tables])
        return blocks

    def _sites(self) -> dict[int, list[PageId]]:
        """Those with names, in the GM's book."""
        world, writer, found = self._world, self._writer, defaultdict(list)
        for key, site in sorted(world.sites.items(), key=lambda at: alphabetical(at[1].name)):
            page = writer.site_page(world.id, key)
            if writer.campaign and site.name and page in writer.printed:
                found[world.value(self._which, site.hex)].append(page)
        return found

    @cached_property
    def _size(self) -> QSizeF:
        left, top, right, bottom = self._world.grid.box(self._area)
        size = QSizeF(right - left, bottom - top).scaled(
            _LOCATOR, Qt.AspectRatioMode.KeepAspectRatio
        )
        return size.expandedTo(QSizeF(4, 4))

    @cached_property
    def _samples(self) -> tuple[Ints, NDArray[np.uint8]]:
        """The region and the colour of the land under each pixel of a locator."""
        world, pixels = self._world, (self._size * _PIXELS_PER_DOT).toSize()
        left, top, right, bottom = world.grid.box(self._area)
        x, y = np.meshgrid(
            np.linspace(left, right, pixels.width()), np.linspace(top, bottom, pixels.height())
        )
        cells, inside = world.grid.indices(*world.grid.hexes_at(x.ravel(), y.ravel()))
        regions, terrains = (
            (world.layers[layer].take(cells) * inside).reshape(x.shape)
            for layer in (self._which, Layer.TERRAIN)
        )
        colours = np.full((max(world.terrains, default=0) + 1, 3), 255, np.uint8)
        for key, terrain in world.terrains.items():
            colours[key] = _channels(terrain.colour)
        return regions, colours[terrains]

    def _draw(self, key: int, painter: QPainter, box: QRectF) -> None:
        regions, land = self._samples
        within = regions == key
        pixels = np.where(within[..., None], land, 255 - (255 - land) * _FADED).astype(np.uint8)
        padded = np.pad(within, 2)
        core = within & padded[4:, 2:-2] & padded[:-4, 2:-2] & padded[2:-2, 4:] & padded[2:-2, :-4]
        pixels[within & ~core] = _channels(ACCENT)
        height, width = within.shape
        image = QImage(pixels.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.drawImage(QRectF(box.topLeft(), self._size), image.copy())


def _channels(colour: str) -> tuple[int, int, int]:
    parsed = QColor(colour)
    return parsed.red(), parsed.green(), parsed.blue()
