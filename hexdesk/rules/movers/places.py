"""Where movers are on any map of their land. They travel by the hexes of the outermost."""

from collections.abc import Iterator

from hexdesk.grid.hexes import Hex, line, nearest
from hexdesk.rules.contents import Contents
from hexdesk.rules.movers.track import Track
from hexdesk.world.maps import Maps, outermost, refinements, scale_of


def on_outermost(maps: Maps, map_id: int, place: Hex) -> Hex:
    for detail, _ in refinements(maps, map_id):
        place = detail.parts.parent(place)
    return place


def centre_on(maps: Maps, map_id: int, outer: Hex) -> Hex:
    """The middle of a hex of the outermost map."""
    scale = scale_of(maps, map_id)
    return Hex(outer.q * scale, outer.r * scale)


def place_on(maps: Maps, map_id: int, track: Track, moment: float) -> Hex | None:
    """None if it has left, or is outside what a detail map refines."""
    outer, detail = track.hex_at(moment), maps[map_id].detail
    if detail is None or outer is None:
        return outer
    q, r = track.point_at(moment) or outer
    scale = scale_of(maps, map_id)
    small = Hex(*map(int, nearest(q * scale, r * scale)))
    # On an edge, rounding may have put it in the wrong one of two large hexes.
    inwards = line(small, centre_on(maps, map_id, outer))
    small = next(at for at in inwards if on_outermost(maps, map_id, at) == outer)
    return small if detail.parts.parent(small) in detail.refined else None


def tracks_on(contents: Contents, map_id: int) -> Iterator[tuple[int, Track]]:
    """Of the movers of a map's land, with their ids."""
    land, movers = outermost(contents.maps, map_id), contents.movers
    return (item for item in contents.tracks.items() if movers[item[0]].map == land)


def places_on(contents: Contents, map_id: int, moment: float) -> dict[int, Hex]:
    """By id, of those that are on this map then."""
    maps, detail = contents.maps, contents.maps[map_id].detail
    tracks = tracks_on(contents, map_id)
    if detail:
        shown = {on_outermost(maps, map_id, detail.parts.centre(at)) for at in detail.hexes}
        tracks = ((key, track) for key, track in tracks if track.hex_at(moment) in shown)
    places = ((key, place_on(maps, map_id, track, moment)) for key, track in tracks)
    return {key: place for key, place in places if place}
