"""A plan's key, by the numbers of its pins, to read in a spreadsheet or a notes app."""

import csv
import io

from hexdesk.formats.hexkey.verbatim import for_spreadsheet, marked
from hexdesk.formats.hexkey.writing import bullets, inline_name, quoted
from hexdesk.world.plans import by_number, pin_title
from hexdesk.world.things import Site, Visibility
from hexdesk.world.world import World


def _facts(pin: Site) -> dict[str, str]:
    return {
        "Visibility": "" if pin.visibility is Visibility.ORDINARY else pin.visibility.value,
        "Hook": pin.hook,
        "Players' name": pin.player_name,
        "Players' text": pin.player_text,
        "Tags": " ".join(f"#{tag}" for tag in pin.tags),
    }


def pins_as_csv(world: World) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(
        ("pin", "name", "notes", "visibility", "hook", "players' name", "players' text", "tags")
    )
    for pin in by_number(world).values():
        texts = pin.name, pin.notes, *_facts(pin).values()
        writer.writerow([pin.number, *(for_spreadsheet(marked(text)) for text in texts)])
    return out.getvalue().encode("utf-8-sig")


def pins_as_markdown(world: World) -> bytes:
    parts = [f"# {inline_name(world.settings.title) or 'Plan'}"]
    for pin in by_number(world).values():
        facts = {label: inline_name(text) for label, text in _facts(pin).items()}
        parts += f"## {inline_name(pin_title(pin))}", bullets(facts), quoted(pin.notes)
    return ("\n\n".join(filter(None, parts)) + "\n").encode()
