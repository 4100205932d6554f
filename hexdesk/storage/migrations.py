"""Bringing the members of an older campaign file up to the present format."""

import json
from collections.abc import Callable
from typing import Any

from hexdesk.campaign.campaign import Campaign
from hexdesk.sight.appearance import cue_mark, site_as_seen
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import LEVEL_MASK
from hexdesk.sight.level import Level
from hexdesk.sight.outdated import Outdated, tell
from hexdesk.storage.schema import JOURNAL, KNOWLEDGE_FOLDERS
from hexdesk.world.changes import Transaction
from hexdesk.world.things import Site

ReadMember = Callable[[str], bytes]
Members = dict[str, bytes]


def migrated(read: ReadMember, version: int) -> ReadMember:
    """Malformed members raise ValueError, LookupError, TypeError or AttributeError."""
    world, play = json.loads(read("world.json")), json.loads(read("play.json"))
    new: Members = {}
    if version < 2:
        new[JOURNAL] = b"".join(_encoded(entry) + b"\n" for entry in play.pop("journal"))
    _copy_into_knowledge(world, play, new)
    _name_the_night_sky(play)
    _name_the_players_picture(world)
    new |= {"world.json": _encoded(world), "play.json": _encoded(play)}
    return lambda name: new[name] if name in new else read(name)


def _encoded(content: Any) -> bytes:
    return json.dumps(content).encode()


def _name_the_players_picture(world: Any) -> None:
    """Without one of their own, players got the GM's picture under the map. Now they get none."""
    if backdrop := world["settings"].get("backdrop"):
        backdrop["players_picture"] = backdrop.get("players_picture") or backdrop["picture"]


def _copy_into_knowledge(world: Any, play: Any, new: Members) -> None:
    """Knowledge pointed at the world, and now holds copies. `complete` fills in the hexes."""
    for folder in filter(play.get, KNOWLEDGE_FOLDERS):
        record = play[folder]
        old = {key: at for key, at in record["found"].items() if key in world["sites"]}
        record |= {"found": {}, "cues": {}, "labels": {}, "terrains": {}, "regions": {}}
        for key, finding in old.items():
            site = Site.model_validate(world["sites"][key])
            nameless = finding.pop("nameless", False)
            seen = cue_mark(site) if nameless else site_as_seen(site)
            record["cues" if nameless else "found"][key] = {
                **finding,
                "site": seen.model_dump(mode="json", exclude_defaults=True),
                "reached": not (nameless or site.landmark),
            }
        for table in ("seen-land", "seen-paths", "drawn-land", "drawn-paths"):
            new[f"{folder}/{table}.bin"] = b""


def _name_the_night_sky(play: Any) -> None:
    """House rules hold the whole list of Hexy's weather types, which now have a name by night."""
    for kind in play["house_rules"].get("hexy", {}).get("weather", {}).get("types", ()):
        kind["by_night"] = "clear sky" if kind["name"] == "sun" else ""


def complete(campaign: Campaign) -> None:
    """The players of an older campaign knew the world as it is, so they still do."""
    world, edits = campaign.world, Transaction()
    for knowledge in campaign.play.memories:
        known = knowledge.known.keys[knowledge.known.values & LEVEL_MASK > 0]
        labels = {key: label.hex for key, label in world.labels.among(*unpack(known)).items()}
        edits.apply_all(tell(world, knowledge, Outdated(known, {}, labels, {})))
        visited = {
            key: finding.but(reached=True)
            for key, finding in knowledge.found.items()
            if knowledge.level(finding.site.hex) >= Level.VISITED
        }
        edits.apply(knowledge.found.put_many(visited))
