"""Words for the GM on how the players' map differs from the world."""

from hexdesk.rules.words import listed
from hexdesk.sight.appearance import Looks, edges_in, layer_in, site_as_seen
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.outdated import Outdated
from hexdesk.sight.strands import kind_words, strands_in_sight
from hexdesk.world.catalogue import kind_of, players_title, site_title
from hexdesk.world.things import PathKind
from hexdesk.world.world import Layer, World

_LAYERS = {
    Layer.ELEVATION: "height",
    Layer.REGION: "region",
    Layer.REALM: "realm",
    Layer.CLIFFS: "cliffs",
    Layer.BORDERS: "border",
}


def describe(world: World, knowledge: Knowledge, change: Outdated) -> str:
    """For one change, as `Outdated.each_at` gives them."""
    for key in change.sites:
        return _site(world, knowledge, key)
    for key in change.labels:
        if key not in knowledge.labels:
            return f"They lack the label “{world.labels[key].text}”."
        return f"They have the label “{knowledge.labels[key].label.text}” as it was."
    if change.stamps:
        return "They have not seen the change to the stamps here."
    for key in change.regions:
        region = world.regions[key]
        if region.name != knowledge.regions[key]:
            return f"They know {region.name} as {knowledge.regions[key]}."
        if region.colour != knowledge.realm_colours.get(key):
            return f"They have {region.name} in its old colour."
        return f"They have the name of {region.name} as it was lettered."
    return _ground(world, knowledge, change)


def _site(world: World, knowledge: Knowledge, key: int) -> str:
    seen, site = knowledge.found[key].site, world.sites.get(key)
    title = players_title(seen)
    if site is None:
        return f"They still have {title}, which is gone."
    if site.hex != seen.hex:
        return f"They have {title} here, but it is at {world.grid.number(site.hex)}."
    if site_as_seen(site).name != seen.name:
        return f"They know {site_title(site)} as {title}."
    if site.kind != seen.kind:
        return f"They have {title} as “{kind_of(seen).title}”, not “{kind_of(site).title}”."
    if site.lettering != seen.lettering:
        return f"They have the name of {title} as it was lettered."
    return f"They have {title} as it was."


def _ground(world: World, knowledge: Knowledge, change: Outdated) -> str:
    then, now = knowledge.seen.get(change.ground), Looks.of(world, *unpack(change.ground))
    old, new = (int(layer_in(looks.land, Layer.TERRAIN)[0]) for looks in (then, now))
    parts = [name for at, name in _LAYERS.items() if then.layer(at) != now.layer(at)]
    parts += (kind for kind in PathKind if edges_in(then.paths, kind) != edges_in(now.paths, kind))
    in_sight = strands_in_sight(world.paths.strands)
    pieces = {*knowledge.pieces.get(int(then.strands[0]), ())}
    pieces ^= {*in_sight.pieces.get(int(now.strands[0]), ())}
    parts += sorted(kind_words(pieces, {**knowledge.path_kinds, **in_sight.kinds}))
    parts += sorted(f"name “{at.name}”" for at in pieces if at.name)
    sentences = []
    if old != new:
        terrain = knowledge.terrains.get(old)
        sentences.append(
            f"They still have {terrain.name.lower() if terrain else 'no terrain'} here."
        )
    if parts:
        sentences.append(f"They have not seen the change to the {listed(dict.fromkeys(parts))}.")
    return " ".join(sentences)
