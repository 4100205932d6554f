"""Meeting movers as time passes, and the GM's rulings on them."""

from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex
from hexdesk.rules.encounters import meet
from hexdesk.rules.game import Since, Turn
from hexdesk.rules.journal import Action, Kind
from hexdesk.rules.movers.orders import put_down
from hexdesk.rules.movers.places import on_outermost, tracks_on
from hexdesk.rules.movers.sighting import MoverWatch, mover_step
from hexdesk.rules.words import sentence
from hexdesk.world.catalogue import players_title
from hexdesk.world.maps import outermost
from hexdesk.world.things import Visibility

# Hours apart before a meeting counts anew: a caravan on the same road is not met at every hex.
_PARTING = 12
_RULINGS = ("start", "put", "set")  # no time is lived through in these


def _sojourns(turn: Turn[Any, Any], since: Since) -> list[tuple[Hex, float, float]]:
    """The party's hexes on the outermost map, with their times. A move is half in each."""
    maps, journey, end = turn.contents.maps, turn.journey, turn.moment
    here = on_outermost(maps, journey.map, journey.hex)
    if turn.step.verb in _RULINGS or not journey.trail or end < since.moment:
        return [(here, end, end)]
    last, middle = journey.trail[-1], (since.moment + end) / 2  # as the step began
    if last.map not in maps or outermost(maps, last.map) != outermost(maps, journey.map):
        return [(here, end, end)]
    before = on_outermost(maps, last.map, last.hex.minus(last.error))
    if before == here:
        return [(here, since.moment, end)]
    return [(before, since.moment, middle), (here, middle, end)]


def meet_movers(turn: Turn[Any, Any], since: Since) -> None:
    """Those that have shared a hex with the party at any time since, in that order."""
    if not turn.contents.movers:
        return
    sojourns, end = _sojourns(turn, since), turn.moment
    together = {key: moment for key, moment in turn.journey.met if moment <= end}
    meetings: dict[int, float] = {}
    for key, track in tracks_on(turn.contents, turn.journey.map):
        for sojourn in sojourns:
            for begins, ends in track.times_in(*sojourn):
                if key not in together or begins - together[key] > _PARTING:
                    meetings.setdefault(key, begins)
                together[key] = ends
    turn.update(met=tuple(item for item in together.items() if end - item[1] <= _PARTING))
    for key in sorted(meetings, key=meetings.__getitem__):
        _come_upon(turn, key)


def _come_upon(turn: Turn[Any, Any], key: int) -> None:
    mover, mark = turn.contents.movers[key], MoverWatch(turn).marks.get(key)
    if mover.visibility is Visibility.ORDINARY or (mark and mark.in_sight):
        _encounter(turn, key)
    else:
        offer = Action(label="They meet it", step=mover_step("meet", key))
        kind = Kind.CUE if mover.visibility is Visibility.HIDDEN else Kind.SECRET
        turn.say(f"{mover.title} ({mover.visibility}) crosses their path, unseen.", kind, [offer])


def _encounter(turn: Turn[Any, Any], key: int) -> None:
    mover, watch = turn.contents.movers[key], MoverWatch(turn)
    who = players_title(mover.as_site(watch.outer.hex))
    if not meet(turn, who, lead="Encounter", facts={"result": who, "mover": mover.title}):
        return
    turn.apply(watch.mark(key, in_sight=True, met=True))
    if mover.player_text:
        turn.say(turn.contents.as_told(mover.player_text, turn.party_id, "movers", key))
    if who != mover.title:
        turn.say(sentence(f"To you, {who} is {mover.title}"), Kind.SECRET)
    if mover.notes:
        turn.say(mover.notes, Kind.KEY)
    course = turn.contents.tracks[key].course_at(turn.moment)
    place = course.hex(course.step_at(turn.moment))
    if place != watch.outer.hex or course.under_way(turn.moment):
        onward = "travels on" if place == watch.outer.hex else "has left the map"
        if place and place != watch.outer.hex:
            onward = f"is now at {watch.world.grid.number(place)}"
        offer = Action(label="Halt it here", step=mover_step("halt", key))
        turn.say(f"{mover.title} {onward}.", Kind.SECRET, [offer])


def rule_on_mover(turn: Turn[Any, Any]) -> None:
    """The step's word says what to do, and its number to which mover."""
    key, watch = next(iter(turn.step.numbers), 0), MoverWatch(turn)
    mover, words = turn.contents.movers.get(key), turn.step.words
    if mover is None or mover.map != watch.outer.map:
        raise Refusal("That mover is not in the party's land")
    if "meet" in words:
        _encounter(turn, key)
    elif "halt" in words:
        there = put_down(turn.contents, mover, turn.moment, watch.outer.hex)
        turn.apply([turn.contents.movers.put(key, there.going_on(turn.moment, halted=True))])
        turn.say(f"{mover.title} halts in the party's hex.", Kind.SECRET)
    elif place := turn.contents.tracks[key].hex_at(turn.moment):
        turn.apply(watch.mark(key, in_sight=True))
        turn.say(
            f"They learn of {players_title(mover.as_site(place))}, {watch.whereabouts(place)}."
        )
    else:
        raise Refusal(f"{mover.title} has left the map")
    if "show" not in words:
        turn.update(met=tuple({**dict(turn.journey.met), key: turn.moment}.items()))
