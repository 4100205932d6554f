"""Reading campaigns of formats 1 and 2, which had one map and one party."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from pydantic import ValidationError

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.frame import propose_frame
from hexdesk.rules.engine import game_named
from hexdesk.rules.travel.ways import FOOT, LAND, STANDARD_WAYS, WATER, WayOfTravel, way_with_id
from hexdesk.sight.appearance import cue_mark, site_as_seen
from hexdesk.sight.hextable import HexTable, pack, unpack
from hexdesk.sight.knowledge import LEVEL_BITS, LEVEL_MASK, Finding, Knowledge
from hexdesk.sight.level import Level
from hexdesk.sight.outdated import Outdated, tell
from hexdesk.storage.format.archive import Damage, Members
from hexdesk.storage.format.knowledge import check_knowledge
from hexdesk.storage.format.schema import CAMPAIGN, JOURNAL, WORLD, KnowledgeFile
from hexdesk.storage.format.unpacking import CampaignReader
from hexdesk.world.changes import Transaction
from hexdesk.world.world import World

OLD_PLAY, OLD_RECORDS = "play.json", ("current", "held", "evening")


def read_older(members: Members, version: int) -> Campaign:
    with _laid_out_as(version):
        world, play = json.loads(members.read(WORLD)), json.loads(members.read(OLD_PLAY))
        known = {
            name: (play[name].pop("found"), play[name].pop("rumours"))
            for name in filter(play.get, OLD_RECORDS)
        }
        new = {}
        if version == 1:
            new[JOURNAL] = b"".join(_encoded(entry) + b"\n" for entry in play.pop("journal"))
        _name_the_players_picture(world)
        new[CAMPAIGN] = _encoded(_campaign_file(world.pop("tables"), play))
        new[WORLD] = _encoded(world)
    campaign = CampaignReader(members.overlaid(new)).campaign()
    with _laid_out_as(version):
        for name, record in campaign.play.knowledge_by_record.items():
            knowledge = _knowledge(members, name, *known[name], campaign.world)
            record.hold(campaign.map_id, knowledge)
    Transaction().apply_all(propose_frame(campaign.world, campaign.play))
    return campaign


@contextmanager
def _laid_out_as(version: int) -> Iterator[None]:
    try:
        yield
    except ValidationError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Damage(f"it is not laid out as file format {version} is ({error})") from error


def _encoded(content: Any) -> bytes:
    return json.dumps(content).encode()


def _campaign_file(tables: Any, play: Any) -> Any:
    house_rules = play.pop("house_rules")
    # They hold the whole list of Hexy's weather types, which now have a name by night.
    for kind in house_rules.get("hexy", {}).get("weather", {}).get("types", ()):
        kind["by_night"] = "clear sky" if kind["name"] == "sun" else ""
    # The GM's own words for a climate held all year.
    for game, rules in house_rules.items():
        if reworded := rules.get("climates"):
            rules["seasons"] = {
                season: {climate: reworded[climate] for climate in climates if climate in reworded}
                for season, climates in game_named(game).standard_rules["seasons"].items()
            }
    return {
        "maps": {1: {}},
        "party_names": {1: "The party"},
        "tables": tables,
        "house_rules": house_rules,
        "ways": [way.model_dump(mode="json") for way in _ways_of_travel(play)],
        "journal_digest": play.pop("journal_digest", ""),
        "parties": {1: play},
    }


def _ways_of_travel(play: Any) -> tuple[WayOfTravel, ...]:
    """The party had two switches. Boats took it over land and water alike, and were never left."""
    party, journey = play["party"], play["current"]["journey"]
    # Brighter Worlds took no notice of mounts.
    mounted = party.pop("mounted", False) and (not journey or journey["game"] == "hexy")
    way = way_with_id(STANDARD_WAYS, "mounted" if mounted else FOOT)
    if party.pop("boats", False):
        name = f"{way.name}, with boats"
        way = way.but(id=f"{way.id}-and-boats", name=name, terrain=(*LAND, *WATER))
    party["way"] = way.id
    return tuple(dict.fromkeys((*STANDARD_WAYS, way)))


def _name_the_players_picture(world: Any) -> None:
    """Without one of their own, players got the GM's picture under the map. Now they get none."""
    if backdrop := world["settings"].get("backdrop"):
        backdrop["players_picture"] = backdrop.get("players_picture") or backdrop["picture"]


def _knowledge(members: Members, folder: str, found: Any, rumours: Any, world: World) -> Knowledge:
    """It pointed at the live world, so the party is taken to have seen the world as it is."""
    q, r, state = members.array(f"{folder}/known.bin", "<i4", (3, -1)).astype(np.int64)
    chart = members.array(f"{folder}/chart.bin", "<i4", (5, -1)).astype(np.int64)
    drawn = pack(chart[2], chart[3]) << LEVEL_BITS | chart[4] & LEVEL_MASK
    knowledge = Knowledge(
        known=HexTable(pack(q, r), state & 0xFFFF), chart=HexTable(pack(chart[0], chart[1]), drawn)
    )
    edits = Transaction()
    edits.apply(knowledge.rumours.put_many(dict(KnowledgeFile(rumours=rumours).rumours)))
    for key, old in found.items():
        if site := world.sites.get(int(key)):
            nameless = old.pop("nameless", False)
            reached = not site.landmark or knowledge.level(site.hex) >= Level.VISITED
            seen = cue_mark(site) if nameless else site_as_seen(site)
            finding = Finding(site=seen, reached=reached and not nameless, **old)
            edits.apply((knowledge.cues if nameless else knowledge.found).put(int(key), finding))
    check_knowledge(knowledge, world)
    if not knowledge.displaced:  # or else the true sextants would betray a veer
        knowledge.covered.share(knowledge.truly_covered)
    keys = knowledge.known.keys[knowledge.known.values & LEVEL_MASK > 0]
    labels = {key: label.hex for key, label in world.labels.among(*unpack(keys)).items()}
    edits.apply_all(tell(world, knowledge, Outdated(keys, {}, labels, {})))
    return knowledge
