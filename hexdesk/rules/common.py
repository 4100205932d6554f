"""Procedures that both games share, most of them the GM's own rulings."""

from functools import reduce
from operator import getitem
from typing import Any

from pydantic import ValidationError

from hexdesk.base.errors import Refusal, first_complaint
from hexdesk.rules import discovery
from hexdesk.rules.discovery import AnyTurn, enter, find, fix_position, look_around
from hexdesk.rules.game import Situation, Verb
from hexdesk.rules.journal import Action, Kind, Step
from hexdesk.rules.maps.entering import enter_map, leave_map
from hexdesk.rules.maps.plans import linger, move_marker
from hexdesk.rules.movers.meeting import rule_on_mover
from hexdesk.rules.quests import QUEST_WORDS, quest
from hexdesk.rules.regrouping import share, split
from hexdesk.rules.sketches import receive
from hexdesk.rules.status import Setting
from hexdesk.rules.travel.changing import change_way, way_actions
from hexdesk.rules.travel.passage import barrier
from hexdesk.rules.words import named, whereabouts
from hexdesk.sight.appearance import cue_mark
from hexdesk.sight.knowledge import Finding
from hexdesk.world.catalogue import players_title, site_title

CLIMB = Action(label="Climb", step=Step(verb="climb"), key="C", icon="mountain")
COMMON_KEYS = {"Space": "The day's next step", "N": "Camp or rest", "X": "Explore", "C": "Climb"}
# Every defined game has the same keys to give out, so that none need be read before it is played.
DEFINED = "defined"
DEFINED_KEYS = COMMON_KEYS | {
    "H": "Hunt or forage",
    "P": "Push on",
    "R": "Roll a save",
    **{str(number): f"The game's own action {number}" for number in range(1, 7)},
}


def go_on(how: str, step: Step) -> Action:
    return Action(label=f"Go on {how}", step=step, key="Space", icon="footprints")


def straight_on(now: Situation[Any, Any], direction: int | None) -> list[Action]:
    """Another move in the last direction, unless it would be refused."""
    if direction is None or barrier(now, direction):
        return []
    return [go_on(now.grid.heading(direction), Step(verb="go", direction=direction))]


def free_actions(now: Situation[Any, Any]) -> list[Action]:
    """Those that take no time in any game."""
    visits = (discovery.visit_action(*item) for item in discovery.unreached_here(now).items())
    return [*visits, *way_actions(now)]


def vantage(now: Situation[Any, Any]) -> tuple[int, str] | None:
    """The highest thing to climb in the party's hex: its height and its name."""
    options = [
        (site.height, players_title(site))
        for site in discovery.expected_here(now).values()
        if site.height
    ]
    terrain = now.world.terrain_at(now.journey.hex)
    if terrain and terrain.wooded:
        options.append((now.rules.sight.tree, "a tree"))
    return max(options, default=None)


def need_vantage(turn: AnyTurn) -> tuple[int, str]:
    if found := vantage(turn):
        return found
    raise Refusal("There is nothing to climb here: no trees, and no known site with a height")


def climb(turn: AnyTurn) -> None:
    height, what = need_vantage(turn)
    turn.update(climb=height)
    for site_id, site in discovery.unreached_here(turn).items():
        if (site.height, players_title(site)) == (height, what):
            discovery.reach(turn, site_id)
    turn.say(f"They climb {what}, {height} ft up.")
    look_around(turn)


def put_party(turn: AnyTurn) -> None:
    """Put the party in a hex, knowing where it is."""
    came_from = turn.journey.hex if turn.step.verb == "put" else None
    if turn.step.map not in (None, turn.journey.map):
        came_from = None
        fix_position(turn)
        turn.update(map=turn.step.map, hex=turn.target, believed=turn.target, cues=())
    if not turn.grid.contains(turn.target):
        raise Refusal("The party must stand on the map")
    if turn.world.settings.plan:
        move_marker(turn, came_from)
        look_around(turn)
        return
    verb = "starts at" if turn.step.verb == "start" else "is put at"
    turn.say(f"The party {verb} {named(turn.world, turn.target)}.")
    fix_position(turn)
    enter(turn, turn.target, turn.target)
    turn.game.arrive(turn)
    look_around(turn)


