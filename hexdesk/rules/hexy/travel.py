"""A Hexy move: pace, navigation, the sextants crossed, and the check."""

import math

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex, opposite, to_arrays, turned
from hexdesk.rules.discovery import arrive, cover, enter, fix_position, look_around, mention_unfound
from hexdesk.rules.hexy import encounters, fatigue, supplies
from hexdesk.rules.hexy.conditions import is_clear, is_miserable
from hexdesk.rules.hexy.labour import can_work, carried, pay, task_name
from hexdesk.rules.hexy.model import LONGEST_TASK, PACES, HexySituation, HexyTurn, Task
from hexdesk.rules.journal import Action, Kind, Overrulable, Step
from hexdesk.rules.maps.legs import move_length, walk_leg
from hexdesk.rules.travel.move_time import charge_move, time_share
from hexdesk.rules.travel.passage import (
    ANYWAY,
    barrier,
    change_before_move,
    check_passage,
    followed,
    followed_name,
    way_for,
)
from hexdesk.rules.travel.ways import ROADS, WayOfTravel, afloat, way_of_site
from hexdesk.rules.view import View
from hexdesk.rules.words import counted, drawn_ground, ground, hours_and_minutes
from hexdesk.world.catalogue import players_title
from hexdesk.world.things import Terrain

_VERBS = {"normal": "travel", "forced": "hurry", "mounted": "ride", "foraging": "forage their way"}
_VEERS = {"veer left": -1, "veer right": 1, "arrive": 0}


def usual_pace(now: HexySituation, pace: str) -> str:
    return pace or ("mounted" if now.way.counts_as == "mounted" else "normal")


def cost(now: HexySituation, terrain: Terrain | None, pace: str, way: WayOfTravel) -> float:
    time, terrain = now.rules.time, None if way.ignores_cost else terrain
    ticks: int = time.difficult if terrain and terrain.difficult else getattr(time, pace)
    ticks = math.ceil(ticks * (terrain.cost if terrain else 1)) * fatigue.slowdown(now)
    return min(ticks * time_share(now, way), LONGEST_TASK)


def allowed(now: HexySituation, place: Hex, direction: int, pace: str) -> bool:
    return pace != "foraging" or followed(now, place, direction) not in ROADS


def _landing(now: HexySituation, place: Hex, direction: int) -> bool:
    """Are they stepping ashore from a boat that must stay on the water?"""
    world, shore = now.world, place.step(direction)
    if not afloat(world, place) or afloat(world, shore):
        return False
    left = (way_of_site(now.contents.ways, site) for site in world.sites.at(place).values())
    return any(left) or not now.way.can_go(world, place, direction)


def guide(now: HexySituation, place: Hex, direction: int) -> str | None:
    """What spares them a navigation roll in any weather."""
    if kind := followed_name(now, place, direction):
        return f"following the {kind}"
    if _landing(now, place, direction):
        return "the shore is before them"
    if now.party.compass:
        return "they have a compass"
    return "a spell guides them" if now.party.spell else None


def landmark_ahead(now: HexySituation, direction: int) -> str | None:
    if not is_clear(now):
        return None
    view, place = View.of_party(now), now.journey.hex
    high = now.world.elevation_at(place) + now.rules.navigation.landmark_height
    ahead = [place := place.step(direction) for _ in range(view.radius)]
    for place, feet in zip(ahead, now.world.elevations(*to_arrays(ahead)).tolist(), strict=True):
        for key, site in now.world.sites.at(place).items():
            if view.spots(key, site):
                return f"steering by {players_title(site)}"
        if feet >= high and view.includes(place):
            return f"steering by the {ground(now.world, place)} at {now.grid.number(place)}"
    return None


def holds_course(now: HexySituation, direction: int, *, plotted: bool) -> bool:
    """Does the last roll cover this move? Only a plotted course may zigzag."""
    return direction in now.journey.course and (plotted or direction == now.journey.last_direction)


def go(turn: HexyTurn) -> None:
    direction = turn.step.direction or 0
    in_time = can_work(turn)
    _check_fit(turn)
    change_before_move(turn)
    task = carried(turn, "go", direction)
    if task and task.begun:
        _resume(turn, task, direction, in_time=in_time)
        took = counted(task.left, "more hour")
    else:
        task, ticks = _set_out(turn, direction, roll=in_time)
        took = hours_and_minutes(ticks)
    turn.update(last_direction=direction)
    if in_time:
        _risks(turn, task.pace)
    if pay(turn, task):
        _finish(turn, task, direction, took)


def _resume(turn: HexyTurn, task: Task, direction: int, *, in_time: bool) -> None:
    if task.heading and not turn.grid.contains(turn.journey.hex.step(task.heading)):
        raise Refusal("The move under way leads off the map: go another way")
    veers = {turned(direction, veer): veer for veer in _VEERS.values()}
    lasting = turn.rules.navigation.veer_whole_course
    turn.update(course=task.course, veer=veers.get(task.heading or 0, 0) if lasting else 0)
    if in_time:
        turn.say("No navigation roll: the move is under way.", Kind.REASON)


def _check_fit(turn: HexyTurn) -> None:
    member = fatigue.slowest(turn)
    if member and member.fatigue >= turn.rules.fatigue.halted_at:
        path = f"party.characters.{turn.party.characters.index(member)}.carried"
        carry = Step(verb="set", words=(path, "true"), text=f"{member.name} is carried")
        raise Overrulable(
            f"{member.name} is too fatigued to walk, and halts the party unless carried",
            Action(label=f"Carry {member.name}", step=carry),
        )


