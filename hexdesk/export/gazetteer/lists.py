"""The gazetteer's terrains and random tables."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hexdesk.base.text import folded
from hexdesk.export.extent import cut_out
from hexdesk.export.gazetteer.entries import entry_head, facts
from hexdesk.export.gazetteer.prose import lead, prose, table_anchor, table_link
from hexdesk.export.typeset import style
from hexdesk.export.typeset.blocks import Block
from hexdesk.export.typeset.style import ACCENT, paragraph, span
from hexdesk.export.words import one_line
from hexdesk.grid.grid import Area
from hexdesk.render.text.fonts import Face
from hexdesk.rules.engine import GAMES
from hexdesk.rules.tables import all_tables, built_in_name, built_in_tables, range_text
from hexdesk.rules.words import capital
from hexdesk.world.tables import RandomTable, Role, Stocking
from hexdesk.world.things import HexKey, MapSettings, Region, Terrain
from hexdesk.world.world import Layer, World

_ROLES = {role: label for game in GAMES.values() for role, label in game.roles.items()}
_ENCOUNTER_ROLES: tuple[Role, ...] = ("day", "night")
_CHANCE = "Encounter"
_ROWS_KEPT_WHOLE = 12  # a table of no more rows is not parted between columns
_LONGEST_KEPT_ROW = 300  # letters


def stocking_blocks(stocking: Stocking) -> list[Block]:
    lines = {label: stocking.tables.get(role) for role, label in _ROLES.items()}
    if stocking.chance is not None:
        lines[_CHANCE] = f"on a check of {stocking.chance} or less" if stocking.chance else "never"
    html = "".join(
        prose(lead(label) + (span(value, px=14) if label == _CHANCE else table_link(value, 14)))
        for label, value in lines.items()
        if value
    )
    return [Block(html, above=4)] if html else []


def _named(name: str, details: str, stocking: Stocking, colour: str = "") -> list[Block]:
    """With a hex of the colour, if there is one."""
    tables = stocking_blocks(stocking)
    html = paragraph(span(name, "", Face.PLACE, 17), tight=True) + details
    head = Block(html, above=12, keep=bool(tables))
    if colour:
        head.indent, head.drawing = 34, partial(_draw_swatch, colour)
    return [head, *tables]


def _draw_swatch(colour: str, painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor(colour).darker(140), 0.8))
    painter.setBrush(QColor(colour))
    painter.drawPolygon(style.hexagon(box.topLeft() + QPointF(14, 18), 14))


def _hexes(count: int) -> str:
    return f"{count:,} {'hex' if count == 1 else 'hexes'}"


def _terrains(world: World, area: Area) -> Iterator[tuple[Terrain, int]]:
    """Those on the map, each with its count of hexes and the encounter tables that serve it."""
    counts = np.bincount(cut_out(world, world.layers[Layer.TERRAIN], area).ravel())
    general = world.settings.stocking
    for key, terrain in sorted(world.terrains.items(), key=lambda item: folded(item[1].name)):
        if key < len(counts) and counts[key]:
            usual = {
                role: built_in_name(terrain.family, role)
                for role in _ENCOUNTER_ROLES
                if role not in general.tables
            }
            stocking = terrain.stocking.but(tables=usual | terrain.stocking.tables)
            yield terrain.but(stocking=stocking), int(counts[key])


def terrain_blocks(world: World, area: Area) -> list[Block]:
    settings = world.settings
    blocks = _named("The whole map", facts(f"{settings.climate} climate"), settings.stocking)
    for terrain, count in _terrains(world, area):
        details = facts(
            _hexes(count),
            f"{terrain.height:,} ft" if terrain.height else "",
            "difficult" * terrain.difficult,
            f"takes {terrain.cost:g} × as long" * (terrain.cost != 1),
            "trees to climb" * terrain.wooded,
            "needs boats" * terrain.water,
            "fresh water" * terrain.drinkable,
        )
        blocks += _named(capital(terrain.name), details, terrain.stocking, terrain.colour)
    return blocks


def _tables_in_use(world: World, area: Area) -> list[RandomTable]:
    """The campaign's own, then those built in that it assigns or calls."""
    terrains = (terrain for terrain, _ in _terrains(world, area))
    owners: list[HexKey | Region | Terrain | MapSettings]
    owners = [*world.key.values(), *world.regions.values(), *terrains, world.settings]
    assigned = {name.casefold() for owner in owners for name in owner.stocking.tables.values()}
    tables = all_tables(world)
    used = dict.fromkeys([*world.tables, *(assigned & tables.keys())])
    unread = list(used)
    while unread:
        text = " ".join(row.text for row in tables[unread.pop()].rows).casefold()
        called = [name for name in built_in_tables() if name not in used and f"[{name}]" in text]
        used |= dict.fromkeys(called)
        unread += called
    return [tables[name] for name in sorted(used, key=lambda at: (at not in world.tables, at))]


def table_blocks(world: World, area: Area) -> list[Block]:
    blocks = []
    for table in _tables_in_use(world, area):
        blocks.append(head := entry_head(table.name, table.dice))
        head.bookmark, head.anchors = (1, one_line(table.name)), (table_anchor(table.name),)
        indent = min(max((len(range_text(row)) for row in table.rows), default=0) * 8 + 18, 120)
        for at, row in enumerate(table.rows):
            together = len(table.rows) <= _ROWS_KEPT_WHOLE or at in (0, len(table.rows) - 2)
            blocks.append(
                Block(
                    prose(span(row.text or " ", px=14)),
                    above=0,
                    indent=indent,
                    padding=2,
                    least_height=20,
                    keep=together and len(row.text) <= _LONGEST_KEPT_ROW,
                    drawing=partial(_draw_row, range_text(row), indent, shaded=at % 2 == 1),
                )
            )
        blocks[-1].keep = False
    return blocks


def _draw_row(faces: str, indent: float, painter: QPainter, box: QRectF, *, shaded: bool) -> None:
    if shaded:
        style.shade(painter, box)
    cell = QRectF(box.left(), box.top() + 3, indent - 4, 16)
    style.write(painter, cell, faces, Face.NUMBER, 11, ACCENT, Qt.AlignmentFlag.AlignHCenter)
