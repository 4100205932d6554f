"""The steps `split`, `join` and `share`. Each names the other party in `Step.party`.

They are the only steps that change another party than the one that takes them.
"""

import random
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_SUPPLIES
from hexdesk.rules.contents import Contents
from hexdesk.rules.discovery import FIX, AnyTurn, look_around
from hexdesk.rules.game import Situation
from hexdesk.rules.journal import Kind, Step
from hexdesk.rules.maps.entering import outdoors
from hexdesk.rules.parties import add_party
from hexdesk.rules.party import Party
from hexdesk.rules.quests import pooled
from hexdesk.rules.state import Evening, Held, Journey, Play
from hexdesk.rules.travel.changing import leave_vehicle
from hexdesk.rules.words import duration, listed
from hexdesk.sight.sharing import share_maps
from hexdesk.world.world import World

_SUPPLIES = ("food", "water", "waterskins")


def split_step(contents: Contents, name: str, who: Iterable[int], percent: int) -> Step:
    """`who` are the places of the characters who go, with this share of the supplies."""
    # The id is chosen now, so that the new party keeps it if the step is played again.
    party = contents.party_names.next_id()
    return Step(verb="split", party=party, text=name, numbers=(percent, *who))


def second_half(party: Party) -> list[int]:
    """Who goes, unless the GM says otherwise."""
    living = list(party.living)
    return living[(len(living) + 1) // 2 :]


def percent_by_heads(party: Party, who: Collection[int]) -> int:
    """The share of the supplies that goes with them, unless the GM says otherwise."""
    return round(100 * _share_of_heads(party, who))


def _share_of_heads(party: Party, who: Collection[int]) -> float:
    return len(party.living.keys() & who) / max(len(party.living), 1)


def split(turn: AnyTurn) -> None:
    step, whole, journey = turn.step, turn.party, turn.journey
    if step.party is None or not step.numbers or not 0 <= step.numbers[0] <= 100:
        raise Refusal("A split needs a share of the supplies, from 0 to 100%")
    percent, *who = step.numbers
    everyone = range(len(whole.characters))
    going, staying = [at for at in everyone if at in who], [at for at in everyone if at not in who]
    party, rest = halves(whole, going, percent)
    seed = random.Random(f"{journey.seed}/{journey.steps}/{step.party}").getrandbits(48)
    play = _copy(turn.play, journey.with_characters(going), party, seed)
    turn.apply(add_party(turn.contents, step.text, play, step.party))
    turn.journey, turn.party = journey.with_characters(staying), rest
    names = listed(member.name for member in party.characters) or "nobody"
    turn.say(f"They split up. {turn.contents.party_names[step.party]}: {names}.")


def halves(whole: Party, who: Collection[int], percent: int) -> tuple[Party, Party]:
    """Those who go and those who stay, with their supplies. A named mount or boat stays."""
    # One of three takes a third, or 33% would leave them short on their last day.
    fair = percent == percent_by_heads(whole, who)
    share = _share_of_heads(whole, who) if fair else percent / 100
    taken, kept = _divided({name: getattr(whole, name) for name in _SUPPLIES}, share)
    stocks_taken, stocks_kept = _divided(whole.stocks, share)
    going = [member for at, member in enumerate(whole.characters) if at in who]
    staying = [member for at, member in enumerate(whole.characters) if at not in who]
    return (
        whole.but(characters=going, **taken, stocks=stocks_taken, vehicle=None),
        whole.but(characters=staying, **kept, stocks=stocks_kept),
    )


def _divided(whole: dict[str, float], share: float) -> tuple[dict[str, float], dict[str, float]]:
    taken = {name: min(round(days * share, 2), days) for name, days in whole.items()}
    return taken, {name: round(whole[name] - taken[name], 6) for name in whole}


def _copy(play: Play, journey: Journey, party: Party, seed: int) -> Play:
    """With the evening so far, for the new party's recap, and whatever is being held back."""

    def reseeded(old: Journey | None) -> Journey | None:
        return old.model_copy(update={"seed": seed}) if old and old.seed == journey.seed else old

    def evening(old: Evening | None) -> Evening | None:
        return old and replace(
            old, knowledge=old.knowledge.copy(), seed=seed if old.seed == journey.seed else old.seed
        )

    return replace(
        play,
        journey=reseeded(journey),
        party=party,
        knowledge=play.knowledge.copy(),
        held=play.held
        and Held(play.held.knowledge.copy(), reseeded(play.held.journey), play.held.supplies),
        evening=evening(play.evening),
        next_evening=evening(play.next_evening),
        recap_words="",
    )


def other_party(turn: AnyTurn) -> tuple[int, Play, str]:
    """Its id, itself and its name, or a refusal."""
    other = turn.step.party
    if other == turn.party_id:
        raise Refusal(f"{turn.contents.party_names[other]} is the party in play: name another")
    if other is None or other not in turn.contents.parties:
        raise Refusal("The other party is no longer there")
    return other, turn.contents.parties[other], turn.contents.party_names[other]


def share(turn: AnyTurn) -> None:
    """Give the other party this one's maps. It takes no time, wherever and whenever they are."""
    _, other, name = other_party(turn)
    turn.apply(share_maps(turn.contents.worlds, turn.play.knowledge, other.knowledge))
    turn.say(f"They give {name} a copy of their map.")
    if turn.knowledge.displaced:
        turn.say("Some of it is drawn in the wrong place.", Kind.SECRET)


def join(turn: AnyTurn, theirs: AnyTurn | None) -> None:
    """Take the other party into this one, here. `theirs` is None if it is not on a journey."""
    other_id, other, name = other_party(turn)
    contents = turn.contents
    if contents.audience == other_id:
        _pass_audience(turn, other)
    names = listed(member.name for member in other.party.characters) or "nobody"
    turn.say(f"They are joined by {name}: {names}.")
    if theirs:
        _meet(turn, theirs, name)
    turn.apply(share_maps(contents.worlds, other.knowledge, turn.play.knowledge))
    ours = turn.party
    turn.party = _together(ours, other.party).but(**turn.game.pooled(ours, other.party))
    turn.apply([contents.parties.remove(other_id)])
    look_around(turn)
    if not turn.journey.lost and turn.knowledge.displaced:
        turn.say("Some of their map is drawn in the wrong place.", Kind.SECRET, [FIX])


def _pass_audience(turn: AnyTurn, other: Play) -> None:
    """If reveals are being held, the players go on seeing what they saw."""
    if other.held or turn.play.held:
        supplies = other.held.supplies if other.held else turn.game.supplies(turn)
        held = Held(other.shown.knowledge.copy(), other.shown.journey, supplies)
        turn.apply([turn.play.set_held(held)])
    turn.apply([turn.contents.set_audience(turn.party_id)])


def _meet(turn: AnyTurn, theirs: AnyTurn, name: str) -> None:
    ahead = theirs.moment - turn.moment
    if ahead > 0:
        turn.say(f"They have waited {duration(ahead)} for {name}.")
        turn.game.wait_until(turn, theirs.moment)
    elif ahead < 0:
        turn.say(f"They were {duration(-ahead)} ahead of {name}, who waited.")
    if (theirs.journey.map, theirs.journey.hex) != (turn.journey.map, turn.journey.hex):
        turn.say(f"You have brought {name} here from {place_of(theirs, turn.world)}.", Kind.SECRET)
    if theirs.game is not turn.game:
        words = f"They played {theirs.game.title}, and now play {turn.game.title}"
        turn.say(f"{words}: check their supplies and conditions.", Kind.SECRET)
    if theirs.way != turn.way or (theirs.party.vehicle and turn.party.vehicle):
        with outdoors(theirs):
            leave_vehicle(theirs)
        turn.events += theirs.events
    elif theirs.party.vehicle:
        turn.update_party(vehicle=theirs.party.vehicle)
    turn.journey = turn.journey.joined_by(theirs.journey, len(turn.party.characters))


def place_of(party: Situation[Any, Any], world: World) -> str:
    """For a GM who has that map before them."""
    name = party.contents.map_name(party.journey.map)
    if party.world.settings.plan:
        return f"{'elsewhere in' if party.world is world else 'inside'} {name}"
    place = party.grid.number(party.journey.hex)
    return place if party.world is world else f"{place} on {name}"


def _together(one: Party, other: Party) -> Party:
    supplies: dict[str, Any] = {
        name: min(round(getattr(one, name) + getattr(other, name), 6), MAX_SUPPLIES)
        for name in _SUPPLIES
    }
    stocks = {
        name: min(one.stocks.get(name, 0) + other.stocks.get(name, 0), MAX_SUPPLIES)
        for name in one.stocks | other.stocks
    }
    return one.but(
        stocks=stocks,
        quests=pooled(one, other),
        characters=one.characters + other.characters,
        compass=one.compass or other.compass,
        spell=one.spell or other.spell,
        **supplies,
    )
