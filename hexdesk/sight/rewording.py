"""The edits that reach the party at once, wherever it is.

They are what the GM writes for players, the look of terrains and kinds of path, the place and
shape of labels and names, and marking a thing GM-only. None of them is an event in the world.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from hexdesk.grid.hexes import Hex, Ints, from_arrays
from hexdesk.sight.appearance import (
    REALM_MASK,
    land_mask,
    packed_paths,
    site_as_seen,
    terrain_as_seen,
)
from hexdesk.sight.hextable import pack, unpack
from hexdesk.sight.knowledge import LEVEL_BITS, Knowledge
from hexdesk.sight.outdated import outdated_ground
from hexdesk.sight.strands import digested, kind_as_seen, kind_of_way
from hexdesk.world.changes import Change, Edit, Topic
from hexdesk.world.names import hexes_under_name, name_hex
from hexdesk.world.path_kinds import own_kinds
from hexdesk.world.paths import Strand, Way, add_edges
from hexdesk.world.things import Lettering, Region, Site
from hexdesk.world.world import REGION_LAYERS, Layer, World

# These may stand for news, as a town's name in red does, so they wait to be seen.
_TELLING_LOOKS = {"font", "colour", "spacing"}


def pass_on(world: World, knowledge: Knowledge, changes: Sequence[Change]) -> Iterator[Edit]:
    """For the changes of one command."""
    if knowledge.empty:
        return
    topics = {change.topic for change in changes}
    if Topic.SITES in topics:
        yield _sites(world, knowledge, _hexes(changes, Topic.SITES, knowledge))
    if Topic.LABELS in topics:
        yield _labels(world, knowledge, _hexes(changes, Topic.LABELS, knowledge))
    if Topic.STAMPS in topics:
        stamps = world.stamps.among(*unpack(_hexes(changes, Topic.STAMPS, knowledge)))
        yield knowledge.stamps.remove_many(key for key, at in stamps.items() if at.gm_only)
    if Topic.TERRAINS in topics:
        kept = (key for key in knowledge.terrains if key in world.terrains)
        yield knowledge.terrains.put_many({k: terrain_as_seen(world.terrains[k]) for k in kept})
    if Topic.REGIONS in topics:
        yield from _hide_regions(world, knowledge)
        yield _region_names(world, knowledge)
    if Topic.PATHS in topics:
        hexes = _hexes(changes, Topic.PATHS, knowledge)
        yield from _hide_paths(world, knowledge, hexes)
        yield from _hide_strands(world, knowledge, hexes)
    if topics & {Topic.PATHS, Topic.SETTINGS} and knowledge.path_kinds:
        kinds = (own for own in own_kinds(world).values() if own.id in knowledge.path_kinds)
        yield knowledge.path_kinds.put_many({own.id: kind_as_seen(own) for own in kinds})


def _hexes(changes: Sequence[Change], topic: Topic, knowledge: Knowledge) -> Ints:
    """Packed. A change that names none may concern any that they know."""
    named = (change.hexes for change in changes if change.topic is topic)
    known = knowledge.known.keys, knowledge.sketch.land.keys
    return np.concatenate([pack(*hexes) if hexes else np.append(*known) for hexes in named])


def _sites(world: World, knowledge: Knowledge, hexes: Ints) -> Edit:
    findings = {}
    for key, site in world.sites.among(*unpack(hexes)).items():
        if finding := knowledge.found.get(key):
            # A pin's own name is never for players.
            unnamed = world.settings.plan and finding.site.player_name and not site.player_name
            findings[key] = None if unnamed else finding.but(site=reworded(finding.site, site))
    return knowledge.found.put_many(findings)


def reworded(seen: Site, site: Site) -> Site:
    # Taking the players' name away tells them the true one.
    name = "" if site.player_name else site.name if seen.player_name else seen.name
    shown = site_as_seen(site)
    as_known = (name, seen.hex, seen.sextant) == (shown.name, site.hex, site.sextant)
    follows = as_known and not seen.sketched
    return seen.but(
        lettering=_placed_as(site.lettering, seen.lettering) if follows else seen.lettering,
        name=name,
        player_name=shown.player_name,
        player_text=shown.player_text,
        picture=site.picture,
    )


def _placed_as(now: Lettering | None, seen: Lettering | None) -> Lettering | None:
    """A name in its present place and shape, with the looks that were seen."""
    plain = Lettering()
    shown = (now or plain).but(**(seen or plain).model_dump(include=_TELLING_LOOKS))
    return now if shown == (now or plain) else None if shown == plain else shown


def _region_names(world: World, knowledge: Knowledge) -> Edit:
    """One that is moved onto land that has changed, such as a realm's conquest, waits with it."""

    def on_changed_land(region: Region) -> bool:
        if name_hex(world.grid, region) is None:
            return False
        under = pack(*hexes_under_name(world.grid, region))
        return len(outdated_ground(world, knowledge, under)) > 0

    seen = knowledge.region_lettering
    return seen.put_many(
        {
            key: _placed_as(region.lettering, seen.get(key))
            for key, name in knowledge.regions.items()
            if (region := world.regions.get(key))
            and region.lettering != seen.get(key)
            and region.name == name
            and not on_changed_land(region)
        }
    )


