"""Today's date in the dock, once the GM has named one or has set an event."""

from hexdesk.base.limits import MAX_DAY
from hexdesk.rules.calendar import sky
from hexdesk.rules.engine import AnySituation
from hexdesk.rules.words import capital, counted
from hexdesk.ui.widgets.basics import tip
from hexdesk.ui.widgets.fitted import FittedButton

_SOON = 7  # days


class DateLine(FittedButton):
    """Its click is meant to open the month."""

    def __init__(self) -> None:
        super().__init__("status", 28)
        self.hide()

    def refresh(self, now: AnySituation) -> None:
        dates, events, today = now.contents.dates, now.contents.events, now.journey.day
        self.setVisible(dates.calendar.named or bool(events))
        if self.isHidden():
            return
        parts = [now.date] * dates.calendar.named
        if span := dates.season_span(today):
            parts.append(span.season.name)
        for moon in dates.calendar.moons:
            if (phase := sky.phase(dates, moon, today)) in (sky.NEW, sky.FULL):
                parts.append(f"{sky.PHASES[phase]} {moon.name}")
        facts = [now.date, *sky.describe(dates, today)]
        for day, key in events.falling(dates, today + 1, MAX_DAY)[:1]:
            text = " ".join(events[key].text[:80].split())
            facts.append(f"in {counted(day - today, 'day')}: {text}")
            if day - today <= _SOON or not dates.calendar.named:
                parts.append(facts[-1])
        self.say(" · ".join(parts) or "Calendar", "calendar-days")
        self.setToolTip(tip(". ".join(map(capital, (*facts, "click for the month.")))))
