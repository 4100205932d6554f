"""Movers in `hexdesk play`."""

from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.contents import id_by_name
from hexdesk.rules.engine import AnySituation
from hexdesk.rules.journal import Step
from hexdesk.rules.movers.places import places_on
from hexdesk.rules.movers.sighting import mover_step


def mover_ruling(campaign: Campaign, words: list[str]) -> Step:
    """For the words after `mover`."""
    if len(words) < 2 or words[0] not in ("show", "meet", "halt"):
        raise Refusal("write 'mover show NAME', 'mover meet NAME' or 'mover halt NAME'")
    # The line's commas have lost the spaces around them.
    titles = {key: at.title.replace(", ", ",") for key, at in campaign.movers.ordered().items()}
    if (key := id_by_name(titles, name := " ".join(words[1:]))) is None:
        raise Refusal(f"there is no mover called '{name}'")
    return mover_step(words[0], key)


def mover_fields(now: AnySituation) -> list[dict[str, Any]]:
    """Those on the party's map, where they truly are."""
    marks = now.knowledge.movers
    return [
        {
            "name": now.contents.movers[key].title,
            "hex": now.grid.number(place),
            "in_sight": key in marks and marks[key].in_sight,
        }
        for key, place in places_on(now.contents, now.journey.map, now.moment).items()
    ]
