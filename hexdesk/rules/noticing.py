"""What could tell a lost party that it is lost, in words for the GM to read out."""

from collections.abc import Mapping
from typing import Any

from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.rules.game import Situation
from hexdesk.rules.view import View
from hexdesk.rules.words import drawn_ground, ground, whereabouts
from hexdesk.sight.appearance import Looks, edges_in, layer_in
from hexdesk.sight.hextable import pack
from hexdesk.sight.strands import PathPieces, kind_words, strands_in_sight
from hexdesk.world.catalogue import players_title
from hexdesk.world.things import OwnKind, PathKind
from hexdesk.world.world import Layer

_GUIDES = (PathKind.ROAD, PathKind.TRAIL, PathKind.RIVER)


def clue(now: Situation[Any, Any]) -> str | None:
    """For a party that has just come to a hex, and has yet to draw it."""
    return _site(now) or _path(now) or _land(now)


def _site(now: Situation[Any, Any]) -> str | None:
    knowledge, journey = now.knowledge, now.journey
    for site_id, site in now.world.sites.at(journey.hex).items():
        if knowledge.knows(site_id, site) and knowledge.found[site_id].error != journey.error:
            return f"This looks like {players_title(site)}, but your map has that elsewhere."
    for finding in knowledge.found.values():
        if finding.place == journey.believed and finding.site.hex != journey.hex:
            return f"By your map {players_title(finding.site)} should be here, and it is not."
    return None


def _path(now: Situation[Any, Any]) -> str | None:
    knowledge, journey = now.knowledge, now.journey
    believed = pack(*to_arrays([journey.believed]))
    places, charted = knowledge.drawn_at(journey.hex), knowledge.chart.get(believed).any()
    in_sight = strands_in_sight(now.world.paths.strands)
    present = _kinds(
        Looks.of(now.world, *to_arrays([journey.hex])), in_sight.pieces, in_sight.kinds
    )
    drawn = _kinds(knowledge.drawn.get(believed), knowledge.pieces, knowledge.path_kinds)
    for kind in dict.fromkeys([*_GUIDES, *sorted(present | drawn)]):
        here, expected = kind in present, kind in drawn
        if here and places and journey.believed not in places:
            return f"You know this {kind}, but your map has it elsewhere."
        if charted and here and not expected:
            return f"There is a {kind} here, and your map shows none."
        if expected and not here:
            return f"Your map shows a {kind} here, and there is none."
    return None


def _kinds(
    looks: Looks, pieces: Mapping[int, PathPieces], kinds: Mapping[int, OwnKind]
) -> set[str]:
    """Of the paths in one hex."""
    own = kind_words(pieces.get(int(looks.strands[0]), ()), kinds)
    return own | {kind for kind in _GUIDES if edges_in(looks.paths, kind).any()}


def _land(now: Situation[Any, Any]) -> str | None:
    world, error, origin = now.world, now.journey.error, now.journey.hex
    q, r = View.of_party(now).hexes
    land = now.knowledge.drawn.land.get(pack(q + error.q, r + error.r))
    differs = (land != 0) & (layer_in(land, Layer.TERRAIN) != world.values(Layer.TERRAIN, q, r))
    if not differs.any():
        return None
    nearest = int(differs.argmax())
    place = Hex(int(q[nearest]), int(r[nearest]))
    where = "here" if place == origin else whereabouts(world, origin, place)
    drawn = drawn_ground(now.knowledge, place.plus(error))
    return f"Your map shows {drawn} {where}, but you see {ground(world, place)}."
