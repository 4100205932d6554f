import json
import zipfile

import numpy as np
import pytest

from hexdesk.base.errors import FileProblem, Refusal
from hexdesk.campaign.campaign import start_step
from hexdesk.cli.play import play_line
from hexdesk.rules.journal import Overrulable
from hexdesk.rules.parties import add_party
from hexdesk.rules.routes import plot, step_along
from hexdesk.rules.state import Play
from hexdesk.rules.travel.changing import set_ways
from hexdesk.rules.travel.ways import STANDARD_WAYS, WayOfTravel
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.tools.measure import measure
from tests.support import (
    DATA,
    HOME,
    NE,
    NW,
    SE,
    N,
    S,
    away,
    brighter,
    even_world,
    fingerprint,
    hexy,
    paint,
    png,
)

NORTH = "go N navigation=6 check=6"


def own_way(trip, **fields):
    way = WayOfTravel(id="own", name="Own", **fields)
    trip.campaign.edit("ways", [set_ways(trip.campaign, (*STANDARD_WAYS, way))])
    trip("by own")


def ways_out(trip, line):
    with pytest.raises(Overrulable) as refusal:
        trip(line)
    return {offer.label: offer.step for offer in refusal.value.ways_out}


def actions(trip):
    return {action.label: action.step for action in trip.now.game.actions(trip.now)}


def reopened(campaign, tmp_path):
    save_campaign(campaign, tmp_path / "saved.hexdesk")
    return load_campaign(tmp_path / "saved.hexdesk")


@pytest.mark.parametrize(
    ("speed", "watches"), [(2, [0, 1, 1, 2]), (1.5, [0, 1, 2, 2]), (0.5, [2, 4, 6, 8])]
)
def test_speed_divides_a_watch(speed, watches):
    trip = brighter()
    own_way(trip, speed=speed)
    reports = [trip("go N light=3 dark=4") for _ in watches]
    assert [4 * (report["day"] - 1) + report["time"] for report in reports] == watches


@pytest.mark.parametrize("speed", [0.25, 0.5, 0.75, 4])
def test_a_route_at_any_speed_rests_in_time_and_ends_when_it_said(speed):
    trip = brighter()
    own_way(trip, speed=speed)
    route = plot(trip.now, away(*[N] * 13))
    summary = trip.now.game.route_summary(trip.now, route, "")[0]
    while step := step_along(trip.now, route):
        assert not trip.step(step)["deprived"] or speed == 0.25
    assert summary.endswith(f"day {trip.journey.day} by the {trip.now.game.when(trip.now)} watch.")


def test_speed_divides_hours_and_flying_ignores_the_terrain():
    trip = hexy(even_world("mountains"))
    trip("by flying")
    assert [trip(NORTH)["time"] for _ in range(3)] == [1, 2, 4]
    assert "in 1 hour 20 minutes" in trip.said


def test_hexys_mounted_pace_comes_before_the_speed():
    trip = hexy()
    own_way(trip, speed=4, counts_as="mounted")
    assert [trip(NORTH)["time"], trip("go N normal")["time"]] == [3, 7]


@pytest.mark.parametrize(
    ("way", "look", "path", "goes"),
    [
        ("cart", "plains", None, True),
        ("cart", "forest", None, False),
        ("cart", "mountains", "trail", True),
        ("cart", "forest", "river", False),
        ("cart", "lake", "road", False),
        ("river boat", "swamp", "river", True),
        ("river boat", "lake", None, True),
        ("river boat", "sea", "river", False),
        ("ship", "sea", None, True),
        ("ship", "plains", "river", False),
        ("mounted", "sea", None, False),
        ("flying", "sea", None, True),
    ],
)
@pytest.mark.parametrize("game", [hexy, brighter])
def test_where_each_way_goes(game, way, look, path, goes):
    trip = game()
    trip.equip(compass=True)
    paint(trip.world, away(N), look)
    if path:
        trip.path(path, HOME, away(N))
    trip(f"by {way}")
    assert bool(measure(trip.campaign, [HOME, away(N)]).obstacle) != goes
    if goes:
        assert trip("go N")["hex"] == "1615"
        return
    for step in ways_out(trip, "go N").values():
        assert trip.step(step)["hex"] == "1615"
        trip("undo")


def test_a_veer_onto_ground_that_the_way_cannot_use_is_a_circle():
    trip = hexy()
    paint(trip.world, away(NW), "forest")
    assert trip("by cart", "go N anyway navigation=2")["hex"] == "1616"


def test_going_anyway_is_no_quicker_than_walking():
    assert hexy()("by ship", f"{NORTH} anyway")["time"] == 4


@pytest.mark.parametrize("name", ["river boat", "River-Boat", "the riverboat", "boat"])
def test_names_are_taken_loosely(name):
    trip = brighter()
    assert trip(f"by {name}")["way"] == "River boat"
    assert trip("by on foot")["way"] == trip("by ship", "by foot")["way"] == "On foot"


@pytest.mark.parametrize("line", ["by", "by camel", "by f"])
def test_an_unknown_or_doubtful_name_lists_the_ways(line):
    with pytest.raises(Refusal, match="'On foot', 'Mounted'"):
        brighter()(line)


