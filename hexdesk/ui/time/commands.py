"""The Campaign menu's commands for the calendar and for staying."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hexdesk.ui.commands.command import Command, Item
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.session import Mode


def time_commands(parent: QWidget, driver: Driver, import_file: Callable[[], None]) -> list[Item]:
    def calendar() -> None:
        from hexdesk.ui.time.month_view import MonthView

        driver.stop()
        MonthView(parent, driver, import_file)

    def stay() -> None:
        from hexdesk.ui.time.stay_form import StayForm

        driver.stop()
        StayForm(parent, driver)

    return [
        Command(
            "calendar",
            "Calendar…",
            calendar,
            ("Ctrl+T",),
            "calendar-days",
            hint="The month, with dated events, moons and seasons; name today's date",
        ),
        Command(
            "stay",
            "Stay for days…",
            stay,
            ("Ctrl+Shift+T",),
            "bed",
            enabled=lambda: driver.session.campaign.play.journey is not None,
            hint="Pass days or months here: downtime, or a winter in town",
            mode=Mode.PLAY,
        ),
    ]
