"""Format 3 is released. Its fixture is never written again, and has a value in every field."""

import json
import random
import re

import pytest

from hexdesk.campaign import fog
from hexdesk.storage.format.schema import FORMAT_VERSION, MANIFEST
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.world.world import Layer
from tests.storage import saved_fields
from tests.support import DATA, wander

FIXTURE = DATA / "format-3.hexdesk"


@pytest.fixture
def campaign():
    return load_campaign(FIXTURE)


def test_no_field_or_default_changes_without_a_new_format():
    released = json.loads((DATA / f"format-{FORMAT_VERSION}-fields.json").read_bytes())
    assert saved_fields.defaults() == released


def test_the_fixture_uses_every_field_and_kind_of_member():
    assert saved_fields.defaults().keys() == saved_fields.used(FIXTURE)
    names = {name.rpartition("/")[2] for name, _ in saved_fields.members(FIXTURE)}
    assert names >= {f"{name}.bin" for name in (*Layer, "covered", "strands", "sketch")}


def test_reading_and_saving_all_of_it_loses_nothing(campaign, tmp_path):
    def plain(name, data):
        """Parts are named by their bytes, which differ with the compressor."""
        data = re.sub(rb"parts/\w+", b"", data)
        return json.dumps(json.loads(data), sort_keys=True) if name.endswith(".json") else data

    def content(file):
        return sorted(
            (name.rpartition("/")[2], plain(name, data))
            for name, data in saved_fields.members(file)
            if name != MANIFEST
        )

    for map_id in campaign.maps:  # or unread parts would be copied as they are
        campaign.worlds[map_id]
        for play in campaign.parties.values():
            for record in (*play.records, play.evening, play.next_evening):
                if record and map_id in record.knowledge:
                    record.knowledge[map_id]
    save_campaign(campaign, tmp_path / "again.hexdesk")
    assert content(tmp_path / "again.hexdesk") == content(FIXTURE)


def test_the_maps_and_where_everyone_is(campaign):
    links = [(at.parent, at.detail and at.detail.scale, at.site) for at in campaign.maps.values()]
    assert links == [(None, None, None), (1, 3, None), (None, None, None), (1, None, 29)]
    journeys = [play.journey for play in campaign.parties.values()]
    assert [(at.game, at.map, at.day, at.hex, at.believed) for at in journeys] == [
        ("cairn", 3, 4, (3, 9), (3, 9)),
        ("hexy", 1, 2, (4, 8), (4, 7)),
        ("brighter-worlds", 1, 3, (1, 2), (1, 2)),
        ("cairn", 1, 5, (4, 2), (4, 2)),
    ]
    assert (campaign.map_id, campaign.party_id, campaign.audience) == (2, 2, 4)
    assert (len(campaign.journal), campaign.journal[41].step.verb) == (53, "stay")
    assert [(at.map, at.legs[0].hexes[0]) for at in campaign.movers.values()] == [
        (3, (-2, 8)),
        (1, (1, 4)),
    ]


def test_what_each_party_knows(campaign):
    def levels(party_id, row):
        grid, knowledge = campaign.worlds[1].grid, campaign.parties[party_id].knowledge[1]
        return "".join(str(int(knowledge.level(grid.hex(at, row)))) for at in range(2, 11))

    assert [levels(2, 8), levels(3, -1), levels(4, 3)] == ["111110221", "221010000", "001111222"]
    shown = fog.players_view(fog.with_audience(campaign, 1)).map.world
    assert [site.name for site in shown.sites.values()] == ["rumours", "player name", "Door 6"]


def test_every_party_plays_on(campaign):
    for party_id, play in campaign.parties.items():
        campaign.focus(party_id=party_id)
        before = play.journey.steps
        wander(random.Random(party_id), campaign, 8)
        assert play.journey.steps > before
        assert fog.players_view(fog.with_audience(campaign, party_id)).map.world.terrains