def _labels(world: World, knowledge: Knowledge, hexes: Ints) -> Edit:
    labels = {}
    for key, label in world.labels.among(*unpack(hexes)).items():
        seen = knowledge.labels.get(key)
        if seen and (label.gm_only or (label.text, label.hex) == (seen.label.text, seen.label.hex)):
            as_seen = seen.label.model_dump(include=_TELLING_LOOKS)
            shown = label.ungrouped().but(**as_seen)
            labels[key] = None if label.gm_only else seen.but(label=shown)
    return knowledge.labels.put_many(labels)


def _hide_regions(world: World, knowledge: Knowledge) -> Iterator[Edit]:
    secret = [k for k in knowledge.regions if k in world.regions and world.regions[k].gm_only]
    if secret:
        for table in (knowledge.seen, knowledge.drawn):
            keys = table.land.keys
            looks = table.get(keys)
            region, realm = (np.isin(looks.layer(layer), secret) for layer in REGION_LAYERS)
            yield table.land.set(keys[region], looks.land[region] & ~land_mask(Layer.REGION))
            yield table.paths.set(keys[realm], looks.paths[realm] & ~REALM_MASK)
        yield knowledge.realm_colours.remove_many(secret)
        yield knowledge.region_lettering.remove_many(secret)
        yield knowledge.regions.remove_many(secret)


def _hide_paths(world: World, knowledge: Knowledge, hexes: Ints) -> Iterator[Edit]:
    seen, drawn = knowledge.seen.paths, knowledge.drawn.paths
    for table, sources in (
        (seen, seen.keys),
        (knowledge.sketch.paths, knowledge.sketch.paths.keys),
        (drawn, knowledge.chart.get(drawn.keys) >> LEVEL_BITS),
    ):
        changed = np.isin(sources, hexes)
        q, r = unpack(sources[changed])
        secret = packed_paths(world, q, r, gm_only=True) & ~packed_paths(world, q, r)
        yield table.set(table.keys[changed], table.values[changed] & ~secret)


def _hide_strands(world: World, knowledge: Knowledge, hexes: Ints) -> Iterator[Edit]:
    """A name that is no longer lettered goes too."""
    seen, drawn, sketch = (at.strands for at in (knowledge.seen, knowledge.drawn, knowledge.sketch))
    for table, sources in (
        (seen, seen.keys),
        (sketch, sketch.keys),
        (drawn, knowledge.chart.get(drawn.keys) >> LEVEL_BITS),
    ):
        changed = np.isin(sources, hexes)
        q, r = unpack(sources[changed])
        if not (secret := _secret_strands(world, q, r)):
            continue
        left = []
        for place, digest in zip(from_arrays(q, r), table.values[changed].tolist(), strict=True):
            pieces = (
                at._replace(edges=at.edges & ~secret.get((at.kind, at.name), {}).get(place, 0))
                for at in knowledge.pieces.get(digest, ())
            )
            left.append(digested(tuple(at for at in pieces if at.edges)))
        yield knowledge.pieces.put_many({digest: pieces for digest, pieces in left if digest})
        yield table.set(table.keys[changed], np.array([digest for digest, _ in left], np.int64))


def _secret_strands(world: World, q: Ints, r: Ints) -> dict[tuple[object, str], dict[Hex, int]]:
    """By kind and name: the edges that only a secret line or name crosses."""
    secret: dict[tuple[object, str], dict[Hex, int]] = {}
    for path in world.paths.among(q, r).values():
        way = Way.of(path)
        names = [""] if path.own and way.gm_only else []
        names += [path.name] if path.name and (way.gm_only or not path.lettered) else []
        for name in names:
            edges = add_edges(secret.setdefault((kind_of_way(way), name), {}), path)
            shown = world.paths.strands.get(Strand(way._replace(gm_only=False), name), {})
            edges |= {place: edges[place] & ~shown[place] for place in edges.keys() & shown.keys()}
    return secret
