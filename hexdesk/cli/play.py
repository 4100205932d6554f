"""`hexdesk play`: one step a line in, one line of JSON out."""

import io
import json
import re
import sys
from argparse import Namespace
from collections import ChainMap
from itertools import count
from typing import Any

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.campaign.fog import confirm_reveals
from hexdesk.cli.focus import open_any, turn_to
from hexdesk.cli.movers import mover_fields, mover_ruling
from hexdesk.cli.parties import PARTY_VERBS, party_line
from hexdesk.cli.plans import open_or_close, place_on_plan
from hexdesk.cli.player_notes import note_line, strip_line
from hexdesk.cli.time import dated_event, starting_day, time_fields, whole_number
from hexdesk.grid.hexes import from_arrays
from hexdesk.rules.contents import FIRST_PARTY
from hexdesk.rules.engine import AnySituation, default_game, game_ids
from hexdesk.rules.free_roll import roll_freely
from hexdesk.rules.journal import Entry, Kind, Overrulable, Step
from hexdesk.rules.quests import QUEST_WORDS
from hexdesk.rules.roller import faces_by_name
from hexdesk.rules.tables import all_tables
from hexdesk.rules.travel.passage import ANYWAY, BOATS
from hexdesk.rules.view import View
from hexdesk.storage.format.schema import SUFFIX
from hexdesk.storage.guard import make_way, spare
from hexdesk.storage.writing import save_campaign

_NAMED_DICE = re.compile(r"([a-z]+)=(\d{1,9}(?:,\d{1,9})*)")
_WITH_DIRECTION = ("go", "explore", "visit")
_WITH_HEX = ("put", "check", "encounter")
_FREE_ROLLS = count()
_WINDOW_ONLY = ("set", "reveal")


def play(options: Namespace) -> None:
    if options.save and options.save.suffix.lower() != SUFFIX:
        raise FileProblem(options.save, f"a journey is saved as a {SUFFIX} file")
    campaign = open_any(options.file).campaign
    if options.save:
        spare(options.save, campaign.sources, saving=True)
    turn_to(campaign, options)
    if options.map is None:
        campaign.focus(party_id=campaign.party_id)  # and so to its map
    if campaign.play.journey and options.seed is not None:
        campaign.play.journey = campaign.play.journey.but(seed=options.seed)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    for number, line in enumerate(sys.stdin or (), 1):  # a windowed program may have none
        if text := without_comment(line):
            try:
                entry = play_line(campaign, text, options.seed)
            except Refusal as refusal:
                message = f"line {number} ({text}): {refusal}{_ways_out(refusal)}"
                raise Refusal(message) from refusal
            print(json.dumps(report(campaign, entry)), flush=True)
    if options.save:
        played = {campaign.party_id, *(step.party for step in campaign.history.done if step.entry)}
        for each in map(campaign.parties.get, played):
            if each and each.held:
                campaign.edit("confirm reveals", confirm_reveals(campaign, each))
        make_way(options.save, campaign, saving=True)
        save_campaign(campaign, options.save)


def without_comment(line: str) -> str:
    """`note Room #3` has none."""
    return re.split(r"^\s*#|#(?!\d)", line)[0].strip()


def _ways_out(refusal: Refusal) -> str:
    """How a refused move may end instead."""
    offers = refusal.ways_out if isinstance(refusal, Overrulable) else ()
    moves = (offer.step for offer in offers if offer.step.verb == "go")
    endings = [
        f"'by {move.text.lower()}'" if move.text else f"'{move.words[-1]}'"
        for move in moves
        if move.text or {BOATS, ANYWAY} & set(move.words[-1:])
    ]
    return f"; add {' or '.join(endings)}" if endings else ""


def play_line(campaign: Campaign, text: str, seed: int | None = None) -> Entry | str:
    """The step's entry in the journal, or else what to say of a line that makes none."""
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise Refusal("the steps must be UTF-8 text")
    verb, *words = re.sub(r"\s*([=,])\s*", r"\1", text.lower()).split()
    if verb == "undo":
        if words or not campaign.undo():
            raise Refusal("'undo' stands alone" if words else "there is no step to undo")
        return "The last step is undone."
    if verb == "event":
        return dated_event(campaign, text)
    if verb in PARTY_VERBS:
        return party_line(campaign, verb, text[len(verb) :].strip())
    if verb in ("open", "close"):
        return open_or_close(campaign, verb, words)
    if verb == "strip":
        return strip_line(campaign, words)
    if verb in ("pin", "unpin"):
        return note_line(campaign, verb, text[len(verb) :])
    if verb == "roll":
        return _free_roll(campaign, text[len(verb) :], seed)
    if verb == "start":
        words, day = starting_day(words)
        if not words:
            games = ", ".join(game_ids(campaign.definitions))
            raise Refusal(f"write 'start HEX GAME', where GAME is one of {games}")
        place = campaign.world.grid.parse(words[0])
        if seed is not None:
            seed += campaign.party_id - FIRST_PARTY  # or every party would roll the same dice
        return campaign.step(start_step("-".join(words[1:]) or default_game(), place, seed, day))
    now = campaign.now
    if now is None:
        raise Refusal("the journey has not started: begin with 'start HEX GAME'")
    if verb in ("adjust", "note", "by"):
        return campaign.step(Step(verb=verb, text=text[len(verb) :]))
    if verb == "mover":
        return campaign.step(mover_ruling(campaign, words))
    if verb == "quest":
        return campaign.step(_quest_step(text[len(verb) :]))
    if verb == "enter":
        if not words:
            raise Refusal("write 'enter MAP'")
        return campaign.step(
            Step(verb=verb, numbers=(campaign.map_named(text[len(verb) :].strip()),))
        )
    named = [_dice(now, word) for word in words if "=" in word]
    if len(given := dict(named)) < len(named):
        raise Refusal("name each roll once, with commas between its faces")
    return campaign.step(_step(now, verb, [word for word in words if "=" not in word]), given)


