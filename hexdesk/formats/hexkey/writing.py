"""A map's key as CSV or Markdown. Both import again unchanged."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.formats.conversion.palette import PaletteBuilder
from hexdesk.formats.hexkey.cells import identity, layout_in_words
from hexdesk.formats.hexkey.secrecy import mentioned
from hexdesk.formats.hexkey.verbatim import (
    JOINER,
    for_spreadsheet,
    is_marked,
    marked,
    marked_terrain,
)
from hexdesk.formats.imported import Report
from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.world.things import Site
from hexdesk.world.world import NO_ELEVATION, UNPAINTED, Layer, World

_HEADINGS = (
    *("hex", "terrain", "elevation", "site", "sextant", "visibility", "notes", "kind"),
    *("landmark", "site height", "cues", "hook", "players' name", "players' text"),
    *("namesake", "tags", "grid"),
)
# A spreadsheet drops the zero of 0304, which does no harm, but also that of 120.10.
_SAFE_NUMBER = re.compile(r"\d{4}|[A-Z]{1,2}\d+")
_INLINE_MARKUP = re.compile(r"[\\`*_~\[\]|#&]")
_ENTITY_START = re.compile(r"&(?=#?\w+;)")
_LIKE_A_HEX = re.compile(r"\W*(?:hex\W*)?[A-Z]{0,3}\W?\d", re.IGNORECASE)


class _Listed(NamedTuple):
    site: Site
    # Among the sites of one name in its hex: whether it is alone, and its place in its sextant.
    alone: bool
    namesake: int


class _Keyed(NamedTuple):
    number: str
    terrain: str  # marked
    elevation: int | None
    gm_only: bool
    notes: str
    tags: tuple[str, ...]
    sites: list[_Listed]


def key_as_csv(world: World) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(_HEADINGS)
    rows = _csv_rows(world)
    writer.writerow([*next(rows), layout_in_words(world.grid)])
    writer.writerows([*row, ""] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def key_as_markdown(world: World) -> bytes:
    """A heading for each hex with notes or sites, then a table of the others."""
    title = inline_name(marked(" ".join(world.settings.title.split())))
    parts = [f"# Hex key: {title}" if title else "# Hex key"]
    parts.append(f"**Grid:** {layout_in_words(world.grid)}")
    others = ["| Hex | Terrain | Elevation |", "|---|---|--:|"]
    inline = cache(inline_name)
    for keyed in _keyed_hexes(world):
        terrain = inline(keyed.terrain)
        elevation = "" if keyed.elevation is None else f"{keyed.elevation:,} ft"
        if keyed.notes or keyed.tags or keyed.sites or keyed.gm_only:
            parts.append(f"## Hex {keyed.number}")
            visibility = "secret" * keyed.gm_only
            facts = {"Terrain": terrain, "Elevation": elevation, "Visibility": visibility}
            facts["Tags"] = inline(_tag_words(keyed.tags))
            parts += bullets(facts), quoted(keyed.notes)
            for listed in keyed.sites:
                parts += _site_parts(world, listed)
        else:
            others.append(f"| {keyed.number} | {terrain} | {elevation} |")
    if len(others) > 2:
        parts += "## Other hexes", "\n".join(others)
    text = "\n\n".join(filter(None, parts)) + "\n"
    # Without the mark, a short file with few accents can pass for Windows-1252.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _keyed_hexes(world: World) -> Iterator[_Keyed]:
    """Each hex that has anything to say, column by column. A blank map gives its first."""
    grid = world.grid
    terrain_ids, elevations = world.layers[Layer.TERRAIN], _elevations(world)
    places = [*(site.hex for site in world.sites.values()), *world.key]
    indices, inside = grid.indices(*to_arrays(places))
    place_at = {int(indices[at]): places[at] for at in np.flatnonzero(inside)}
    listed = (terrain_ids != UNPAINTED) | (elevations != NO_ELEVATION)
    gm_only = (world.layers[Layer.GM_ONLY] != 0) & (terrain_ids != UNPAINTED)
    listed.put([i for i, at in place_at.items() if _is_written(world, at)], True)
    listed[0, 0] |= not listed.any()
    names = {key: marked_terrain(terrain.name) for key, terrain in world.terrains.items()}
    for column in range(grid.columns):
        rows = np.flatnonzero(listed[:, column])
        cells = rows.tolist(), terrain_ids[rows, column].tolist(), elevations[rows, column].tolist()
        for row, terrain_id, feet in zip(*cells, strict=True):
            place = place_at.get(row * grid.columns + column)
            yield _Keyed(
                grid.numbering.format(column + grid.first_column, row + grid.first_row),
                names.get(terrain_id, ""),
                None if feet == NO_ELEVATION else feet,
                bool(gm_only[row, column]),
                world.key_at(place).notes if place else "",
                world.key_at(place).tags if place else (),
                _listed(list(world.sites.at(place).values())) if place else [],
            )


def _is_written(world: World, place: Hex) -> bool:
    return bool(world.key_at(place).notes or world.key_at(place).tags or world.sites.at(place))


def _elevations(world: World) -> NDArray[np.int16]:
    """Those that the GM has set, and the height of any terrain whose name suggests another."""
    palette = PaletteBuilder(Report())
    unusual = np.full(max(world.terrains, default=0) + 1, NO_ELEVATION, np.int16)
    for key, terrain in world.terrains.items():
        if palette.terrains[palette.id_of(terrain.name)].height != terrain.height:
            unusual[key] = terrain.height
    chosen = world.layers[Layer.ELEVATION]
    return np.where(chosen == NO_ELEVATION, unusual[world.layers[Layer.TERRAIN]], chosen)


def _listed(sites: list[Site]) -> list[_Listed]:
    names = Counter(identity(site.name, site.kind) for site in sites)
    seen: Counter[object] = Counter()
    listed = []
    for site in sites:
        name = identity(site.name, site.kind)
        seen[name, site.sextant] += 1
        listed.append(_Listed(site, names[name] == 1, seen[name, site.sextant]))
    return listed


def _csv_rows(world: World) -> Iterator[list[object]]:
    """A row's notes are its site's, so a hex's own notes take a row without one."""
    terrain_cell = cache(for_spreadsheet)
    for number, terrain, elevation, gm_only, notes, tags, sites in _keyed_hexes(world):
        rows = list(map(_site_cells, sites))
        if notes or tags or gm_only or not sites:
            own = ["", "", "secret" * gm_only, notes and _cell(notes), *[""] * 8]
            rows.insert(0, [*own, for_spreadsheet(_tag_words(tags)) if tags else ""])
        cell = number if _SAFE_NUMBER.fullmatch(number) else f"'{number}"
        yield [cell, terrain_cell(terrain), elevation, *rows[0]]
        for row in rows[1:]:
            yield [cell, "", "", *row]