def give_up_move(turn: HexyTurn) -> None:
    for task in turn.journey.tasks:
        if task.verb == "go" and task.begun:
            turn.say(f"They give up {task_name(turn, task)}.", Kind.ROUTINE)
    turn.update(tasks=tuple(task for task in turn.journey.tasks if task.verb != "go"))


def _set_out(turn: HexyTurn, direction: int, *, roll: bool) -> tuple[Task, float]:
    """The move and its exact price. Without `roll` it only waits for the next day."""
    paces = [word for word in turn.step.words if word in PACES]
    if len(set(paces)) > 1:
        raise Refusal("A move has one pace")
    pace, here = usual_pace(turn, next(iter(paces), "")), turn.journey.hex
    declared = check_passage(turn, direction)
    if not allowed(turn, here, direction, pace) and ANYWAY not in turn.step.words:
        words = [word for word in turn.step.words if word != pace]
        plain = Action(label="Go without foraging", step=turn.step.but(words=words))
        anyway = Action(label="Forage anyway", step=turn.step.but(words=(*turn.step.words, ANYWAY)))
        raise Overrulable("They cannot forage while following a road", plain, anyway)
    give_up_move(turn)
    heading = _navigate(turn, direction) if roll else direction
    priced = here.step(heading) if heading else declared
    # A circle that the die brings is as long as on the outermost map.
    circles = heading is None and turn.journey.leg_veer is None
    length = turn.scale if circles else move_length(turn, direction)
    way = way_for(turn, here, heading or direction)
    ticks = min(cost(turn, turn.world.terrain_at(priced), pace, way) * length, LONGEST_TASK)
    task = Task(
        verb="go",
        direction=direction,
        pace=pace,
        left=charge_move(turn, ticks) if roll else math.ceil(ticks),
        begun=roll,
        heading=heading,
        course=turn.journey.course,
        length=length,
    )
    return task, ticks


def _navigate(turn: HexyTurn, direction: int) -> int | None:
    """The direction in which they really go. None loops back."""
    rules, here = turn.rules.navigation, turn.journey.hex
    if reason := guide(turn, here, direction) or landmark_ahead(turn, direction):
        turn.update(course=(), veer=0, leg_veer=turn.journey.leg_veer and 0)
        turn.say(f"No navigation roll: {reason}.", Kind.REASON)
        return direction
    if turn.journey.leg_veer is not None:
        turn.say(f"No navigation roll: one serves for {turn.scale} hexes here.", Kind.REASON)
        veer = turn.journey.leg_veer
    elif holds_course(turn, direction, plotted=bool(turn.step.course)):
        turn.say("No navigation roll: they hold their course.", Kind.REASON)
        veer = turn.journey.veer
    else:
        result = rules.results[turn.roll("navigation").total - 1]
        if result == "loop back":
            turn.update(course=(), veer=0)
            turn.say("Navigation: they go in a circle.", Kind.SECRET)
            return None
        veer = _VEERS[result]
        course = turn.step.course or (direction,)
        turn.update(course=course, veer=veer if rules.veer_whole_course else 0)
        turn.update(leg_veer=veer if turn.scale > 1 else None)
        if not veer:
            turn.say("Navigation: they keep a true course.", Kind.SECRET)
    heading = turned(direction, veer)
    if veer:
        astray = f"Navigation: they veer {'left' if veer < 0 else 'right'}"
        if problem := barrier(turn, heading, turn.step.words):
            turn.update(course=(), veer=0, leg_veer=0 if turn.scale > 1 else None)
            turn.say(f"{astray}, which would lead {problem}, and so circle back.", Kind.SECRET)
            return None
        turn.say(f"{astray}, going {turn.grid.heading(heading)} without knowing it.", Kind.SECRET)
    return heading


def _risks(turn: HexyTurn, pace: str) -> None:
    turn.update(sheltered=False, climb=0)
    if is_miserable(turn):
        fatigue.risk(turn, fatigue.MISERABLE)
    if pace == "forced":
        fatigue.risk(turn, "forced pace")
    fatigue.risk_of_travel(turn)


def _finish(turn: HexyTurn, task: Task, direction: int, took: str) -> None:
    journey = turn.journey
    if task.heading is None:
        turn.say(f"After {took} they are back where they began, and know it.", Kind.WARNING)
    else:
        meant = task.heading if turn.rules.navigation.marker == "true position" else direction
        cover(turn, [task.heading], believed=[meant])
        mention_unfound(turn, "They leave behind, unfound:")
        place, believed = journey.hex.step(task.heading), journey.believed.step(direction)
        if turn.rules.navigation.marker == "true position":
            fix_position(turn)
            believed = place
        # The same words whether or not they are lost: the ground is that of their own map.
        drawn = turn.knowledge.chart.at(believed) and believed != place
        land = drawn_ground(turn.knowledge, believed) if drawn else ground(turn.world, place)
        heading = direction if believed == journey.believed.step(direction) else task.heading
        going = f"{turn.grid.heading(heading)} to {turn.grid.number(believed)} ({land})"
        turn.say(f"They {_VERBS[task.pace]} {going} in {took}.")
        if believed != place:
            truly, thought = turn.grid.number(place), turn.grid.number(believed)
            turn.say(f"They believe they are at {thought}, but are at {truly}.", Kind.SECRET)
        turn.update(tasks=())
        enter(turn, place, believed)
        arrive(turn, [opposite(task.heading), None], [opposite(meant), None])
    look_around(turn)
    supplies.refill(turn)
    for _ in range(walk_leg(turn, task.length)):
        turn.update(leg_veer=None)
        if task.pace == "foraging":
            supplies.gather(turn, "forage", turn.rules.supplies.forage, "Foraging")
        encounters.check(turn)