def test_a_route_keeps_to_the_river_and_may_end_ashore():
    trip = hexy()
    river = [HOME, away(NE), away(NE, N), away(NE, N, N), away(NE, N, N, NW)]
    trip.path("river", *river)
    trip("by river boat")
    assert plot(trip.now, river[-1].step(N)) == [*river, river[-1].step(N)]
    with pytest.raises(Refusal, match="River boat"):
        plot(trip.now, away(S, S))


def test_a_ship_is_left_offshore_and_taken_again_with_its_name_and_notes(tmp_path):
    trip = hexy()
    paint(trip.world, away(N), "sea")
    icon = trip.world.add_picture(png(np.ones((1, 1), "u4")))
    gull = trip.site("The Gull", away(N), kind="ship", notes="Leaks", icon=icon)
    before = fingerprint(trip.campaign)
    assert trip.step(ways_out(trip, "go N")["Take The Gull and go"], navigation=[6])["time"] == 2
    assert not trip.world.sites
    assert icon in reopened(trip.campaign, tmp_path).pictures
    assert reopened(trip.campaign, tmp_path).world.sites.next_id() > gull

    landed = trip.step(ways_out(trip, "go SE")["Land and go on foot"])
    assert (landed["way"], "navigation" in landed["rolls"]) == ("On foot", False)
    left = trip.world.sites[gull]
    assert (left.hex, left.sextant, left.notes) == (away(N), SE, "Leaks")
    assert [site.name for site in trip.players.map.world.sites.values()] == ["The Gull"]
    assert trip.step(actions(trip)["Take The Gull"])["way"] == "Ship"
    assert not trip.players.map.world.sites
    trip("undo", "undo", "undo")
    assert fingerprint(trip.campaign) == before


def test_another_party_can_take_what_was_left_and_the_first_does_not_know():
    trip = brighter()
    trip("by mounted", "by foot", "go N")
    campaign = trip.campaign
    campaign.edit("party", add_party(campaign, "Thieves", Play()))
    campaign.focus(party_id=2)
    campaign.step(start_step("brighter-worlds", HOME, 1))
    assert trip.step(actions(trip)["Take Riding horses"])["way"] == "Mounted"
    assert not trip.world.sites
    assert [site.kind for site in trip.players.map.world.sites.values()] == ["horses"]


def test_where_horses_are_left_says_nothing_of_a_secret_site():
    trip = brighter()
    trip.site("Cellar", sextant=NE, visibility="secret")
    trip("by mounted", "by foot")
    assert [site.sextant for site in trip.players.map.world.sites.values()] == [NE]


def test_a_hidden_boat_is_not_offered():
    trip = brighter()
    trip.site("Skiff", kind="boat", visibility="hidden")
    assert "Take Skiff" not in actions(trip)
    trip("explore")
    assert "Take Skiff" in actions(trip)


def test_a_lost_party_leaves_its_horses_where_it_thinks_it_is():
    trip = hexy()
    trip("by mounted", "go N navigation=2", "by foot")
    assert [site.hex for site in trip.players.map.world.sites.values()] == [away(N)]
    assert "They leave the riding horses at 1615." in trip.last["aloud"]


def test_a_way_in_use_cannot_be_deleted_and_own_ways_are_saved(tmp_path):
    trip = brighter()
    assert "ways" not in json.loads(fingerprint(reopened(trip.campaign, tmp_path))["campaign.json"])
    own_way(trip, speed=7, paths=("road",))
    assert reopened(trip.campaign, tmp_path).now.way == trip.now.way
    with pytest.raises(Refusal, match="must first travel another way"):
        set_ways(trip.campaign, STANDARD_WAYS)
    trip.equip(way="gone")
    with pytest.raises(FileProblem, match="way of travel"):
        reopened(trip.campaign, tmp_path)


@pytest.mark.parametrize("mounted", [False, True])
@pytest.mark.parametrize("boats", [False, True])
@pytest.mark.parametrize("game", ["hexy", "brighter-worlds"])
def test_a_party_of_format_2_travels_as_it_did(tmp_path, game, mounted, boats):
    file = tmp_path / "old.hexdesk"
    with zipfile.ZipFile(DATA / "format-2.hexdesk") as old, zipfile.ZipFile(file, "w") as new:
        play = json.loads(old.read("play.json"))
        play["party"] = {"mounted": mounted, "boats": boats, "compass": True}
        at = play["current"]["journey"]["hex"]
        play["current"]["journey"] = {"game": game, "seed": 1, "hex": at, "believed": at}
        for name in old.namelist():
            new.writestr(name, json.dumps(play) if name == "play.json" else old.read(name))
    campaign = load_campaign(file)
    campaign.world.terrains.put_many(even_world().terrains).apply()
    here = campaign.now.journey.hex
    paint(campaign.world, here.step(S), "plains")
    paint(campaign.world, here.step(S).step(S), "sea")
    if game == "hexy":
        play_line(campaign, "morning weather=6,4")
    play_line(campaign, "go SE")
    if not boats:
        with pytest.raises(Overrulable, match="open water"):
            play_line(campaign, "go SE")
    play_line(campaign, "go SE" if boats else "go SE boats")
    assert campaign.now.journey.time == (2 if game != "hexy" else 6 if mounted else 8)
