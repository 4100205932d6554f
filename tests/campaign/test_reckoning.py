import numpy as np
import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.cards import card_of
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.campaign.strip import show_on_strip
from hexdesk.grid.hexes import from_arrays
from hexdesk.rules.journal import Event, Kind, Step
from hexdesk.rules.movers.model import Leg, Mover
from hexdesk.rules.view import View
from hexdesk.sight.knowledge import CROSSED, SEARCHED, sextant_mask
from hexdesk.storage.reading import open_file
from hexdesk.storage.writing import save_campaign
from hexdesk.world.articles import Article
from tests.support import ALL_GAMES, HOME, NW, SE, N, S, Trip, add, away, cells, hexy, paint

VEER = "go N navigation=2 check=6"


def lit(view):
    return set(from_arrays(*view.map.world.grid.hexes(np.flatnonzero(view.reckoning.in_sight))))


def sextants(view, place, which):
    return int(view.reckoning.sextants[view.map.world.grid.cell(place)]) >> which & 0x7F


def test_the_light_is_on_what_they_see_and_shrinks_at_night():
    trip = hexy(weather="6,6")
    paint(trip.world, away(N), "hills")
    trip("go N navigation=6 check=6")
    seen = set(from_arrays(*View.of_party(trip.now).hexes))
    assert lit(trip.players) == seen > {away(N), HOME}
    trip.overrule("Day", 2)
    trip.play.journey = trip.journey.but(time=20)
    assert lit(trip.players) == {away(N)}


def test_trail_and_sextants_are_as_they_believe_until_a_fix_and_are_saved(tmp_path):
    trip = hexy(weather="1,3")
    trip(VEER, "explore 2 check=6")
    assert trip.journey.hex == away(NW)
    view = trip.players
    assert view.reckoning.trail == ((HOME, away(N)),)
    assert sextants(view, HOME, CROSSED) == sextant_mask([None, N])
    assert sextants(view, away(N), CROSSED) == sextant_mask([None, S])
    assert sextants(view, away(N), SEARCHED) == sextant_mask([None, 2])
    save_campaign(trip.campaign, tmp_path / "lost.hexdesk")
    reopened = open_file(tmp_path / "lost.hexdesk").campaign
    assert fog.players_view(reopened).reckoning == view.reckoning
    trip.step(Step(verb="fix"))
    assert trip.players.reckoning.trail == ((HOME, away(NW)),)
    assert sextants(trip.players, away(NW), CROSSED) == sextant_mask([None, SE])
    trip.campaign.edit("hide", fog.hide_hexes(trip.campaign, cells(trip.world, HOME)))
    assert trip.players.reckoning.trail == ()


def test_without_a_marker_nothing_shows_where_they_are():
    trip = hexy(navigation={"marker": "no marker"})
    trip(VEER)
    assert trip.players.reckoning is None


@pytest.mark.parametrize("game", ALL_GAMES)
def test_the_strip_has_just_the_chosen_parts_in_every_game(game):
    trip = Trip(game)
    trip("quest Find [[The lich's lair|the bell]]", "quest Done with", "quest done 2")
    assert trip.players.caption.startswith("Day 1")
    assert (trip.players.supplies, trip.players.quests) == ("", ())
    with pytest.raises(Refusal, match="any of date"):
        trip("strip secrets")
    trip("strip supplies quests")
    docked = [at.text for at in trip.now.game.status(trip.now) if at.icon == "utensils"]
    assert (trip.players.caption, trip.players.quests) == ("", ("Find the bell",))
    assert [trip.players.supplies] == (docked or [""])


def test_supplies_wait_with_the_reveals_and_the_strip_is_saved(tmp_path):
    trip = hexy()
    campaign = trip.campaign
    campaign.edit("strip", [show_on_strip(campaign, {"supplies"})])
    campaign.edit("hold", fog.confirm_reveals(campaign))
    before = trip.players.supplies
    trip.equip(water=4)
    save_campaign(campaign, tmp_path / "held.hexdesk")
    campaign = open_file(tmp_path / "held.hexdesk").campaign
    assert fog.players_view(campaign).supplies == before != ""
    assert fog.reveals_waiting(campaign)
    campaign.edit("confirm", fog.confirm_reveals(campaign))
    assert fog.players_view(campaign).supplies.endswith("water 1 d")


def test_cards_hold_only_what_is_meant_for_players():
    trip = hexy()
    campaign = trip.campaign
    spy = Article(kind="person", name="The spy", notes="Secret", player_name="Ann")
    key = add(campaign.articles, spy.but(player_text="Of [[The cult]] and [[Lair|the hills]]"))
    assert card_of(campaign, PageId.of_article(key))[:2] == ("Ann", "Of a place and the hills")

    wyrm = Mover(
        name="Old Ash",
        player_name="A dragon",
        player_text="Vast",
        legs=[Leg(hexes=[away(*[N] * 12)])],
    )
    page = PageId(PageStore.MOVER, add(campaign.movers, wyrm))
    assert card_of(campaign, page) is None
    trip("mover show Old Ash")
    assert card_of(campaign, page)[:2] == ("A dragon", "")
    trip("mover meet Old Ash")
    assert card_of(campaign, page)[:2] == ("A dragon", "Vast")

    met = Event(kind=Kind.ENCOUNTER, text="Encounter: three wolves.")
    assert card_of(campaign, met)[:2] == ("Encounter", "Three wolves.")
    assert card_of(campaign, met.but(elsewhere=True)) is None
    assert card_of(campaign, met.but(kind=Kind.DETAIL)) is None