def _free_roll(campaign: Campaign, asked: str, seed: int | None) -> str:
    season, stream = campaign.dates.season(campaign.play.today.day), next(_FREE_ROLLS)
    tables = all_tables(campaign.world)
    rolled = roll_freely(asked, tables, season, "" if seed is None else f"{seed}/roll/{stream}")
    return f"{rolled.title}: {rolled.result}"


def _quest_step(text: str) -> Step:
    if match := re.fullmatch(rf"\s*({'|'.join(QUEST_WORDS)})\s+(\d{{1,9}})\b(.*)", text, re.I):
        return Step(
            verb="quest", words=(match[1].lower(),), numbers=(int(match[2]),), text=match[3]
        )
    return Step(verb="quest", text=text)


def _dice(now: AnySituation, word: str) -> tuple[str, list[int]]:
    match = _NAMED_DICE.fullmatch(word)
    if not match:
        raise Refusal(
            f"'{word}' is not a named roll, such as {(*now.game.roll_names, 'check')[0]}=3"
        )
    if match[1] not in now.game.roll_names:
        names = ", ".join(now.game.roll_names) or "none"
        raise Refusal(f"{now.game.title} has no roll called '{match[1]}'; it has {names}")
    return match[1], [int(face) for face in match[2].split(",")]


def _step(now: AnySituation, verb: str, words: list[str]) -> Step:
    verbs = {name: known for name, known in now.game.verbs.items() if name not in _WINDOW_ONLY}
    if verb not in verbs:
        raise Refusal(f"{now.game.title} has no step '{verb}'; it has {', '.join(sorted(verbs))}")
    way = ""
    if verb == "go" and "by" in words[:-1]:
        words, way = words[: words.index("by")], " ".join(words[words.index("by") + 1 :])
    allowed = tuple(word for word in words if word in verbs[verb].words)
    step = Step(verb=verb, words=allowed, text=way)
    rest = [word for word in words if word not in step.words]
    if rest and verbs[verb].takes_numbers:
        numbers = [whole_number(word, f"{verb} NUMBER") for word in ",".join(rest).split(",")]
        step, rest = step.but(numbers=numbers), []
    elif rest and verb in _WITH_DIRECTION:
        step = step.but(direction=now.grid.parse_direction(rest.pop(0)))
    elif verb == "stay":
        step = step.but(numbers=(whole_number(rest.pop(0) if rest else "", "stay DAYS [lodged]"),))
    elif rest and verb == "linger":
        step = step.but(numbers=(whole_number(rest.pop(0), "linger [HOURS]"),))
    elif rest and verb == "put" and now.world.settings.plan:
        step = step.but(hex=place_on_plan(now.world, rest.pop(0)))
    elif rest and verb in _WITH_HEX:
        step = step.but(hex=now.grid.parse(rest.pop(0)))
    if rest:
        raise Refusal(f"'{verb}' does not take '{rest[0]}'")
    return step


def report(campaign: Campaign, played: Entry | str) -> dict[str, Any]:
    """The state now, and what the step brought. An undo brings nothing."""
    entry = played if isinstance(played, Entry) else None
    rolls = entry.rolls if entry else []
    encounters = entry.facts(Kind.ENCOUNTER) if entry else []
    fields: dict[str, Any] = dict.fromkeys(("day", "time", "hex", "believed", "weather"))
    journey = campaign.play.journey
    fields |= {
        "party": campaign.party_names[campaign.party_id],
        "map": campaign.map_name(journey.map if journey else campaign.map_id),
        **time_fields(campaign, entry),
        "rolls": faces_by_name(roll for roll in rolls if not roll.from_table),
        "table_rolls": faces_by_name(roll for roll in rolls if roll.from_table),
        "quests": [at.model_dump() for at in campaign.play.party.quests],
        "visible": [],
        "movers": [],
        "found": sorted(str(facts["name"]) for facts in entry.facts(Kind.FOUND)) if entry else [],
        "encounter": next(iter(encounters), None),
        "meeting": dict(ChainMap(*entry.facts(Kind.DETAIL))) if entry else {},
        "text": [event.text for event in entry.events] if entry else [played],
        "aloud": [event.text for event in entry.events if event.aloud] if entry else [],
    }
    if now := campaign.now:
        for lines in ("text", "aloud"):
            fields[lines] += now.game.reminders(now)
        fields |= {
            "day": now.journey.day,
            "time": now.journey.time,
            "way": now.way.name,
            "movers": mover_fields(now),
            "hex": now.grid.number(now.journey.hex),
            "believed": now.grid.number(now.journey.believed),
            "visible": sorted(map(now.grid.number, from_arrays(*View.of_party(now).hexes))),
        } | now.game.report(now, entry)
    return fields
