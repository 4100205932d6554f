"""Changing stocks and tracks, and saying so."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from hexdesk.base.limits import MAX_SUPPLIES
from hexdesk.rules.defined.model import StockRule, TrackRule
from hexdesk.rules.defined.reading import level
from hexdesk.rules.defined.state import DefinedTurn
from hexdesk.rules.journal import Kind
from hexdesk.rules.party import Party
from hexdesk.rules.words import capital, listed

_LOOK_BACK = 20  # lines


def stock_words(stock: StockRule, amount: float) -> str:
    """Food: 12 pounds"""
    return f"{stock.name}: {round(amount, 2):g} {stock.unit}".strip()


def named_characters(party: Party, who: Collection[int]) -> str:
    if len(who) == len(party.characters) > 1:
        return "everyone"
    return listed(party.characters[at].name for at in who)


def set_stock(turn: DefinedTurn, stock: StockRule, amount: float) -> float:
    amount = round(min(max(amount, 0.0), MAX_SUPPLIES), 4)
    turn.party = turn.party.model_copy(update={"stocks": {**turn.party.stocks, stock.name: amount}})
    return amount


def set_track(turn: DefinedTurn, track: TrackRule, values: Mapping[int | None, float]) -> None:
    """By each character's place, or under None for the party."""
    party, characters = turn.party, list(turn.party.characters)
    changes: dict[tuple[float, float], list[int | None]] = defaultdict(list)
    for at, value in values.items():
        owner = party if at is None else characters[at]
        old, new = level(track, owner), round(min(max(value, track.least), track.most), 4)
        if new != old:
            changes[old, new].append(at)
            update = {"tracks": {**owner.tracks, track.name: new}}
            if at is None:
                party = party.model_copy(update=update)
            else:
                characters[at] = characters[at].model_copy(update=update)
    if changes:
        turn.party = party.model_copy(update={"characters": tuple(characters)})
    for (old, new), owners in changes.items():
        names = named_characters(turn.party, [at for at in owners if at is not None])
        _announce(turn, track, old, new, names)


def _announce(turn: DefinedTurn, track: TrackRule, old: float, new: float, names: str) -> None:
    threshold, whose = track.reached(new), f" for {names}" if names else ""
    crossed = threshold if threshold != track.reached(old) else None
    if track.flag:
        text = f"{capital(track.name)}: {names or 'the party'}"
        text = text if new else f"No longer {track.name.lower()}: {names or 'the party'}"
    else:
        way = "up" if new > old else "down"
        text = f"{capital(track.name)}, {way} from {old:g} to {new:g}{whose}"
    if crossed and not track.flag:
        text += f": {crossed.text}"
    if track.kind == "condition" or crossed:
        # A count that creeps up halts a route only as it passes a threshold.
        harm = new > old and (crossed or track.flag)
        # Of a count that changes twice in a step, only the last value is worth reading out.
        facts = {"track": track.name, "of": names}
        for at in range(max(len(turn.events) - _LOOK_BACK, 0), len(turn.events)):
            if turn.events[at].facts == facts and turn.events[at].kind is Kind.PLAIN:
                turn.events[at] = turn.events[at].but(kind=Kind.REASON)
        turn.say(f"{text}.", Kind.WARNING if harm else Kind.PLAIN, (), **facts)
    else:
        turn.say(f"{text}.", Kind.REASON)
