"""Adding, replacing and removing a campaign's game definitions."""

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DEFINITIONS
from hexdesk.rules.contents import Contents
from hexdesk.rules.defined.mistakes import checked
from hexdesk.rules.defined.model import Definition
from hexdesk.rules.defined.text import as_data
from hexdesk.rules.engine import GAMES, shipped_ids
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


def remove_definition(contents: Contents, name: str) -> Edit:
    """A shipped one with its id comes back in its place."""
    for key, play in contents.parties.items():
        playing = any(at.journey and at.journey.game == name for at in play.records)
        if playing and name not in shipped_ids():
            raise Refusal(f"{contents.party_names[key]} must first end its journey in this game")
    kept = {key: data for key, data in contents.definitions.items() if key != name}
    return contents.set_definitions(kept)
