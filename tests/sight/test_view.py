"""What weather, night and the GM's marks leave of sight, and what the party finds."""

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.rules.view import View
from hexdesk.sight.knowledge import CROSSED, SEARCHED
from hexdesk.sight.level import Level
from hexdesk.world.things import Label, Region
from hexdesk.world.world import Layer
from tests.support import (
    HOME,
    NE,
    NW,
    N,
    S,
    Trip,
    add,
    away,
    brighter,
    cells,
    even_world,
    hexy,
    paint,
)

NORTH = "go N navigation=6 check=6"
CALM = "light=3 dark=4"


def shown_sites(trip):
    return {site.name: site for site in trip.players.map.world.sites.values()}


def test_a_tree_gives_seven_hexes_until_they_move_on():
    trip = hexy(even_world("forest"))
    assert (len(trip("climb")["visible"]), trip.last["time"]) == (7, 1)
    assert len(trip(NORTH)["visible"]) == 1


def test_a_found_site_can_be_climbed():
    trip = hexy()
    trip.site("Tower", height=100, sextant=2)
    with pytest.raises(Refusal, match="nothing to climb"):
        trip("climb")
    assert len(trip("explore 2", "climb")["visible"]) == 19


@pytest.mark.parametrize("kind", range(1, 7))
@pytest.mark.parametrize("severity", range(1, 7))
def test_hexy_weather_limits_sight(kind, severity):
    expected = 19 if kind >= 3 else 7 if severity >= 5 else 1
    assert len(hexy(even_world("hills"), f"{kind},{severity}").last["visible"]) == expected


def test_they_see_their_own_hex_before_the_first_weather_and_at_night():
    trip = Trip("hexy", even_world("hills"))
    assert trip.last["visible"] == ["1616"]
    assert trip("morning weather=6,6", "night")["visible"] == ["1616"]


@pytest.mark.parametrize(("level", "count"), [(0, 19), (1, 19), (2, 19), (3, 7), (4, 1)])
def test_brighter_worlds_weather_limits_sight(level, count):
    assert len(brighter(even_world("hills")).overrule("Weather", level)["visible"]) == count


def test_glimpsing_the_neighbours_needs_open_ground():
    setting = {"sight": {"glimpse_neighbours": True}}
    assert len(hexy(**setting).last["visible"]) == 7
    assert len(hexy(even_world("forest"), **setting).last["visible"]) == 1


def test_unpainted_hexes_are_never_in_view():
    world = even_world("hills")
    paint(world, away(N), "")
    visible = hexy(world).last["visible"]
    assert "1615" not in visible
    assert "1614" in visible


def test_a_landmark_shows_over_unknown_ground():
    trip = Trip("hexy")
    trip.site("Near spire", away(N, N, N), landmark=True, height=150)
    trip.site("Far spire", away(S, S, S, S), landmark=True, height=150)
    assert trip("morning weather=6,6")["found"] == ["Near spire"]
    assert shown_sites(trip)["Near spire"].hex == away(N, N, N)
    assert trip.players.map.world.terrain_at(away(N, N, N)) is None


def test_seeing_shows_ground_and_ways_but_no_ordinary_site():
    trip = Trip("hexy", even_world("hills"))
    trip.site("Hut", away(N))
    trip.site("Obelisk", away(N), landmark=True)
    trip.site("Lair", away(N), landmark=True, height=500, visibility="hidden")
    for kind in ("road", "river", "border"):
        trip.path(kind, away(N), away(N, NE))
    trip.path("trail", away(N), HOME, gm_only=True)
    trip.world.set_value(Layer.CLIFFS, away(N), 5).apply()
    trip("morning weather=6,6")
    shown = trip.players.map.world
    assert set(shown_sites(trip)) == {"Obelisk"}
    assert shown.terrain_at(away(N)).name == "Hills"
    assert shown.value(Layer.CLIFFS, away(N)) == 5
    assert {way.kind for way in shown.paths.masks} == {"road", "river", "border"}


def test_a_hex_is_unknown_seen_visited_or_mapped_and_stays_known():
    trip = hexy(even_world("hills"))
    trip("map push", "night", "morning weather=1,3", NORTH)
    levels = map(trip.campaign.knowledge.level, (away(S, S, S), away(S, S), away(N), HOME))
    assert list(levels) == [Level.UNKNOWN, Level.SEEN, Level.VISITED, Level.MAPPED]
    built = trip.players.map
    assert [built.levels[built.world.grid.cell(at)] for at in (away(S), away(N), HOME)] == [1, 2, 3]


def test_labels_need_their_anchor_and_regions_an_entry():
    world = even_world("hills")
    add(world.labels, Label(text="Known", hex=away(N)))
    add(world.labels, Label(text="Secret", hex=away(N), gm_only=True))
    add(world.labels, Label(text="Far", hex=away(S, S, S)))
    for region, places in [
        (Region(name="Downs"), (away(N), away(NE), away(S, S, S))),
        (Region(name="Cursed", gm_only=True), (HOME,)),
    ]:
        world.set_cells(Layer.REGION, cells(world, *places), add(world.regions, region)).apply()
    trip = hexy(world)
    assert [label.text for label in trip.players.map.world.labels.values()] == ["Known"]
    assert not trip.players.map.world.regions
    trip(NORTH)
    shown = trip.players.map.world
    assert [region.name for region in shown.regions.values()] == ["Downs"]
    assert (shown.layers[Layer.REGION] != 0).sum() == 2


