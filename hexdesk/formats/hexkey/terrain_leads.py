"""Written keys whose entries start with their terrain: `0304 Forest: charcoal kilns`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.formats.hexkey.terrain_cell import parse_terrain
from hexdesk.formats.text.markdown import plain
from hexdesk.world.catalogue import site_kinds, stock_terrains

_TERRAIN_LEADS = (
    re.compile(r"(?:\*\*|__|\*|[(\[])([^*_()\[\]:.]{2,40})[:.]?(?:\*\*|__|\*|[)\]])[\s:：.,–—-]*"),
    re.compile(r"(.{2,40}?)(?:[:：;—|\t]|\.(?:\s|$)|\s[-–]\s|$)"),
    re.compile(r"([^,]{2,40}),"),
)
_TERRAIN_ASIDE = re.compile(r"([^.:(\[]{1,60}?) ?[(\[]([^()\[\]]{2,40})[)\]]")


class TerrainLead(NamedTuple):
    """An entry's first line, split into its terrain and the rest."""

    terrain: str
    rest: str
    after_name: bool  # as in `Old mill (forest)`; otherwise the rest only describes the hex


def terrain_leads(first_lines: Mapping[int, str]) -> dict[int, TerrainLead]:
    """Of the entries, by the same keys. Empty unless most start so: `Pond.` floods no hex."""
    leads = {at: lead for at, line in first_lines.items() if (lead := _lead_of(line))}
    names = [lead.terrain for lead in leads.values()]
    pure = [name for name in names if vocabulary().is_terrain(parse_terrain(name).terrain)]
    stock = {terrain.name.casefold() for terrain in stock_terrains().values()}
    sure = len(pure) > 1 or any(name.casefold() in stock for name in pure)
    usual = 2 * len(leads) > len(first_lines) and 2 * len(pure) >= len(leads)
    return leads if sure and usual else {}


def _lead_of(text: str) -> TerrainLead | None:
    for pattern in _TERRAIN_LEADS:
        if (lead := pattern.match(text)) and _is_ground(terrain := plain(lead[1]).strip()):
            return TerrainLead(terrain, text[lead.end() :].strip(), False)
    aside = _TERRAIN_ASIDE.match(text)
    if aside and vocabulary().is_terrain(aside[2]):
        return TerrainLead(aside[2], aside[1] + text[aside.end() :], True)
    return None


def _is_ground(text: str) -> bool:
    terrain_cell = parse_terrain(text)
    if terrain_cell.guessed:  # `Town` and `River` are, but `Old mill` is a site
        return len(text.split()) == 1 and all(
            site_kinds()[k].settlement for k in terrain_cell.site_kinds
        )
    return (
        not terrain_cell.notes
        and len(text.split()) <= 4
        and bool(vocabulary().look(terrain_cell.terrain))
    )
