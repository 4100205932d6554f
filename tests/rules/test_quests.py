"""Quests and free rolls, by the lines of `hexdesk play`."""

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.storage.reading import open_file
from hexdesk.storage.writing import save_campaign
from tests.support import add_table, brighter, fingerprint


def quests(report):
    return [(at["text"], at["done"]) for at in report["quests"]]


def test_quests_are_kept_undone_and_saved(tmp_path):
    trip = brighter()
    trip("quest Find Ada", "quest Done with wolves", "quest Pay", "quest done 1", "quest drop 3")
    assert quests(trip.last) == [("Find Ada", True), ("Done with wolves", False)]
    assert quests(trip("undo"))[2] == ("Pay", False)
    save_campaign(trip.campaign, tmp_path / "a.hexdesk")
    assert open_file(tmp_path / "a.hexdesk").campaign.play.party.quests == trip.play.party.quests
    for line in ("quest", "quest done 4", "quest reword 1"):
        with pytest.raises(Refusal):
            trip(line)


def test_parties_that_join_pool_their_quests():
    trip = brighter()
    trip("quest Old", "split Scouts", "party Scouts", "quest New", "quest done 1")
    trip.campaign.focus(party_id=1)
    assert quests(trip("quest Ours")) == [("Old", False), ("Ours", False)]
    assert quests(trip("join Scouts")) == [("Old", True), ("Ours", False), ("New", False)]


def test_a_local_quest_is_heard_only_once_the_gm_picks_it():
    trip = brighter()
    trip.site("Mill", hook="Rats at [[Lair|the mill]]")
    assert quests(trip("encounter who=3 doing=1")) == []
    assert quests(trip.step(trip.offers["They hear the hook of Mill"])) == [
        ("Rats at the mill", False)
    ]


def test_any_dice_or_table_is_rolled_and_nothing_changes():
    trip = brighter()
    add_table(trip.world, "Odd smells", "[d1+1] cheeses")
    before = fingerprint(trip.campaign)
    assert trip("roll 2d1+3")["text"] == ["2d1+3: 5"]
    assert trip("roll SMELLS")["text"] == ["Odd smells: 2 cheeses"]
    assert fingerprint(trip.campaign) == before
    for asked, cause in (("zzz", "neither dice"), ("by day", "Several"), ("2000d6", "limit")):
        with pytest.raises(Refusal, match=cause):
            trip(f"roll {asked}")