def _fix(turn: AnyTurn) -> None:
    here = turn.grid.number(turn.journey.hex)
    if fix_position(turn):
        turn.say(f"They get their bearings: they are at {here}, and their map is put right.")
        look_around(turn)
        discovery.offer_visits(turn, discovery.unreached_here(turn))
    else:
        turn.say(f"They check their bearings: they are at {here}, as they thought.")


def _visit(turn: AnyTurn) -> None:
    """Go to the known site that the step names by its id or its sextant, or else to all here."""
    step = turn.step
    sites = [
        key
        for key, site in discovery.expected_here(turn).items()
        if key in (step.numbers or (key,)) and step.direction in (None, site.sextant)
    ]
    if not sites:
        raise Refusal("They know of no such site in this hex")
    for site_id in sites:
        discovery.reach(turn, site_id)


def _linger(turn: AnyTurn) -> None:
    linger(turn)
    look_around(turn)


def _note(turn: AnyTurn) -> None:
    if not turn.step.text.strip():
        raise Refusal("A note needs some words")
    turn.say(turn.step.text.strip(), Kind.NOTE)


def _reveal(turn: AnyTurn) -> None:
    site_id = next(iter(turn.step.numbers), 0)
    site = turn.world.sites.get(site_id)
    if site is None or site.hex != turn.step.hex:
        raise Refusal("That site is no longer there")
    if turn.knowledge.knows(site_id, site):
        raise Refusal(f"The players already know {site_title(site)}")
    where = whereabouts(turn.world, turn.journey.hex, site.hex)
    if "nameless" in turn.step.words:
        cue = Finding(site=cue_mark(site), error=turn.journey.error)
        turn.apply([turn.knowledge.cues.put(site_id, cue)])
        turn.say(f"A “?” goes on their map, {where}.")
        turn.say(f"It stands for {site_title(site)}.", Kind.SECRET)
    else:
        text = f"They learn of {players_title(site)}, {where}."
        find(turn, site_id, text, reached=site.hex == turn.journey.hex)


def ruling(changes: list[tuple[Setting, Any]]) -> Step:
    """The step that gives settings new values."""
    words = (word for setting, value in changes for word in (setting.path, str(value)))
    said = (_new_value(setting, value) for setting, value in changes)
    return Step(verb="set", words=tuple(words), text="; ".join(said))


def _new_value(setting: Setting, value: Any) -> str:
    shown = f"{value:g}" if isinstance(value, float) else setting.choices.get(value, value)
    return f"{setting.label} → {shown}"


def _set(turn: AnyTurn) -> None:
    """The step's words are pairs of a setting's path and its new value."""
    state: Any = {
        "journey": turn.journey.model_dump(mode="json"),
        "party": turn.party.model_dump(mode="json"),
    }
    try:
        for path, value in zip(turn.step.words[::2], turn.step.words[1::2], strict=True):
            *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
            reduce(getitem, parents, state)[last] = value
    except (LookupError, TypeError, ValueError) as error:
        raise Refusal("That is not something to rule on now") from error
    before = turn.journey
    try:
        turn.journey = type(turn.journey).model_validate(state["journey"])
        turn.party = type(turn.party).model_validate(state["party"])
    except ValidationError as error:
        raise Refusal(first_complaint(error)) from error
    turn.game.after_ruling(turn, before)
    turn.say(f"Ruling: {turn.step.text}.", Kind.NOTE)
    look_around(turn)


COMMON_VERBS: dict[str, Verb[Any, Any]] = {
    "enter": Verb(enter_map),
    "by": Verb(change_way),
    "fix": Verb(_fix),
    "leave": Verb(leave_map),
    "linger": Verb(_linger),
    "mover": Verb(rule_on_mover, words=("show", "meet", "halt")),
    "note": Verb(_note),
    "put": Verb(put_party),
    "receive": Verb(receive),
    "quest": Verb(quest, words=QUEST_WORDS),
    "reveal": Verb(_reveal, words=("nameless",)),
    "set": Verb(_set),
    "share": Verb(share),
    "split": Verb(split),
    "visit": Verb(_visit),
}
