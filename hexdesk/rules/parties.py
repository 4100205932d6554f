"""Adding parties to a campaign, and telling their stories apart."""

from collections.abc import Iterator
from itertools import islice

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PARTIES
from hexdesk.rules.contents import Contents, checked_name
from hexdesk.rules.state import Play
from hexdesk.world.changes import Edit

RECENT = 300  # entries, which can be read within a frame


def add_party(
    contents: Contents, name: str, play: Play, party_id: int | None = None
) -> Iterator[Edit]:
    """By default it gets the id `contents.party_names.next_id()`."""
    if len(contents.parties) >= MAX_PARTIES:
        raise Refusal(f"a campaign can have {MAX_PARTIES} parties")
    name = checked_name(name, contents.names_of_parties.values(), "party")
    party_id = party_id or contents.party_names.next_id()
    if party_id in contents.party_names:
        raise Refusal(f"{contents.party_names[party_id]} has already been split off")
    yield contents.party_names.put(party_id, name)
    yield contents.parties.put(party_id, play)


def journal_keys(contents: Contents, party_id: int, depth: int | None = None) -> Iterator[int]:
    """Of a party's own entries, newest first.

    They go back through the party that it was split from, and those that have joined it.
    Reading entries takes time, so a caller that wants only the latest gives a `depth` to stop at.
    """
    keys, ours = reversed(range(len(contents.journal))), {party_id}
    if len(contents.party_names) == 1:  # no entry need be read
        yield from keys
        return
    for key in islice(keys, depth):
        entry = contents.journal[key]
        verb, other = entry.step.verb, entry.step.party
        if entry.party in ours or other in ours:
            yield key
            if verb == "split":
                ours.add(entry.party)
            elif verb == "join" and other:
                ours.add(other)
