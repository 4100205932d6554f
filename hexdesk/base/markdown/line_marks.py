"""The marks at the start of a line, which an editor sets with a button and repeats after Enter."""

import re
from collections.abc import Sequence

_LEAD = re.compile(
    r"(?P<quote>(?:> ?)*)(?P<indent> *)"
    r"(?P<mark>#{1,6} |[-*+] (?:\[[ xX]\] )?|(?P<number>\d{1,8})[.)] )?"
)
QUOTE, NUMBERED = "> ", "1. "


def _lead(line: str) -> re.Match[str]:
    match = _LEAD.match(line)
    assert match  # all of it is optional
    return match


def marked(lines: Sequence[str], mark: str) -> list[str]:
    """With this mark in place of any other; or without it, if they all have it."""
    leads = list(map(_lead, lines))
    if mark == QUOTE:
        if all(lead["quote"] for lead in leads):
            return [line[1:].removeprefix(" ") for line in lines]
        return [line if line.startswith(">") else QUOTE + line for line in lines]
    written = [lead for lead in leads if lead.string.strip()] or leads
    has = all(lead["number"] if mark == NUMBERED else lead["mark"] == mark for lead in written)
    return [
        lead["quote"]
        + lead["indent"]
        + ("" if has else f"{written.index(lead) + 1}. " if mark == NUMBERED else mark)
        + lead.string[lead.end() :]
        if lead in written
        else lead.string
        for lead in leads
    ]


def is_item(line: str) -> bool:
    return not (_lead(line)["mark"] or "#").startswith("#")


def next_lead(line: str) -> str | None:
    """What the line after this one starts with. None if this is only a mark, which ends a run."""
    lead = _lead(line)
    if not (lead["quote"] or is_item(line)):
        return ""
    if not line[lead.end() :].strip():
        return None
    mark = lead["mark"].lower().replace("x", " ") if is_item(line) else ""
    if lead["number"]:
        mark = mark.replace(lead["number"], str(int(lead["number"]) + 1))
    return f"{lead['quote']}{lead['indent']}{mark}"
