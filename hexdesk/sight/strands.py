"""How a party remembers the GM's own kinds of path, and the names that run along paths.

No fixed number of bits could hold a hex's share of them. So its looks have a digest of its
`PathPiece`s, which is the same for every party, and each party keeps the pieces under that.
"""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from hexdesk.grid.hexes import Hex, Ints, from_arrays, to_arrays
from hexdesk.sight.hextable import HexTable, pack
from hexdesk.world.paths import Strand, Strands, Way
from hexdesk.world.things import OwnKind, PathKind
from hexdesk.world.world import World


class PathPiece(NamedTuple):
    """One hex's part of a strand."""

    kind: PathKind | int  # the number is the id of one of the GM's own
    name: str
    edges: Annotated[int, Field(ge=1, le=63)]


PathPieces = tuple[PathPiece, ...]


class StrandsInSight(NamedTuple):
    digests: HexTable
    pieces: dict[int, PathPieces]  # by digest
    kinds: dict[int, OwnKind]  # by id, as they are seen


def kind_of_way(way: Way) -> PathKind | int:
    """Of one of the GM's own, nobody can see what it counts as."""
    return way.own.id if way.own else way.kind


def kind_as_seen(own: OwnKind) -> OwnKind:
    """Its id comes from its look, so that it tells players nothing."""
    look = OwnKind(id=0, name=own.name, colour=own.colour, width=own.width, line=own.line)
    return look.but(id=zlib.crc32(look.sort_key().encode()))


@lru_cache(maxsize=1 << 12)
def digested(pieces: PathPieces) -> tuple[int, PathPieces]:
    """A positive number, or 0 for no pieces, and the pieces in a fixed order."""
    plain = sorted((ascii((str(at.kind), at.name, at.edges)), at) for at in set(pieces))
    digest = hashlib.blake2b("".join(text for text, _ in plain).encode(), digest_size=7).digest()
    return int.from_bytes(digest) + 1 if plain else 0, tuple(piece for _, piece in plain)


@lru_cache(maxsize=4)
def strands_in_sight(strands: Strands) -> StrandsInSight:
    shown = {strand: edges for strand, edges in strands.items() if not strand.way.gm_only}
    by_hex: dict[Hex, PathPieces] = defaultdict(tuple)
    for (way, name), edges in shown.items():
        pieces = {mask: (PathPiece(kind_of_way(way), name, mask),) for mask in set(edges.values())}
        for place, mask in edges.items():
            by_hex[place] += pieces[mask]
    pairs = list(map(digested, by_hex.values()))
    digests = np.array([digest for digest, _ in pairs], np.int64)
    kinds = {way.own.id: kind_as_seen(way.own) for way, _ in shown if way.own}
    return StrandsInSight(HexTable(pack(*to_arrays(by_hex)), digests), dict(pairs), kinds)


def strand_digests(world: World, q: Ints, r: Ints) -> Ints:
    if not world.paths.strands:
        return np.zeros(len(q), np.int64)
    digests = strands_in_sight(world.paths.strands).digests.get(pack(q, r))
    inside: Ints = digests * world.grid.indices(q, r)[1]
    return inside


def kind_words(pieces: Iterable[PathPiece], kinds: Mapping[int, OwnKind]) -> set[str]:
    """The names of the GM's own kinds among them, to go in a sentence."""
    ids = (at.kind for at in pieces if isinstance(at.kind, int) and not at.name)
    return {kinds[key].name.lower() for key in ids if key in kinds}


def lay_strands(
    built: World,
    cells: Ints,
    digests: Ints,
    known: Mapping[int, PathPieces],
    kinds: Mapping[int, OwnKind],
) -> None:
    """Put remembered ones on a players' map, which already has the masks of the usual kinds."""
    masks, grid = built.paths.masks, built.grid
    by_strand: dict[tuple[PathKind | int, str], dict[Hex, int]] = defaultdict(dict)
    # In order of hexes, and below of names, so that digests and ids decide nothing.
    for place, digest in sorted(
        zip(from_arrays(*grid.hexes(cells)), digests.tolist(), strict=True)
    ):
        for kind, name, edges in known.get(digest, ()):
            by_strand[kind, name][place] = edges
    ways: dict[PathKind | int, Way] = {kind: Way(kind) for kind in PathKind}
    ways.update((key, Way(own.counts_as, own=own)) for key, own in kinds.items())
    strands = Strands()
    for (kind, name), crossed in sorted(by_strand.items(), key=lambda item: item[0][1]):
        if kind in ways and not name:
            mask = masks.setdefault(ways[kind], np.zeros(grid.shape, np.uint8))
            mask.reshape(-1)[grid.indices(*to_arrays(crossed))[0]] |= np.fromiter(
                crossed.values(), np.uint8
            )
        elif kind in ways and (line := masks.get(ways[kind])) is not None:
            # A name goes with its line, if the GM has taken that back.
            kept = ((at, edges & line.item(grid.cell(at))) for at, edges in crossed.items())
            if shown := {at: edges for at, edges in kept if edges}:
                strands.setdefault(Strand(ways[kind], name), {}).update(shown)
    built.paths.masks = dict(sorted(masks.items()))
    built.paths.strands = Strands(sorted(strands.items(), key=lambda item: item[0][::-1]))
