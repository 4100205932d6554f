"""Finds a game, in code or defined, and plays one step of it."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from hexdesk.base.bundled import RESOURCES
from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DAY
from hexdesk.rules.brighter_worlds.game import BrighterWorlds
from hexdesk.rules.common import put_party
from hexdesk.rules.contents import Contents
from hexdesk.rules.game import Game, Situation, Turn
from hexdesk.rules.hexy.game import Hexy
from hexdesk.rules.journal import Entry, Step
from hexdesk.rules.maps.plans import check_fits_plan
from hexdesk.rules.movers.sighting import look_for_movers
from hexdesk.rules.passing import catch_up
from hexdesk.rules.regrouping import join, other_party
from hexdesk.rules.roller import Ask, GivenDice, Roller
from hexdesk.rules.state import Journey
from hexdesk.world.changes import Transaction

AnySituation = Situation[Any, Any]
AnyGame = Game[Any, Any]
Definitions = Mapping[str, Any]  # as `Contents.definitions` has them

# Those that are written in code. Every other is a definition.
GAMES: dict[str, AnyGame] = {game.id: game for game in (Hexy(), BrighterWorlds())}


@cache
def shipped_ids() -> tuple[str, ...]:
    return tuple(json.loads((RESOURCES / "games" / "shipped.json").read_bytes()))


def default_game() -> str:
    """For a party that is put down without a choice of game."""
    return shipped_ids()[0]


def game_ids(definitions: Definitions | None = None) -> list[str]:
    """In the order in which they are offered."""
    return list(dict.fromkeys([default_game(), *GAMES, *shipped_ids(), *(definitions or ())]))


def game_named(name: str, definitions: Definitions | None = None) -> AnyGame:
    """A campaign's definition replaces the shipped one with its id."""
    if name in GAMES:
        return GAMES[name]
    if name not in (names := game_ids(definitions)):
        raise Refusal(f"there is no game called '{name}'; choose from {', '.join(names)}")
    from hexdesk.rules.defined import library  # too slow to import at every launch

    if definitions and name in definitions:
        return library.stored_game(name, definitions[name])
    return library.shipped_game(name)


def all_games(definitions: Definitions | None = None) -> dict[str, AnyGame]:
    return {name: game_named(name, definitions) for name in game_ids(definitions)}


def situation(
    contents: Contents, party_id: int, journey: Journey | None = None
) -> AnySituation | None:
    journey = journey or contents.parties[party_id].journey
    if journey is None:
        return None
    return Situation(contents, party_id, game_named(journey.game, contents.definitions), journey)


def perform(
    contents: Contents,
    party_id: int,
    step: Step,
    transaction: Transaction,
    given: GivenDice,
    *,
    ask: Ask,
) -> Entry:
    """Apply a step's edits. If this raises, the caller reverses the transaction.

    `start` carries the game's name as its text, and as its numbers the seed and perhaps the day.
    """
    if step.verb == "start":
        game = game_named(step.text, contents.definitions)
        if step.hex is None or step.map is None or not step.numbers:
            raise Refusal("A journey starts from a hex, with a seed")
        today = contents.parties[party_id].today
        day = step.numbers[1] if step.numbers[1:] else today.day
        if not 1 <= day <= MAX_DAY:
            raise Refusal(f"A journey starts on a day from 1, the campaign's first, to {MAX_DAY:,}")
        fresh = game.journey_model(
            game=game.id,
            seed=step.numbers[0],
            map=step.map,
            hex=step.hex,
            believed=step.hex,
            day=day,
            first_day=day,
            due_today=today.due_today if day == today.day else (),
        )
        now: AnySituation | None = Situation(contents, party_id, game, fresh)
    else:
        now = situation(contents, party_id)
    if now is None:
        raise Refusal("The journey has not started: place the party first")
    if step.verb != "put" and step.map not in (None, now.journey.map):
        raise Refusal(f"The party is on another map, {contents.map_name(now.journey.map)}")
    check_fits_plan(now, step)

    game, steps = now.game, now.journey.steps
    ask = (step.verb not in game.verbs or game.verbs[step.verb].by_hand) and ask
    roller = Roller(f"{now.journey.seed}/{steps}", given, ask=ask)
    turn = Turn(now, step, roller, transaction)
    if step.verb == "start":
        game.begin(turn)
        put_party(turn)
    elif step.verb == "join":  # no game's own verb, since the other party may play another
        other = situation(contents, other_party(turn)[0])
        join(turn, Turn(other, step, roller, transaction) if other else None)
    elif step.verb not in game.verbs:
        raise Refusal(f"{game.title} has no step called '{step.verb}'")
    elif game.verbs[step.verb].takes_direction and step.direction is None:
        raise Refusal(f"'{step.verb}' needs a direction")
    else:
        game.verbs[step.verb].run(turn)
    catch_up(turn)
    look_for_movers(turn)

    turn.update(steps=steps + 1)
    stamped = turn if game.stamps_at_end else now
    entry = Entry(
        day=stamped.journey.day,
        when=game.when(stamped),
        moment=stamped.moment,
        party=party_id,
        map=turn.journey.map,
        hex=turn.journey.hex,
        believed=turn.journey.believed,
        step=step,
        events=tuple(turn.events),
    )
    transaction.apply(
        now.play.set_journey(turn.journey),
        now.play.set_party(turn.party),
        contents.journal.put(len(contents.journal), entry),
    )
    return entry
