"""Dated events, as parties reach them."""

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.calendar import set_event
from hexdesk.campaign.campaign import start_step
from hexdesk.campaign.maps import add_map
from hexdesk.export.recap import as_text, recap_of
from hexdesk.rules.calendar.events import DatedEvent, SiteEffect
from hexdesk.rules.parties import add_party
from hexdesk.rules.state import Play
from hexdesk.storage.reading import open_file
from hexdesk.storage.writing import save_campaign
from hexdesk.world.maps import MapEntry
from hexdesk.world.things import Site
from tests.support import (
    ALL_GAMES,
    HOME,
    N,
    Trip,
    add,
    away,
    begin,
    brighter,
    even_world,
    fingerprint,
    hexy,
)


def plan(trip, day, text="The dam breaks", **fields):
    set_event(trip.campaign, DatedEvent(day=day, text=text, **fields))


def second_party(trip):
    trip.campaign.edit("party", add_party(trip.campaign, "Others", Play()))
    trip.campaign.focus(party_id=2)
    trip.step(start_step("brighter-worlds", HOME, 1))


def test_it_comes_due_as_its_day_begins_and_only_the_gm_hears():
    trip = hexy()
    assert trip("event 2 The Dam Breaks")["text"] == ["An event is set for day 2."]
    assert trip("night check=6")["due"] == []
    report = trip("morning")
    assert report["due"] == ["The Dam Breaks"]
    assert "Due on day 2: The Dam Breaks" in report["text"]
    assert "Dam" not in " ".join(report["aloud"])
    assert trip.campaign.history.last.entry.events[-1].kind.halts_travel
    assert trip("fix")["due"] == []


@pytest.mark.parametrize("game", ALL_GAMES)
def test_one_for_today_comes_due_at_once_and_undoes_in_one_step(game):
    trip = Trip(game)
    before = fingerprint(trip.campaign)
    assert trip("event 1 Now")["due"] == ["Now"]
    trip("undo")
    assert fingerprint(trip.campaign) == before


def test_a_ruling_passes_every_event_on_the_way_once_each_and_in_order():
    trip = brighter()
    plan(trip, 9, "late")
    plan(trip, 3, "daily", repeat="days")
    plan(trip, 21, "beyond")
    assert trip.overrule("Day", 20)["due"] == ["daily", "late"]
    assert trip("fix")["due"] == []


def test_a_future_event_changes_nothing_for_the_players_not_even_a_die():
    plain, planned = hexy(), hexy()
    plan(planned, 9, player_text="A flood")
    for line in ("go n", "stay 3", "go n"):
        assert plain(line) == planned(line)
    assert fingerprint(fog.handout(plain.campaign)) == fingerprint(fog.handout(planned.campaign))
    assert as_text(recap_of(plain.campaign)) == as_text(recap_of(planned.campaign))


def test_words_for_the_players_are_read_out_shown_that_day_and_recapped_that_evening():
    trip = brighter()
    plan(trip, 3, player_text="Bells ring")
    assert "Bells ring" in trip("stay 5")["aloud"]
    assert trip.players.news == "Bells ring"
    trip("stay 1")
    assert trip.players.news == ""
    recap = as_text(recap_of(trip.campaign))
    assert "News\n• Day 3: Bells ring" in recap
    assert "dam" not in recap
    begin(trip.campaign)
    assert "Bells" not in as_text(recap_of(trip.campaign))


def test_held_reveals_hold_the_news_too():
    trip = brighter()
    trip.campaign.edit("hold", fog.confirm_reveals(trip.campaign))
    plan(trip, 1, player_text="Bells ring")
    assert trip.players.news == ""


