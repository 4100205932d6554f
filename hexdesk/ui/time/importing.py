"""Taking a calendar from a file into the open campaign."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexdesk.base.checkpoints import Cancelled
from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.base.sources import recording_sources
from hexdesk.campaign.calendar import adopt_calendar
from hexdesk.campaign.campaign import Campaign
from hexdesk.formats.calendars import read_calendar
from hexdesk.rules.words import counted, sentence
from hexdesk.ui.forms.files import ask_to_open
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.forms.messages import show_problem
from hexdesk.ui.widgets.banner import Banner


def import_calendar(parent: QWidget, campaign: Campaign, path: Path | None, banner: Banner) -> None:
    kinds = {"Simple Calendar or Fantasy Calendar": (".json",)}
    if not (file := path or ask_to_open(parent, "Import a calendar", kinds)):
        return
    try:
        with recording_sources(campaign.sources):
            found = in_background(parent, f"Reading {file.name}…", lambda: read_calendar(file))
        campaign.edit("import a calendar", adopt_calendar(campaign, found.calendar, found.events))
    except Cancelled:
        return
    except Refusal as refusal:
        cause = refusal.cause if isinstance(refusal, FileProblem) else str(refusal)
        show_problem(parent, f"{file.name} cannot be imported.", sentence(cause))
        return
    events = f", with {counted(len(found.events), 'event')}" if found.events else ""
    today = campaign.dates.words(campaign.play.today.day)
    banner.tell(
        f"{file.name} is imported{events}. Today is {today}; Campaign › Calendar changes that.",
        [sentence(remark) for remark in found.remarks],
    )
