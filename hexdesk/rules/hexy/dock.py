"""What Hexy shows in the dock: its status, and the actions open now."""

from hexdesk.grid.hexes import DIRECTIONS
from hexdesk.rules.common import CLIMB, free_actions, go_on, straight_on, vantage
from hexdesk.rules.hexy import fatigue, supplies
from hexdesk.rules.hexy.conditions import clock, hours_left, type_name, weather_text
from hexdesk.rules.hexy.labour import carried, task_name
from hexdesk.rules.hexy.model import HexySituation, Phase, Task
from hexdesk.rules.journal import Action, Step
from hexdesk.rules.party import DEAD
from hexdesk.rules.status import Setting, Status
from hexdesk.rules.words import capital, hours_and_minutes

_WEATHER_ICONS = ("cloud-rain", "cloud-lightning", "wind", "thermometer", "cloud", "sun")


def when(now: HexySituation) -> str:
    journey = now.journey
    late_start = journey.phase is Phase.DAWN and journey.time > 0
    by_clock = journey.phase is Phase.DAY or late_start
    return clock(now, journey.time) if by_clock else str(journey.phase)


def status(now: HexySituation) -> list[Status]:
    journey, rules = now.journey, now.rules
    times = {time: clock(now, time) for time in range(max(24, journey.time + 1))}
    left = f" · {hours_left(now)} h left" if journey.phase is Phase.DAY else ""
    settings = [
        Setting("Day", "journey.day", journey.day, minimum=1),
        Setting("Time", "journey.time", journey.time, times),
    ]
    lines = [Status("clock", f"Day {journey.day} · {when(now)}{left}", settings)]
    if journey.weather:
        types = {at: type_name(now, kind) for at, kind in enumerate(rules.weather.types, 1)}
        severities = {at: severity.name for at, severity in enumerate(rules.weather.severities, 1)}
        settings = [
            Setting("Weather", "journey.weather.0", journey.weather[0], types),
            Setting("Severity", "journey.weather.1", journey.weather[1], severities),
        ]
        icon = _WEATHER_ICONS[journey.weather[0] - 1]
        lines.append(Status(icon, capital(weather_text(now)), settings))
    else:
        lines.append(Status("sunrise", "Weather not yet rolled"))
    if rules.supplies.tracked:
        food, water = (supplies.days_of(now, stock) for stock in (now.party.food, now.party.water))
        settings = [
            Setting("Food, in days for one", "party.food", float(now.party.food)),
            Setting("Water, in days for one", "party.water", float(now.party.water)),
        ]
        lines.append(Status("utensils", supply_words(now), settings, alert=min(food, water) < 1))
    return [*lines, _fatigue_status(now)]


def supply_words(now: HexySituation) -> str:
    food, water = (supplies.days_of(now, stock) for stock in (now.party.food, now.party.water))
    return f"Food {food:g} d · water {water:g} d" if now.rules.supplies.tracked else ""


def _fatigue_status(now: HexySituation) -> Status:
    members = now.party.characters
    levels = {at: f"{at}, {name}" for at, name in enumerate(("fresh", *now.rules.fatigue.effects))}
    settings = [
        Setting(
            f"Fatigue of {member.name}", f"party.characters.{at}.fatigue", member.fatigue, levels
        )
        for at, member in enumerate(members)
    ]
    tired = [member for member in members if 0 < member.fatigue < DEAD]
    if not tired:
        return Status("battery-full", "No fatigue", settings)
    text = "Fatigue: " + ", ".join(f"{member.name} {member.fatigue}" for member in tired)
    return Status("battery-low", text, settings, alert=True)


def reminders(now: HexySituation) -> list[str]:
    by_effect: dict[str, list[str]] = {}
    for member in now.party.living.values():
        if member.fatigue:
            by_effect.setdefault(fatigue.effects(now, member), []).append(member.name)
    lines = [f"{', '.join(names)}: {effects}." for effects, names in by_effect.items()]
    if dead := [member.name for member in now.party.characters if not member.alive]:
        lines.append(f"Dead: {', '.join(dead)}.")
    # The latest task is on the big button, or the Push one.
    for task in now.journey.tasks[:-1]:
        if task.begun:
            lines.append(
                f"Still waiting: {hours_and_minutes(task.left)} of {task_name(now, task)}."
            )
    return lines