def test_the_world_changes_once_and_each_party_hears_in_its_own_time():
    trip = brighter()
    mill = trip.site("Mill")
    trip("explore")
    second_party(trip)
    plan(trip, 5, site=SiteEffect(action="change", map=1, site=mill, name="Ashes"))
    before, first = fingerprint(trip.campaign), trip.play.knowledge.copy()
    assert "Mill, at 1616, is now Ashes." in trip("stay 9")["text"]
    assert trip.campaign.knowledge.found[mill].site.name == "Ashes"
    assert trip.play.knowledge.matches(first)
    trip("undo")
    assert fingerprint(trip.campaign) == before

    trip("stay 9")
    trip.world.sites.put(mill, trip.world.sites[mill].but(name="New mill")).apply()
    trip.campaign.focus(party_id=1)
    assert trip("stay 9")["due"] == ["The dam breaks"]
    assert trip.world.sites[mill].name == "New mill"


def test_a_site_removed_out_of_sight_stays_on_their_map():
    trip = brighter()
    far = trip.site("Mill", away(N, N, N))
    trip.campaign.edit("show", fog.show_site(trip.campaign, far, shown=True))
    plan(trip, 2, site=SiteEffect(action="remove", map=1, site=far))
    assert "Mill" not in " ".join(trip("stay 3")["aloud"])
    assert far not in trip.world.sites
    assert [site.name for site in trip.players.map.world.sites.values()] == ["Mill"]


def test_a_site_is_revealed_to_each_party_that_reaches_the_day_on_any_map():
    trip, other = brighter(), even_world()
    add(other.sites, Site(name="Gate", hex=HOME, visibility="secret"))
    trip.campaign.edit("map", add_map(trip.campaign, other, MapEntry(name="Below")))
    (gate,) = other.sites
    tomb = trip.site("Tomb", away(N, N), visibility="secret")
    plan(trip, 2, site=SiteEffect(action="reveal", map=1, site=tomb))
    plan(trip, 2, site=SiteEffect(action="reveal", map=2, site=gate))
    assert trip("stay 2")["found"] == ["Gate", "Tomb"]
    second_party(trip)
    assert not trip.campaign.knowledge.found
    assert trip("stay 2")["found"] == ["Gate", "Tomb"]


def test_the_world_has_changed_for_a_party_that_starts_after_the_day():
    trip = brighter()
    mill = trip.site("Mill", away(N, N))
    plan(trip, 5, "burnt", site=SiteEffect(action="remove", map=1, site=mill))
    plan(trip, 6, "a fair")
    assert trip("start 1616 hexy day 30")["due"] == ["burnt"]
    assert mill not in trip.world.sites


def test_an_event_never_strikes_a_new_site_in_place_of_a_deleted_one(tmp_path):
    trip = brighter()
    mill = trip.site("Mill", away(N, N))
    plan(trip, 2, site=SiteEffect(action="remove", map=1, site=mill))
    trip.campaign.edit("delete", [trip.world.sites.remove(mill)])
    save_campaign(trip.campaign, tmp_path / "a.hexdesk")
    trip.campaign = open_file(tmp_path / "a.hexdesk").campaign
    inn = add(trip.campaign.world.sites, Site(name="Inn", hex=HOME))
    assert "The site that it concerns is gone." in trip("stay 1")["text"]
    assert inn in trip.campaign.world.sites


def test_a_new_journey_keeps_the_date_and_hears_nothing_twice(tmp_path):
    trip = hexy()
    trip("event 8 Fair", "stay 7 lodged")
    trip.campaign.edit("end", trip.play.end_journey())
    save_campaign(trip.campaign, tmp_path / "a.hexdesk")
    trip.campaign = open_file(tmp_path / "a.hexdesk").campaign
    report = trip("start 1616 brighter-worlds")
    assert (report["day"], report["due"]) == (8, [])
    second_party(trip)
    assert trip.last["day"] == 1


@pytest.mark.parametrize(
    "line",
    ["event", "event 3", "event 0 x", "event -1 x", "event soon x", "event 1000001 x"],
)
def test_a_bad_event_is_refused(line):
    with pytest.raises(Refusal, match="event"):
        hexy()(line)


@pytest.mark.parametrize("ending", ["day", "day 0", "day x", "day 99999999"])
def test_a_bad_first_day_is_refused(ending):
    with pytest.raises(Refusal, match="day"):
        hexy()(f"start 1616 hexy {ending}")
