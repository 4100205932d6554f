"""Calendars from Simple Calendar, the Foundry module, and from Fantasy Calendar, the web site."""

from pathlib import Path

from pydantic import ValidationError

from hexdesk.base.errors import Refusal, first_complaint
from hexdesk.formats.calendars import fantasy, simple
from hexdesk.formats.calendars.imported import ImportedCalendar
from hexdesk.formats.files.detection import is_calendar, refuse_foreign, refuse_wrapped_json
from hexdesk.formats.files.parsing import parse_json
from hexdesk.formats.files.source import opened

_MAX_BYTES = 32 * 2**20
_NOT_ONE = "this is not a calendar file from Simple Calendar or Fantasy Calendar"


def holds_calendar(path: Path) -> bool:
    try:
        with opened(path) as source:
            return is_calendar(source)
    except Refusal:
        return False


def read_calendar(path: Path) -> ImportedCalendar:
    """Raises FileProblem for anything that is not a calendar that hexdesk can use."""
    with opened(path) as source:
        if not is_calendar(source):
            refuse_foreign(source)
            refuse_wrapped_json(source)
        if len(source.data) > _MAX_BYTES:
            raise Refusal(f"the file is too big for a calendar; the limit is {_MAX_BYTES >> 20} MB")
        content = parse_json(source.markup()) if source.head.startswith(b"{") else {}
        if content.keys() & {"static_data", "dynamic_data"}:
            read = fantasy.read
        elif content.keys() & {"calendar", "calendars"}:
            read = simple.read
        elif "monthSettings" in content:
            raise Refusal("this is from Simple Calendar 1; export it again from version 2")
        else:
            raise Refusal(_NOT_ONE)
        try:
            imported = read(content)
        except ValidationError as error:
            raise Refusal(f"this calendar cannot be used ({first_complaint(error)})") from error
        imported.remarks[:0] = source.remarks
        return imported
