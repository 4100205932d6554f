"""Adding parties to a campaign."""

from collections.abc import Iterator

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PARTIES
from hexdesk.rules.contents import Contents, checked_name
from hexdesk.rules.state import Play
from hexdesk.world.changes import Edit


def add_party(contents: Contents, name: str, play: Play) -> Iterator[Edit]:
    """It gets the id `contents.party_names.next_id()`."""
    if len(contents.parties) >= MAX_PARTIES:
        raise Refusal(f"a campaign can have {MAX_PARTIES} parties")
    name = checked_name(name, contents.names_of_parties.values(), "party")
    party_id = contents.party_names.next_id()
    yield contents.party_names.put(party_id, name)
    yield contents.parties.put(party_id, play)
