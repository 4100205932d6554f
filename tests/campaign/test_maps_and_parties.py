"""A campaign of several maps and parties: focus, undo, saving, and reading only what is wanted."""

import json
import random
import zipfile

import pytest

from hexdesk.__main__ import main
from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.maps import add_map, remove_map, rename_map
from hexdesk.rules.journal import Step
from hexdesk.storage.format.archive import packed_part
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign, write_archive
from hexdesk.world.lazy import Packed
from hexdesk.world.maps import MapEntry
from hexdesk.world.things import Site
from tests.support import even_world, fingerprint, random_hex, several_maps_and_parties, wander


@pytest.fixture
def campaign():
    return several_maps_and_parties(random.Random(1))


@pytest.fixture
def saved(campaign, tmp_path):
    save_campaign(campaign, tmp_path / "saved.hexdesk")
    return tmp_path / "saved.hexdesk"


def unread(campaign):
    return [key for key, at in campaign.worlds.as_held().items() if isinstance(at, Packed)]


def test_opening_and_saving_read_only_the_maps_that_are_looked_at(campaign, saved):
    again = load_campaign(saved)
    assert fingerprint(again) == fingerprint(campaign)
    assert (again.map_names[4], unread(again)) == ("Map 4", [2, 3, 4])
    for each in (again, campaign):
        each.focus(party_id=3)
        wander(random.Random(2), each, 5)
    assert fingerprint(again) == fingerprint(campaign)
    assert unread(again) == [2, 4]


def test_tables_are_shared_and_site_ids_are_never_given_twice(campaign, saved):
    ids = [key for world in campaign.worlds.values() for key in world.sites]
    assert len(set(ids)) == len(ids)
    again = load_campaign(saved)
    assert again.world.sites.next_id() > max(ids)
    assert again.worlds[4].tables is again.world.tables


def test_undo_turns_to_where_it_happened_and_goes_back_to_the_start(campaign):
    before = fingerprint(campaign)
    campaign.focus(4)
    place = random_hex(random.Random(1), campaign.world.grid)
    campaign.edit("site", [campaign.world.sites.add_many([Site(hex=place)])])
    campaign.focus(party_id=2)
    campaign.step(Step(verb="note", text="Hello"))
    campaign.focus(party_id=1)
    campaign.undo()
    assert (campaign.map_id, campaign.party_id) == (2, 2)
    campaign.undo()
    assert (campaign.map_id, campaign.party_id) == (4, 1)
    campaign.focus(1)
    assert fingerprint(campaign) == before
    while campaign.undo():
        pass
    assert (list(campaign.maps), list(campaign.parties)) == ([1], [1])
    while campaign.redo():
        pass
    assert len(campaign.maps) == 4


def test_another_partys_travels_and_the_gms_focus_change_nothing_for_the_audience(campaign):
    def projected():
        view = fog.players_view(campaign, fog.projected_map(campaign))
        return view.map.levels.tobytes(), view.marker, view.caption, dict(view.map.world.sites)

    before, handout = projected(), fingerprint(fog.handout(campaign))
    campaign.focus(1, 2)
    campaign.step(Step(verb="put", hex=campaign.parties[1].journey.hex))
    assert campaign.play.journey.map == 1
    wander(random.Random(5), campaign, 30)
    assert fingerprint(fog.handout(campaign)) == handout
    campaign.focus(4)
    assert projected() == before


def test_a_map_is_removed_with_what_is_known_of_it_but_not_from_under_a_party(campaign, tmp_path):
    with pytest.raises(Refusal, match="Party 2 must first leave"):
        campaign.edit("remove", remove_map(campaign, 2))
    campaign.focus(4)
    campaign.step(Step(verb="put", hex=random_hex(random.Random(1), campaign.world.grid)))
    campaign.edit("show all", [campaign.play.set_held(None)])
    campaign.focus(1)
    before = fingerprint(campaign)
    campaign.edit("remove", remove_map(campaign, 1))
    assert campaign.map_id == 2
    save_campaign(campaign, tmp_path / "less.hexdesk")
    assert fingerprint(load_campaign(tmp_path / "less.hexdesk")) == fingerprint(campaign)
    campaign.undo()
    assert fingerprint(campaign) == before


def test_names_of_maps_are_unlike(campaign):
    with pytest.raises(Refusal, match="already a map called 'map 2'"):
        rename_map(campaign, 3, " map  2")
    with pytest.raises(Refusal, match="needs a name"):
        campaign.edit("add", add_map(campaign, even_world(), MapEntry()))


def test_a_part_that_was_edited_elsewhere_is_checked_at_once(campaign, tmp_path):
    members = fingerprint(campaign)
    name = json.loads(members["campaign.json"])["worlds"]["4"]["name"]
    members[name] = packed_part([("world.json", "{}")])
    write_archive(tmp_path / "bad.hexdesk", members.items())
    with pytest.raises(FileProblem, match="damaged: grid"):
        load_campaign(tmp_path / "bad.hexdesk")


def test_the_command_line_takes_a_map_and_a_party_by_name(campaign, saved, tmp_path, capsys):
    assert main(["info", str(saved), "--map", "MAP 3"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["columns"], facts["maps"][2]) == (campaign.worlds[3].grid.columns, "Map 3")
    assert facts["parties"] == ["The party", "Party 2", "Party 3"]
    out = tmp_path / "theirs.hexdesk"
    which = ["--map", "Map 2", "--party", "Party 2"]
    assert main(["convert", str(saved), str(out), "--players", *which]) == 0
    campaign.focus(2)
    campaign.audience = 2
    assert fingerprint(load_campaign(out)) == fingerprint(fog.handout(campaign))
    with zipfile.ZipFile(out) as archive:
        assert b"Party" not in archive.read("campaign.json")
    assert main(["info", str(saved), "--party", "Nobody"]) == 1
    assert "no party called 'Nobody'; the campaign has 'The party'," in capsys.readouterr().err
