"""The ending of a stocked encounter, which tells the GM whose it is, and follows that page."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from hexdesk.rules.contents import Contents
from hexdesk.rules.rows import ASIDE
from hexdesk.rules.tables import table_name
from hexdesk.world.changes import Change, Edit, Topic


def source_words(name: str, number: str = "") -> str:
    """Of a site, with its hex's number, or of a faction."""
    name = table_name(f"the {name[4:]}" if name.startswith("The ") else name)
    return f" (GM: from {name}, {number}.)" if number else f" (GM: of {name}.)"


def sources_in_step(contents: Contents, changes: Sequence[Change]) -> Iterator[Edit]:
    """After a site or a faction is renamed, a site is moved, or a map is renumbered."""
    endings = dict(_endings(contents, changes)) if contents.stocked else {}

    def ending(old: re.Match[str]) -> str:
        return endings.get(old[0]) or endings.get(_unnumbered(old[0]), old[0])

    for key, table in list(contents.tables.items()) if endings else ():
        texts = [ASIDE.sub(ending, row.text) for row in table.rows]
        if texts != [row.text for row in table.rows]:
            rows = [row.but(text=text) for row, text in zip(table.rows, texts, strict=True)]
            yield contents.tables.put(key, table.but(rows=rows))


def _endings(contents: Contents, changes: Sequence[Change]) -> Iterator[tuple[str, str]]:
    """Each that has changed, as it was and as it is."""
    before: dict[tuple[Topic, int], dict[Any, Any]] = {}
    for change in reversed(changes):  # the earliest has things as they were
        if change.topic in (Topic.ARTICLES, Topic.SITES, Topic.GRID):
            before.setdefault((change.topic, change.map or 0), {}).update(change.replaced or {})
    for key, old in before.get((Topic.ARTICLES, 0), {}).items():
        if old and (page := contents.articles.get(key)) and page.name != old.name:
            yield source_words(old.name), source_words(page.name)
    for map_id in {map_id for _, map_id in before} & contents.maps.keys():
        world, sites = contents.worlds[map_id], before.get((Topic.SITES, map_id), {})
        renumbered = (Topic.GRID, map_id) in before
        for key in world.sites if renumbered else sites:
            record, new = contents.stocked.get(key), world.sites.get(key)
            if record and record.map == map_id and new and (old := sites.get(key, new)):
                was, now = (source_words(at.name, world.grid.number(at.hex)) for at in (old, new))
                if renumbered or was != now:
                    yield _unnumbered(was) if renumbered else was, now


def _unnumbered(ending: str) -> str:
    return ending.rpartition(", ")[0]
