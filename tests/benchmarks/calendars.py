"""Stays and the calendar's forms, in a campaign with 500 yearly reminders."""

from PySide6.QtWidgets import QApplication

from hexdesk.rules.calendar.events import DatedEvent
from hexdesk.rules.stay import LODGED, stay_step
from hexdesk.ui.time.editor import CalendarEditor
from tests.benchmarks.plan import require
from tests.benchmarks.tools import CLOSE, PLAY


def time_passing(gm):
    gm.look(PLAY, CLOSE)
    campaign, today, figures = gm.campaign, gm.journey.day, {}
    reminder = DatedEvent(day=1, text="-", repeat="yearly", stops=False)
    events = (
        reminder.but(day=today + gm.rng.randint(1, 360), text=f"Feast {n}") for n in range(500)
    )
    campaign.edit("events", [campaign.events.add_many(events)])

    def then_drawn(action, *arguments):
        return gm.timed(lambda: (action(*arguments), gm.settle()))

    for name, words in (("lodged", [LODGED]), ("camped", [])):
        figures[name] = then_drawn(gm.window.driver.run, stay_step(365, *words))
        require(gm.journey.day == today + 365, "the year did not pass")
        campaign.undo()
        gm.rest()
    figures["step"] = then_drawn(gm.window.driver.run, stay_step(1, LODGED))
    figures["open"] = then_drawn(gm.window.menus.actions["calendar"].trigger)
    month = QApplication.activeModalWidget()
    figures["turn"] = then_drawn(month.grid.turn, 1)
    figures["editor"] = then_drawn(CalendarEditor, month, campaign)
    while form := QApplication.activeModalWidget():
        form.reject()
    gm.take_back()
    return figures
