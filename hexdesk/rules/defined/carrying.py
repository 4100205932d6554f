"""Carrying a party and its journey over to a changed definition of their game."""

from collections.abc import Mapping
from typing import Any

from hexdesk.rules.defined.model import Definition
from hexdesk.rules.defined.reading import Rulebook
from hexdesk.rules.defined.renaming import NameKind, Renames, new_name, with_new_names
from hexdesk.rules.defined.state import DefinedJourney
from hexdesk.rules.party import Party

_LISTS: dict[str, NameKind] = {
    "today": "word",
    "watch": "word",
    "made_today": "check",
    "made_in_watch": "check",
}


def _rekeyed(numbers: Mapping[str, Any], renames: Renames) -> dict[str, Any]:
    """What an earlier game has left under a new name gives way."""
    taken = {new for (kind, _), new in renames.items() if kind == "number"}
    return {
        new_name(renames, "number", name): value
        for name, value in numbers.items()
        if name not in taken or ("number", name.casefold()) in renames
    }


def carried_party(party: Party, renames: Renames) -> Party:
    return party.but(
        stocks=_rekeyed(party.stocks, renames),
        tracks=_rekeyed(party.tracks, renames),
        characters=[at.but(tracks=_rekeyed(at.tracks, renames)) for at in party.characters],
    )


def carried_journey(
    journey: DefinedJourney, definition: Definition, renames: Renames
) -> DefinedJourney:
    """The hour stands, and a period that has begun does not roll its dice again."""
    data = journey.model_dump(mode="json", include={"work", "delayed", "decisions"})
    for work in data["work"]:
        work |= {field: new_name(renames, "word", work[field]) for field in ("verb", "pace")}
    for delayed in data["delayed"]:
        delayed["effect"] = with_new_names(delayed["effect"], renames)
    for decision in data["decisions"]:
        rule = decision["rule"] = with_new_names(decision["rule"], renames)
        if "name" in rule:
            rule["name"] = new_name(renames, "check", rule["name"])
        numbers = decision["numbers"].items()
        decision["numbers"] = {new_name(renames, "number", at).casefold(): n for at, n in numbers}
    for field, kind in _LISTS.items():
        data[field] = [new_name(renames, kind, name) for name in getattr(journey, field)]
    if journey.period_begun is not None:
        data["period_begun"] = Rulebook(definition).period_at(journey.hour)
    return journey.but(
        weather=new_name(renames, "weather", journey.weather),
        going_without=_rekeyed(journey.going_without, renames),
        **data,
    )
