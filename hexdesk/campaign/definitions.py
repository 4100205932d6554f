"""Adding, replacing and removing a campaign's game definitions."""

from collections.abc import Iterator
from dataclasses import replace

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DEFINITIONS
from hexdesk.rules.contents import Contents
from hexdesk.rules.defined.carrying import carried_journey, carried_party
from hexdesk.rules.defined.library import shipped_game
from hexdesk.rules.defined.mistakes import checked
from hexdesk.rules.defined.model import Definition
from hexdesk.rules.defined.renaming import Renames
from hexdesk.rules.defined.state import DefinedJourney
from hexdesk.rules.defined.text import as_data
from hexdesk.rules.engine import GAMES, shipped_ids
from hexdesk.rules.state import Journey
from hexdesk.world.changes import Edit


def put_definition(contents: Contents, definition: Definition) -> Edit:
    """It replaces any with its id, a shipped one included, even for a journey under way."""
    checked(data := as_data(definition))
    if definition.id in GAMES:
        raise Refusal(f"id: “{definition.id}” is a game that no definition can replace")
    definitions = {**contents.definitions, definition.id: data}
    if len(definitions) > MAX_DEFINITIONS:
        raise Refusal(f"a campaign can hold {MAX_DEFINITIONS} game definitions")
    return contents.set_definitions(definitions)


def check_removable(contents: Contents, name: str) -> None:
    if name not in shipped_ids():
        for key, play in contents.parties.items():
            if any(at.journey and at.journey.game == name for at in play.records):
                raise Refusal(
                    f"{contents.party_names[key]} must first end its journey in this game"
                )


def remove_definition(contents: Contents, name: str) -> Edit:
    """A shipped one with its id comes back in its place."""
    check_removable(contents, name)
    kept = {key: data for key, data in contents.definitions.items() if key != name}
    return contents.set_definitions(kept)


def revise_definition(
    contents: Contents, definition: Definition, renames: Renames
) -> Iterator[Edit]:
    """Put it, and carry over each party that is playing it. Apply each edit as it comes."""
    if definition.id in shipped_ids() and definition == shipped_game(definition.id).definition:
        yield remove_definition(contents, definition.id)
    else:
        yield put_definition(contents, definition)

    def carried(journey: Journey | None) -> Journey | None:
        if isinstance(journey, DefinedJourney) and journey.game == definition.id:
            return carried_journey(journey, definition, renames)
        return journey

    for play in contents.parties.values():
        if play.journey and play.journey.game == definition.id:
            yield play.set_party(carried_party(play.party, renames))
            yield play.set_journey(carried(play.journey))
        if play.held and (shown := carried(play.held.journey)) != play.held.journey:
            yield play.set_held(replace(play.held, journey=shown))
