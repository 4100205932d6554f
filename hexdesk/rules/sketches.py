"""The step `receive`, which hands over a prepared map, and what is said when sight corrects one.

What players hear goes by their own map, so it is the same whether that lies or they are lost.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Ints, from_arrays
from hexdesk.rules.game import Turn
from hexdesk.rules.journal import Kind, Step
from hexdesk.rules.view import View
from hexdesk.rules.words import counted, ground, listed, whereabouts
from hexdesk.sight.appearance import layer_in, terrain_as_seen
from hexdesk.sight.hextable import pack
from hexdesk.sight.prepared import hand_over
from hexdesk.sight.seeing import see_gone, see_sites
from hexdesk.world.catalogue import players_title
from hexdesk.world.things import Site
from hexdesk.world.world import Layer

_MOST_TOLD = 3


def receive_step(prepared_id: int) -> Step:
    return Step(verb="receive", numbers=(prepared_id,))


def receive(turn: Turn[Any, Any]) -> None:
    """It takes no time. They look at nothing, so no lie is found out before their next step."""
    prepared = turn.contents.prepared_maps.get(next(iter(turn.step.numbers), 0))
    if prepared is None:
        raise Refusal("That map is no longer among the prepared ones")
    world, knowledge = turn.contents.worlds[prepared.map], turn.play.knowledge.of(prepared.map)
    turn.apply(hand_over(world, knowledge, prepared, turn.moment))
    turn.say("They get a map, and copy it onto their own.")
    of = f", of {turn.contents.map_name(prepared.map)}" if world is not turn.world else ""
    turn.say(f"It is “{prepared.name}”{of}{', and it lies' * prepared.lies}.", Kind.SECRET)


def check_sketched_ground(turn: Turn[Any, Any], q: Ints, r: Ints) -> None:
    """Call just before they chart these hexes, nearest first."""
    if not len(turn.knowledge.sketch.land.keys):
        return
    wrong = list(_wrong_ground(turn, q, r))
    if wrong:
        more = f"; and {counted(len(wrong) - _MOST_TOLD, 'more hex', 'more hexes')}"
        told = "; ".join(words for _, words in wrong[:_MOST_TOLD]) + more * bool(wrong[_MOST_TOLD:])
        turn.say(f"The sketch on their map is wrong: {told}.", Kind.WARNING)
        numbers = listed(number for number, _ in wrong[: 4 * _MOST_TOLD])
        lost = "They are lost, so the sketch may be right."
        turn.say(
            lost if turn.journey.lost else f"Their map is put right at {numbers}.", Kind.SECRET
        )


def _wrong_ground(turn: Turn[Any, Any], q: Ints, r: Ints) -> Iterator[tuple[str, str]]:
    """Each hex's number, and words for the players."""
    world, knowledge, error = turn.world, turn.knowledge, turn.journey.error
    places = pack(q + error.q, r + error.r)
    sketched = layer_in(knowledge.sketch.land.get(places), Layer.TERRAIN)
    differs = (sketched != 0) & (sketched != world.values(Layer.TERRAIN, q, r))
    differs &= knowledge.chart.get(places) == 0
    ids = np.compress(differs, sketched).tolist()
    for place, key in zip(from_arrays(q[differs], r[differs]), ids, strict=True):
        drawn, true = knowledge.terrains.get(key), world.terrain_at(place)
        # Two terrains of one name may differ only in the GM's secrets.
        if drawn and not (true and terrain_as_seen(true).name == drawn.name):
            where = whereabouts(world, turn.journey.hex, place)
            yield (
                world.grid.number(place),
                f"{ground(world, place)} {where}, not {drawn.name.lower()}",
            )


def check_sketched_sites(turn: Turn[Any, Any], view: View) -> None:
    """Confirm or strike out those that they would see from here."""
    knowledge, world = turn.knowledge, turn.world
    for key, finding in knowledge.found.near(view.origin, view.radius).items():
        drawn = finding.site
        if not (drawn.sketched and finding.error == turn.journey.error and view.shows(drawn)):
            continue
        site, where = world.sites.get(key), whereabouts(world, view.origin, drawn.hex)
        if site and site.hex == drawn.hex:
            turn.apply(see_sites(knowledge, {key: site}, turn.standpoint))
            turn.say(f"They sight {players_title(site)} {where}, as sketched.", Kind.SIGHT)
        else:
            turn.apply(see_gone(knowledge, knowledge.found, [key], turn.standpoint))
            title = players_title(drawn)
            turn.say(f"Their sketch has {title} {where}, but it is not there.", Kind.WARNING)
            truth = f"It is at {world.grid.number(site.hex)}." if site else "There is no such site."
            turn.say(truth, Kind.SECRET)


def misplacement(turn: Turn[Any, Any], site_id: int, site: Site) -> str:
    """Call before they find a site: words for after, if their sketch has it elsewhere."""
    finding = turn.knowledge.found.get(site_id)
    if finding and finding.site.sketched and finding.site.hex != site.hex:
        return f"Their sketch had {players_title(finding.site)} in another place."
    return ""
