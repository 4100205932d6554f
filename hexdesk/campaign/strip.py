"""The words beneath the players' map, of which the GM chooses the parts."""

from typing import Any, NamedTuple

from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.contents import STRIP_PARTS, StripPart
from hexdesk.rules.game import Situation
from hexdesk.world.changes import Assign, Edit, Topic

QUESTS_SHOWN = 3  # a strip has no room for more


class StripWords(NamedTuple):
    """Each is empty unless the GM has chosen it."""

    caption: str  # the date, the time of day and the weather
    supplies: str
    quests: tuple[str, ...]  # the open ones, the latest first


def strip_words(campaign: Campaign, now: Situation[Any, Any]) -> StripWords:
    chosen, held = campaign.strip, now.play.held
    time, weather = now.game.caption(now)
    caption = [now.date, time] * ("date" in chosen) + [weather] * ("weather" in chosen)
    supplies = ""
    if "supplies" in chosen:  # a refill would tell of water that is still held back
        supplies = held.supplies if held else now.game.supplies(now)
    quests = reversed(now.party.quests) if "quests" in chosen else ()
    open_quests = tuple(campaign.as_read(quest.text) for quest in quests if not quest.done)
    return StripWords(" · ".join(filter(None, caption)), supplies, open_quests)


def show_on_strip(campaign: Campaign, parts: set[StripPart]) -> Edit:
    return Assign(campaign, "strip", tuple(at for at in STRIP_PARTS if at in parts), Topic.STRIP)