def test_a_gm_only_hex_stays_unknown_until_entered_or_revealed():
    world = even_world("hills")
    world.set_cells(Layer.GM_ONLY, cells(world, away(N), away(S)), 1).apply()
    trip = hexy(world)
    assert not {"1615", "1617"} & set(trip.last["visible"])
    trip.campaign.edit("reveal", fog.reveal_hexes(trip.campaign, cells(world, away(S))))
    assert {"1615", "1617"} <= set(trip(NORTH)["visible"])


def test_the_gm_can_ask_why_and_read_out_the_view():
    world = even_world()
    paint(world, HOME, "hills")
    paint(world, away(N), "mountains")
    trip = hexy(world)
    trip.site("Bandit camp", away(S, S), cues=["smoke"])
    view = View.of_party(trip.now)
    assert view.verdict(away(N, N)) == "Out of sight: blocked by the mountains at 1615."
    assert "50 ft more" in view.verdict(away(S, S, S))
    assert "horizon" in view.verdict(away(*[S] * 13))
    assert view.description().startswith("Mountains one hex north; ")
    assert view.description().endswith("smoke to the south.")


def test_travelling_north_west_through_a_hex_crosses_2_and_5():
    trip = hexy()
    for sextant in (None, 1, 2, 3, 4, 5, 6):
        trip.site(f"Site {sextant}", away(NW), sextant=sextant)
    trip.site("Hidden", away(NW), sextant=2, visibility="hidden")
    assert trip("go NW navigation=6")["found"] == ["Site 2", "Site None"]
    assert trip("go NW")["found"] == ["Site 5"]
    assert "unfound: Site 1" in trip.said
    assert trip.campaign.knowledge.sextants(away(NW), CROSSED) == {None, 2, 5}


@pytest.mark.parametrize("whole_hex", [False, True])
def test_exploring_searches_a_sextant_and_the_centre(whole_hex):
    trip = hexy(encounters={"explore_whole_hex": whole_hex})
    for name, sextant in (("A", None), ("B", 3), ("C", 4)):
        trip.site(name, sextant=sextant, visibility="hidden")
    trip.site("Secret", sextant=3, visibility="secret")
    assert trip("explore 3")["found"] == (["A", "B", "C"] if whole_hex else ["A", "B"])
    assert len(trip.campaign.knowledge.sextants(HOME, SEARCHED)) == (7 if whole_hex else 2)


def test_in_brighter_worlds_entering_finds_ordinary_sites_and_exploring_hidden_ones():
    trip = brighter()
    for visibility in ("ordinary", "hidden", "secret"):
        trip.site(visibility, away(N), sextant=1, visibility=visibility)
    assert trip(f"go N {CALM}")["found"] == ["ordinary"]
    assert trip("explore")["found"] == ["hidden"]


def test_only_the_gm_reveals_a_secret_site_and_players_get_its_player_name():
    trip = hexy()
    key = trip.site("Lich's door", visibility="secret", player_name="Old door", notes="Trapped")
    trip("explore 1", "map push")
    assert not shown_sites(trip)
    trip.campaign.edit("show", fog.show_site(trip.campaign, key, shown=True))
    assert shown_sites(trip)["Old door"].notes == ""


def test_a_hidden_landmark_guides_only_once_found():
    trip = hexy()
    key = trip.site("Spire", away(N, N), landmark=True, height=200, visibility="hidden")
    assert "navigation" in trip(NORTH)["rolls"]
    trip("undo")
    trip.campaign.edit("show", fog.show_site(trip.campaign, key, shown=True))
    assert "navigation" not in trip(NORTH)["rolls"]


@pytest.mark.parametrize(
    ("cue", "distance", "by_day", "by_night"),
    [
        ("smoke", 1, True, False),
        ("smoke", 2, False, False),
        ("light", 1, False, True),
        ("light", 2, False, False),
        *((cue, 0, True, True) for cue in ("noise", "smell", "evidence")),
        *((cue, 1, False, False) for cue in ("noise", "smell", "evidence")),
    ],
)
def test_how_far_cues_carry(cue, distance, by_day, by_night):
    trip = hexy()
    trip.site("Camp", away(*[S] * distance), cues=[cue], visibility="hidden")
    assert bool(View.of_party(trip.now).cues) == by_day
    trip("night")
    assert bool(View.of_party(trip.now).cues) == by_night


def test_a_cue_is_offered_once_and_shows_only_on_a_click():
    trip = Trip("hexy")
    trip.site("Camp", away(S), cues=["smoke"], kind="fort")
    trip("morning weather=6,6")
    assert "Smoke to the south" in trip.said
    assert not shown_sites(trip)
    offers = trip.offers
    trip.step(offers["Show a “?”"])
    assert [(site.name, site.kind) for site in shown_sites(trip).values()] == [("", "unknown")]
    trip("hunt")
    assert "Smoke" not in trip.said
    assert trip.step(offers["Show the site"])["found"] == ["Camp"]