def _resume(task: Task, *words: str) -> Step:
    pace = (task.pace,) if task.pace else ()
    return Step(verb=task.verb, direction=task.direction, words=(*pace, *words))


def actions(now: HexySituation) -> list[Action]:
    journey = now.journey
    if journey.phase is not Phase.DAY:
        hint = "Roll the weather and eat"
        offered = [
            Action(
                label="Morning", step=Step(verb="morning"), key="Space", hint=hint, icon="sunrise"
            )
        ]
        if (
            journey.phase is Phase.NIGHT
            and not journey.resting
            and "no sleep" not in journey.risked
        ):
            offered.append(
                Action(label="Spoil the night", step=Step(verb="spoil"), hint="They get no sleep")
            )
        return offered

    hint = "Eat, stand watch and check for an encounter"
    camp = Action(label="Make camp", step=Step(verb="night"), key="N", hint=hint, icon="tent")
    task = journey.tasks[-1] if journey.tasks else None
    if task and task.verb == "go" and not _on_the_map(now, task):  # it has been cropped since
        task = None
    if not hours_left(now):
        offered = [camp.but(key="Space", second_key="N")]
        if journey.resting:
            spoiled = Step(verb="night", words=("spoiled",))
            offered.append(Action(label="Spoil the night", step=spoiled, hint="No sleep, no cure"))
        if task:
            hint = f"Finish {task_name(now, task)} now, and risk fatigue"
            push = _resume(task, "push")
            offered.append(
                Action(
                    label=f"Push on, {task.left} h",
                    step=push,
                    key="P",
                    hint=hint,
                    icon="footprints",
                )
            )
        return [*_work(now), *offered, *_climb(now), *free_actions(now)]

    onward = straight_on(now, journey.last_direction)
    if task:
        onward = [go_on(f"with {task_name(now, task)}", _resume(task))]
    if journey.time == 0:
        hint = "Sustain camp: a day of rest, which cures fatigue"
        camp = Action(label="Stay in camp", step=Step(verb="rest"), key="N", hint=hint, icon="tent")
    return [*_work(now), *onward, camp, *_climb(now), *free_actions(now)]


def _on_the_map(now: HexySituation, move: Task) -> bool:
    return now.grid.contains(now.journey.hex.step(move.heading or move.direction or 0))


def _work(now: HexySituation) -> list[Action]:
    time = now.rules.time

    def offer(label: str, verb: str, key: str, icon: str, ticks: int, aim: str) -> Action:
        task = carried(now, verb)
        hint = f"{aim}: {hours_and_minutes(task.left if task else ticks)}"
        return Action(label=label, step=Step(verb=verb), key=key, icon=icon, hint=hint)

    explore = offer("Explore", "explore", "X", "search", time.explore, "Search for hidden sites")
    if not now.rules.encounters.explore_whole_hex:
        sextants = (
            Action(
                label=f"Sextant {at} ({now.grid.compass(at)})",
                step=Step(verb="explore", direction=at),
                key=str(at),
            )
            for at in DIRECTIONS
        )
        explore = explore.but(choices=tuple(sextants), key="")
    return [
        explore,
        offer(
            "Hunt", "hunt", "H", "crosshair", time.hunt, f"{now.rules.supplies.hunt} days of food"
        ),
        offer("Map", "map", "M", "map", time.map, "Find the ordinary sites and fix their position"),
    ]


def _climb(now: HexySituation) -> list[Action]:
    if high := vantage(now):
        return [
            CLIMB.but(
                hint=f"{capital(high[1])}, {high[0]} ft: {hours_and_minutes(now.rules.time.climb)}"
            )
        ]
    return []
