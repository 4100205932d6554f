"""Meeting something, or finding its signs, in any game."""

from typing import Any

from pydantic import JsonValue

from hexdesk.rules.encounter_rules import EncounterRules
from hexdesk.rules.game import Turn
from hexdesk.rules.journal import Kind
from hexdesk.rules.tables import odds_of_rows
from hexdesk.rules.words import sentence
from hexdesk.world.tables import RandomTable

_NOTHING = ("nothing", "no encounter", "none", "-", "–", "—")
_SURPRISED = {
    (False, False): ("nobody", "Nobody is surprised."),
    (True, False): ("party", "The party is surprised."),
    (False, True): ("others", "The party has surprise on its side."),
    (True, True): ("both", "Both sides are surprised."),
}


def meet(
    turn: Turn[Any, Any],
    who: str = "",
    *,
    signs_only: bool = False,
    lead: str = "",
    facts: dict[str, JsonValue] | None = None,
) -> bool:
    """Meet something in the step's hex, by `turn.rules.meetings`. Did anything come of it?

    Without `who`, it comes from the hex's table. Signs have no surprise, distance or reaction.
    `lead` stands before it, in place of “Encounter” or “Signs”.
    """
    if dismissed(turn):
        return False
    facts = {"signs_only": signs_only, **(facts or {})}
    if not who:
        table = turn.table(turn.target, "night" if turn.game.sky(turn).night else "day")
        if not (who := draw_encounter(turn, table)):
            return False
        facts |= {"result": who, "table": table.name}
        who = sentence(who)
    lead = lead or ("Signs" if signs_only else "Encounter") + at_hex(turn)
    turn.say(sentence(f"{lead}: {who}"), Kind.ENCOUNTER, (), **facts)
    if not signs_only:
        rules = turn.rules.meetings
        surprised = _surprise(turn, rules)
        _distance(turn, rules, surprised=surprised)
        _reaction(turn, rules)
    return True


def dismissed(turn: Turn[Any, Any]) -> bool:
    """Has the GM waved away whatever this step meets? Ask before rolling who it is."""
    if turn.step.quiet:
        turn.say("The GM dismisses the encounter.", Kind.REASON)
    return turn.step.quiet


def draw_encounter(turn: Turn[Any, Any], table: RandomTable) -> str:
    """Empty where the table comes to one of its own rows for nothing."""
    result = turn.roll_table(table)
    if table.own_nothing and _is_nothing(result):
        turn.say(f"No encounter{at_hex(turn)}, by the table {table.name}.", Kind.REASON)
        return ""
    return result or "something"


def odds_of_something(table: RandomTable) -> float:
    """For a table that has its own rows for nothing."""
    return 1 - odds_of_rows(table, _is_nothing)


def at_hex(turn: Turn[Any, Any]) -> str:
    """Names the step's hex, unless it is the party's."""
    return "" if turn.target == turn.journey.hex else f" at {turn.grid.number(turn.target)}"


def _is_nothing(result: str) -> bool:
    words = result.strip().casefold().rstrip(".")
    return words in ("", *_NOTHING) or words.startswith(_NOTHING[:2])


def _surprise(turn: Turn[Any, Any], rules: EncounterRules) -> bool:
    if not rules.surprise_on:
        return False
    # The party's die, then the other side's.
    ours, theirs = turn.roll(
        "surprise", f"2d{rules.surprise_die}", from_table=True, apart=True
    ).faces
    who, text = _SURPRISED[ours <= rules.surprise_on, theirs <= rules.surprise_on]
    turn.say(text, Kind.DETAIL, surprise=who)
    return who != "nobody"


def _distance(turn: Turn[Any, Any], rules: EncounterRules, *, surprised: bool) -> None:
    terrain = turn.world.terrain_at(turn.target)
    dice = rules.distance_by_terrain.get(terrain.family if terrain else "open") or rules.distance
    if dice := (surprised and rules.distance_with_surprise) or dice:
        distance = max(turn.roll("distance", dice, from_table=True).total, 0)
        words = f"{distance:,} {rules.unit}".strip()
        turn.say(f"Distance: {words}.", Kind.DETAIL, distance=distance)


def _reaction(turn: Turn[Any, Any], rules: EncounterRules) -> None:
    if rules.reaction_dice and rules.reactions:
        total = turn.roll("reaction", rules.reaction_dice, from_table=True).total
        rows = sorted(rules.reactions, key=lambda row: row.up_to)
        text = next((row for row in rows if total <= row.up_to), rows[-1]).text
        turn.say(sentence(f"Reaction: {text}"), Kind.DETAIL, reaction=text)
