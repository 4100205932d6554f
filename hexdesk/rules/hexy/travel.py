"""A Hexy move: pace, navigation, the sextants crossed, and the check."""

from hexdesk.base.errors import Refusal
from hexdesk.grid.hexes import Hex, edge_bit, opposite, turned
from hexdesk.rules.common import ROADS, Overrulable, barrier, check_passage
from hexdesk.rules.discovery import cover, enter, fix_position, look_around, mention_unfound
from hexdesk.rules.hexy import encounters, fatigue, supplies
from hexdesk.rules.hexy.conditions import hours, is_clear, is_miserable
from hexdesk.rules.hexy.labour import can_work, carried, pay
from hexdesk.rules.hexy.model import HexySituation, HexyTurn, Task
from hexdesk.rules.journal import Action, Kind, Step
from hexdesk.rules.view import View
from hexdesk.rules.words import ground, named
from hexdesk.world.catalogue import site_title
from hexdesk.world.things import PathKind, Terrain

PACES = ("normal", "forced", "mounted", "foraging")
_VERBS = {"normal": "travel", "forced": "hurry", "mounted": "ride", "foraging": "forage"}
_VEERS = {"veer left": -1, "veer right": 1, "arrive": 0}


def usual_pace(now: HexySituation, pace: str) -> str:
    return pace or ("mounted" if now.party.mounted else "normal")


def cost(now: HexySituation, terrain: Terrain | None, pace: str) -> int:
    time = now.rules.time
    ticks: int = time.difficult if terrain and terrain.difficult else getattr(time, pace)
    return ticks * fatigue.slowdown(now)


def followed(now: HexySituation, place: Hex, direction: int) -> PathKind | None:
    """The road or river that joins a hex to its neighbour."""
    for kind in (*ROADS, PathKind.RIVER):
        if now.world.paths.edges(place, kind) & edge_bit(direction):
            return kind
    return None


def guide(now: HexySituation, place: Hex, direction: int) -> str | None:
    """What spares them a navigation roll in any weather."""
    if kind := followed(now, place, direction):
        return f"following the {kind}"
    if now.party.compass:
        return "they have a compass"
    return "a spell guides them" if now.party.spell else None


def landmark_ahead(now: HexySituation, direction: int) -> str | None:
    if not is_clear(now):
        return None
    view, place = View.of_party(now), now.journey.hex
    high = now.world.elevation_at(place) + now.rules.navigation.landmark_height
    for _ in range(view.radius):
        place = place.step(direction)
        for site in view.landmarks.values():
            if site.hex == place:
                return f"steering by {site_title(site)}"
        if view.includes(place) and now.world.elevation_at(place) >= high:
            return f"steering by the {ground(now.world, place)} at {now.grid.number(place)}"
    return None


def go(turn: HexyTurn) -> None:
    direction = turn.step.direction or 0
    in_time = can_work(turn)
    _check_fit(turn)
    task = carried(turn, "go", direction)
    if task and task.begun:
        turn.say(f"They go on {turn.grid.heading(direction)}, with no new roll.", Kind.REASON)
        turn.update(course=task.course)
    else:
        task = _set_out(turn, direction, roll=in_time)
    turn.update(last_direction=direction)
    if in_time:
        _risks(turn, task.pace)
    if pay(turn, task):
        _finish(turn, task, direction)


def _check_fit(turn: HexyTurn) -> None:
    member = fatigue.slowest(turn)
    if member and member.fatigue >= turn.rules.fatigue.halted_at:
        path = f"party.characters.{turn.party.characters.index(member)}.carried"
        carry = Step(verb="set", words=(path, "true"), text=f"{member.name} is carried")
        raise Overrulable(
            f"{member.name} is too fatigued to walk, and halts the party unless carried",
            Action(label=f"Carry {member.name}", step=carry),
        )


def _set_out(turn: HexyTurn, direction: int, *, roll: bool) -> Task:
    paces = [word for word in turn.step.words if word in PACES]
    if len(set(paces)) > 1:
        raise Refusal("A move has one pace")
    pace, here = usual_pace(turn, next(iter(paces), "")), turn.journey.hex
    declared = check_passage(turn, direction)
    if pace == "foraging" and followed(turn, here, direction) in ROADS:
        words = [word for word in turn.step.words if word != pace]
        plain = Action(label="Go without foraging", step=turn.step.but(words=words))
        raise Overrulable("They cannot forage while following a road", plain)
    heading = _navigate(turn, direction) if roll else direction
    priced = here.step(heading) if heading else declared
    return Task(
        verb="go",
        direction=direction,
        pace=pace,
        left=cost(turn, turn.world.terrain_at(priced), pace),
        begun=roll,
        heading=heading,
        course=turn.journey.course,
    )


def _navigate(turn: HexyTurn, direction: int) -> int | None:
    """The direction in which they really go. None loops back."""
    rules, here = turn.rules.navigation, turn.journey.hex
    if reason := guide(turn, here, direction) or landmark_ahead(turn, direction):
        turn.update(course=(), veer=0)
        turn.say(f"No navigation roll: {reason}.", Kind.REASON)
        return direction
    if direction in turn.journey.course:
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
        if not veer:
            turn.say("Navigation: they keep a true course.", Kind.SECRET)
    heading = turned(direction, veer)
    if veer:
        astray = f"Navigation: they veer {'left' if veer < 0 else 'right'}"
        if problem := barrier(turn, here.step(heading), turn.step):
            turn.update(course=(), veer=0)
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


def _finish(turn: HexyTurn, task: Task, direction: int) -> None:
    journey = turn.journey
    if task.heading is None:
        here = turn.grid.number(journey.hex)
        turn.say(f"After {hours(task.left)} they are back at {here}, and know it.", Kind.WARNING)
    else:
        cover(turn, [task.heading])
        mention_unfound(turn, "They leave behind, unfound:")
        place, believed = journey.hex.step(task.heading), journey.believed.step(direction)
        turn.say(
            f"They {_VERBS[task.pace]} {turn.grid.heading(task.heading)} "
            f"to {named(turn.world, place)} in {hours(task.left)}."
        )
        if turn.rules.navigation.marker == "true position":
            fix_position(turn)
            believed = place
        if believed != place:
            turn.say(f"They believe they are at {turn.grid.number(believed)}.", Kind.SECRET)
        turn.update(tasks=())
        enter(turn, place, believed)
        if notes := turn.world.key_at(place).notes:
            turn.say(notes, Kind.SECRET)
        cover(turn, [opposite(task.heading), None])
        mention_unfound(turn, "Unfound here:")
    look_around(turn)
    supplies.refill(turn)
    if task.pace == "foraging":
        supplies.gather(turn, "forage", turn.rules.supplies.forage, "Foraging brings")
    encounters.check(turn)