def _cell(text: str, *, name: bool = False) -> str:
    return text and for_spreadsheet(marked(text, name=name))


def _site_cells(listed: _Listed) -> list[object]:
    site = listed.site
    return [
        _cell(site.name, name=True),
        site.sextant or ("" if listed.alone else "centre"),
        site.visibility,
        _cell(site.notes),
        _cell(site.kind),
        "yes" if site.landmark else "",
        site.height or "",
        " ".join(site.cues),
        _cell(site.hook),
        _cell(site.player_name, name=True),
        _cell(site.player_text),
        listed.namesake if listed.namesake > 1 else "",
        for_spreadsheet(_tag_words(site.tags)) if site.tags else "",
    ]


def _site_parts(world: World, listed: _Listed) -> list[str]:
    site = listed.site
    name = marked(site.name, name=True) if site.name else "Unnamed"
    misread = _LIKE_A_HEX.match(name)
    centre = "" if listed.alone else "centre"
    texts = {"Hook": site.hook, "Players' text": site.player_text}
    facts = {
        "Kind": inline_name(marked(site.kind, name=True)),
        "Sextant": world.grid.compass(site.sextant) if site.sextant else centre,
        "Visibility": site.visibility,
        "Landmark": "yes" if site.landmark else "",
        "Site height": f"{site.height:,} ft" if site.height else "",
        "Cues": ", ".join(site.cues),
        "Tags": inline_name(_tag_words(site.tags)),
        "Namesake": str(listed.namesake) if listed.namesake > 1 else "",
        "Players' name": site.player_name and inline_name(marked(site.player_name, name=True)),
        **{label: _without_html(text) for label, text in texts.items() if "\n" not in text},
    }
    return [
        f"### {JOINER if misread else ''}{inline_name(name)}",
        bullets(facts),
        quoted(site.notes),
        *(f"**{label}:**\n{quoted(text)}" for label, text in texts.items() if "\n" in text),
    ]


def _tag_words(tags: tuple[str, ...]) -> str:
    """Marked, if a tag such as `#secret` would hide its site when the key is read again."""
    words = marked(" ".join(f"#{tag}" for tag in tags))
    return JOINER + words if words and mentioned(words) and not is_marked(words) else words


def bullets(facts: dict[str, str]) -> str:
    return "\n".join(f"- **{label}:** {value}" for label, value in facts.items() if value)


def inline_name(text: str) -> str:
    """A name, in which nothing is markup."""
    return _INLINE_MARKUP.sub(r"\\\g<0>", text).replace("<", "&lt;").replace("\n", "&#10;")


def _without_html(text: str) -> str:
    """Notes are Markdown already, and stay so."""
    return _ENTITY_START.sub("&amp;", marked(text)).replace("<", "&lt;")


def quoted(text: str) -> str:
    """In a block quote, the text's own headings, lists and fences cannot disturb the key's."""
    lines = _without_html(text).split("\n") if text else ()
    return "\n".join(f"> {line}" if line else ">" for line in lines)
