"""How long a plotted route will take in Hexy, and its odds."""

from collections.abc import Sequence
from math import prod

from hexdesk.grid.hexes import Hex
from hexdesk.rules.hexy import encounters, travel
from hexdesk.rules.hexy.conditions import clock
from hexdesk.rules.hexy.labour import carried
from hexdesk.rules.hexy.model import HexySituation, Phase
from hexdesk.rules.maps.legs import legs_along
from hexdesk.rules.routes import directions, straight_course
from hexdesk.rules.travel.move_time import whole_units
from hexdesk.rules.travel.passage import way_for
from hexdesk.rules.words import counted, hours_and_minutes, percent


def route_summary(now: HexySituation, route: Sequence[Hex], pace: str) -> list[str]:
    day, ahead = now.rules.time.day, directions(route)
    time = 0 if now.journey.phase is Phase.NIGHT else now.journey.time
    course = now.journey.course if now.journey.phase is Phase.DAY else ()
    total, rolls, fraction = 0.0, 0, now.journey.fraction
    legs, rolled = legs_along(now, len(ahead)), now.journey.leg_veer is not None
    camps: list[Hex] = []
    for at, direction in enumerate(ahead):
        task = carried(now, "go", direction) if at == 0 else None
        if time >= day:
            camps.append(route[at])
            time, course = 0, ()
        kept = pace if travel.allowed(now, route[at], direction, pace) else ""
        terrain, way = now.world.terrain_at(route[at + 1]), way_for(now, route[at], direction)
        cost = travel.cost(now, terrain, travel.usual_pace(now, kept), way)
        if task and task.begun:
            cost, course = task.left, task.course
        elif travel.guide(now, route[at], direction) or (
            at == 0 and not camps and travel.landmark_ahead(now, direction)
        ):
            course = ()
        elif direction not in course and not rolled:
            rolls, course, rolled = rolls + 1, straight_course(ahead[at:]), True
        rolled = rolled and at + 1 not in legs
        ticks, fraction = whole_units(fraction, cost)
        total, time = total + cost, time + ticks
        while time > day:
            camps.append(route[at])
            time -= day

    arrival = now.journey.day + len(camps) + (now.journey.phase is Phase.NIGHT)
    on_day = (
        "today"
        if arrival == now.journey.day
        else f"on {now.contents.dates.within_sentence(arrival)}"
    )
    true = (now.rules.navigation.results.count("arrive") / 6) ** rolls
    quiet = prod(1 - encounters.odds(now, route[at], "day") for at in legs)
    quiet *= prod(1 - encounters.odds(now, place, "night") for place in camps)
    navigation = "No navigation rolls."
    if rolls:
        navigation = (
            f"Up to {counted(rolls, 'navigation roll')}: {percent(true)} to stay on course."
        )
    if ahead and (task := carried(now, "go", ahead[0])) and task.begun and task.heading != ahead[0]:
        navigation = "The move under way has already gone astray."
    return [
        f"{counted(len(ahead), 'hex', 'hexes')}, {hours_and_minutes(total)}: "
        f"arriving {on_day} at {clock(now, time)}.",
        navigation,
        f"{percent(1 - quiet)} to meet something.",
    ]
