"""The parts of `hexdesk play` that concern the calendar."""

import re
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DAY, MAX_EVENT_TEXT
from hexdesk.campaign.calendar import set_event
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.calendar.events import DatedEvent
from hexdesk.rules.due import due_in
from hexdesk.rules.journal import Entry

_EVENT = "event DAY TEXT"


def whole_number(word: str, usage: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", word):
        raise Refusal(f"write '{usage}', with a whole number from 1")
    return int(word)


def starting_day(words: list[str]) -> tuple[list[str], int | None]:
    """Take 'day N' off the end of the words of `start`."""
    if "day" not in words[-2:]:
        return words, None
    return words[:-2], whole_number(words[-1], "start HEX GAME day DAY")


def dated_event(campaign: Campaign, line: str) -> Entry | str:
    _, number, text = (*line.split(maxsplit=2), "", "")[:3]
    if not 1 <= (day := whole_number(number, _EVENT)) <= MAX_DAY:
        raise Refusal(f"an event falls on a day from 1 to {MAX_DAY:,}")
    if not 0 < len(text) <= MAX_EVENT_TEXT:
        raise Refusal(f"write '{_EVENT}', with a text of up to {MAX_EVENT_TEXT:,} letters")
    past = ", which this party has passed" * (day < campaign.play.today.day)
    said = f"An event is set for {campaign.dates.within_sentence(day)}{past}."
    return set_event(campaign, DatedEvent(day=day, text=text)) or said


def time_fields(campaign: Campaign, entry: Entry | None) -> dict[str, Any]:
    day = campaign.play.today.day
    return {
        "date": campaign.dates.words(day),
        "season": campaign.dates.season(day),
        "due": due_in(entry) if entry else [],
    }
