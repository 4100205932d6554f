"""The players' map is what the party last saw."""

import random

import pytest

from hexdesk.campaign import fog
from hexdesk.campaign.extent import resize_map
from hexdesk.grid.grid import Area, Grid
from hexdesk.grid.hexes import from_arrays
from hexdesk.rules.journal import Step
from hexdesk.rules.outdated import describe
from hexdesk.sight.hextable import unpack
from hexdesk.sight.outdated import Outdated
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.world.things import Label, Lettering, Path, Region, Site
from hexdesk.world.world import Layer
from tests.support import (
    HOME,
    NE,
    SE,
    TERRAIN_IDS,
    N,
    S,
    add,
    away,
    brighter,
    cells,
    change_the_world,
    even_world,
    fingerprint,
    hexy,
    noise,
    png,
    random_campaign,
    tell_everything,
)

LEAVE, RETURN = "go N navigation=6 check=6", "go S navigation=6 check=6"
RED = Lettering(colour="#cc0000")


def left_behind():
    """They have been at HOME, with its mill, road, label and region, and are now out of sight."""
    world = even_world()
    add(world.sites, Site(name="Mill", hex=HOME, kind="windmill", player_text="It creaks"))
    add(world.paths, Path(kind="road", hexes=(away(SE), HOME)))
    add(world.labels, Label(text="Meadow", hex=HOME))
    world.set_value(Layer.REGION, HOME, add(world.regions, Region(name="Vale"))).apply()
    trip = hexy(world)
    trip(LEAVE)
    return trip


def changed(store, **fields):
    return store.put(1, store[1].but(**fields))


# An edit, and what the GM is told of it.
EVENTS = {
    "terrain": (lambda w: w.set_value(Layer.TERRAIN, HOME, TERRAIN_IDS["desert"]), "have plains"),
    "height": (lambda w: w.set_value(Layer.ELEVATION, HOME, 20), "the height"),
    "cliff": (lambda w: w.set_value(Layer.CLIFFS, HOME, 1), "the cliffs"),
    "border": (lambda w: w.set_value(Layer.BORDERS, HOME, 1), "the border"),
    "region": (lambda w: w.set_value(Layer.REGION, HOME, 0), "the region"),
    "region's name": (lambda w: changed(w.regions, name="Waste"), "know Waste as Vale"),
    "region's lettering": (lambda w: changed(w.regions, lettering=RED), "Vale as it was lettered"),
    "site's lettering": (lambda w: changed(w.sites, lettering=RED), "Mill as it was lettered"),
    "label's colour": (lambda w: changed(w.labels, colour=RED.colour), "“Meadow” as it was"),
    "road gone": (lambda w: w.paths.remove(1), "the road"),
    "new river": (lambda w: w.paths.put(2, Path(kind="river", hexes=(HOME, away(S)))), "river"),
    "site moved": (lambda w: changed(w.sites, hex=away(S, S)), "but it is at 1618"),
    "site's sextant": (lambda w: changed(w.sites, sextant=2), "Mill as it was"),
    "site's kind": (lambda w: changed(w.sites, kind="ruins"), "as “Windmill”"),
    "site's name": (lambda w: changed(w.sites, name="Ashes"), "know Ashes as Mill"),
    "site gone": (lambda w: w.sites.remove(1), "Mill, which is gone"),
    "label changed": (lambda w: changed(w.labels, text="Graves"), "“Meadow” as it was"),
    "label gone": (lambda w: w.labels.remove(1), "“Meadow” as it was"),
    "new label": (lambda w: w.labels.put(2, Label(text="Fire", hex=HOME)), "lack the label"),
}


def theirs(campaign):
    return fingerprint(fog.handout(campaign))


def outdated(trip):
    return Outdated.of(trip.world, trip.campaign.knowledge)


@pytest.mark.parametrize("way", ["told", "seen again"])
@pytest.mark.parametrize("event", EVENTS)
def test_they_keep_the_old_version_until_told_or_they_see_it(event, way, tmp_path):
    trip, (edit, words) = left_behind(), EVENTS[event]
    campaign, before = trip.campaign, theirs(trip.campaign)
    assert not outdated(trip)
    campaign.edit(event, [edit(trip.world)])
    save_campaign(campaign, tmp_path / "saved.hexdesk")
    assert theirs(campaign) == theirs(load_campaign(tmp_path / "saved.hexdesk")) == before
    assert from_arrays(*unpack(outdated(trip).hexes())) == [HOME]
    (change,) = outdated(trip).each_at(HOME)
    assert words in describe(trip.world, trip.campaign.knowledge, change)
    if way == "told":
        campaign.edit("tell", fog.tell_players(campaign, change))
    else:
        trip(RETURN)
    assert not outdated(trip)
    assert theirs(campaign) != before
    campaign.undo()
    assert theirs(campaign) == before


@pytest.mark.parametrize("event", EVENTS)
def test_what_changes_before_their_eyes_shows_at_once_and_undoes_as_one(event):
    trip = left_behind()
    trip(RETURN)
    before, whole = theirs(trip.campaign), fingerprint(trip.campaign)
    trip.campaign.edit(event, [EVENTS[event][0](trip.world)])
    assert theirs(trip.campaign) != before
    assert not outdated(trip)
    trip.campaign.undo()
    assert fingerprint(trip.campaign) == whole


def test_an_edit_that_is_taken_back_by_hand_leaves_nothing_out_of_date():
    trip = left_behind()
    for look in ("desert", "plains"):
        trip.campaign.edit("paint", [trip.world.set_value(Layer.TERRAIN, HOME, TERRAIN_IDS[look])])
    assert not outdated(trip)


def test_what_is_written_for_players_and_the_style_apply_at_once():
    trip = left_behind()
    world = trip.world
    plains = TERRAIN_IDS["plains"]
    edits = [
        changed(world.sites, hex=away(S, S), player_name="Old mill", player_text="It is still"),
        changed(world.labels, size=2),
        world.terrains.put(plains, world.terrains[plains].but(colour="#123456")),
        world.set_settings(world.settings.but(style="ink")),
    ]
    trip.campaign.edit("reword", edits)
    shown = trip.players.map.world
    site = shown.sites[1]
    assert (site.hex, site.name, site.player_text) == (HOME, "Old mill", "It is still")
    assert (shown.labels[1].size, shown.terrains[1].colour) == (2, "#123456")
    assert shown.settings.style == "ink"


@pytest.mark.parametrize("store", ["sites", "regions"])
def test_a_names_place_and_shape_apply_at_once_but_not_its_colour_or_new_words(store):
    trip = left_behind()
    things, offset = trip.world.stores[store], (0, 1)
    if store == "regions":
        offset = trip.world.grid.centre(*HOME)
    placed = Lettering(offset=offset, size=0.5, curve=30)

    def shown(**fields):
        trip.campaign.edit("letter", [changed(things, **fields)])
        return trip.players.map.world.stores[store][1].lettering

    assert shown(lettering=placed) == placed and not outdated(trip)
    assert shown(lettering=None) is None and not outdated(trip)
    assert shown(lettering=placed.but(colour=RED.colour)) == placed and outdated(trip)
    assert shown(name="Ashes", lettering=placed.but(size=0.7)) == placed


def test_a_regions_name_is_not_seen_to_move_onto_land_that_it_has_gained():
    trip = left_behind()
    gained = trip.journey.hex
    trip(LEAVE)
    world, before = trip.world, theirs(trip.campaign)
    lettering = Lettering(offset=world.grid.centre(*gained), size=0.5)
    edits = world.set_value(Layer.REGION, gained, 1), changed(world.regions, lettering=lettering)
    trip.campaign.edit("conquer", edits)
    assert theirs(trip.campaign) == before


def test_a_regions_lettering_marks_one_hex_and_its_new_name_all_that_they_visited():
    trip = left_behind()
    world = trip.world
    trip.campaign.edit("grow", [world.set_value(Layer.REGION, trip.journey.hex, 1)])
    trip("go N navigation=6 check=6")
    for fields, marked in (({"lettering": RED}, 1), ({"name": "Waste"}, 2)):
        trip.campaign.edit("change", [changed(world.regions, **fields)])
        assert len(outdated(trip).hexes()) == marked


def test_what_is_marked_gm_only_goes_at_once():
    trip = left_behind()
    world = trip.world
    stores = world.paths, world.labels, world.regions
    trip.campaign.edit("hide", [changed(store, gm_only=True) for store in stores])
    shown = trip.players.map.world
    assert not (shown.paths.masks or shown.labels or shown.regions or outdated(trip))


def test_a_site_that_has_moved_must_be_found_again():
    trip = left_behind()
    trip.campaign.edit("move", [changed(trip.world.sites, hex=away(N, N), sextant=NE)])
    assert "Mill" not in " ".join(trip(LEAVE)["aloud"])
    assert trip("explore 1 push")["found"] == ["Mill"]
    assert [site.hex for site in trip.players.map.world.sites.values()] == [away(N, N)]


def test_a_remembered_site_keeps_its_picture_and_its_id_across_a_save(tmp_path):
    trip = left_behind()
    picture = trip.world.add_picture(png(noise(random.Random(1), 2, 2)))
    trip.campaign.edit("picture", [changed(trip.world.sites, picture=picture)])
    trip.campaign.edit("delete", [trip.world.sites.remove(1)])
    save_campaign(trip.campaign, tmp_path / "saved.hexdesk")
    campaign = load_campaign(tmp_path / "saved.hexdesk")
    assert list(fog.handout(campaign).world.pictures) == [picture]
    assert campaign.world.sites.next_id() == 2


def test_changing_an_earlier_die_works_out_afresh_what_they_saw_of_an_edit():
    trip = hexy(weather="1,4")
    trip(LEAVE)
    key = len(trip.campaign.journal) - 1
    trip.campaign.edit(
        "paint", [trip.world.set_value(Layer.TERRAIN, away(N), TERRAIN_IDS["desert"])]
    )
    trip.campaign.amend(key, Step(verb="go", direction=N), {"navigation": [1], "check": [6]})
    assert [terrain.look for terrain in trip.players.map.world.terrains.values()] == ["plains"]
    assert not trip.campaign.knowledge.seen.land.at(away(N))


@pytest.mark.parametrize("seed", range(10))
def test_telling_of_everything_leaves_nothing_out_of_date_and_uncovers_no_ground(seed):
    rng = random.Random(seed)
    campaign = random_campaign(rng, steps=25)
    known = campaign.knowledge.chart.keys.copy()
    change_the_world(rng, campaign.world)
    assert Outdated.of(campaign.world, campaign.knowledge)
    tell_everything(campaign)
    assert not Outdated.of(campaign.world, campaign.knowledge)
    assert (campaign.knowledge.chart.keys == known).all()


@pytest.mark.parametrize("start", [hexy, brighter])
def test_a_landmark_gives_its_text_only_once_it_is_reached(start):
    world = even_world()
    tower = Site(name="Tower", hex=away(N), landmark=True, height=100, player_text="A door")
    add(world.sites, tower)
    trip = start(world)
    assert [(at.name, at.player_text) for at in trip.players.map.world.sites.values()] == [
        ("Tower", "")
    ]
    trip("go N")
    assert trip.players.map.world.sites[1].player_text == "A door"


def test_a_known_site_off_their_route_is_reached_at_no_cost():
    world = even_world()
    tower = Site(name="Tower", hex=away(N), sextant=NE, landmark=True, height=100, player_text="Hi")
    add(world.sites, tower)
    trip = hexy(world)
    assert "Tower lies in sextant 1 (NE): they can go to it at no cost." in trip(LEAVE)["aloud"]
    assert trip.players.map.world.sites[1].player_text == ""
    assert "Go to Tower" in [action.label for action in trip.now.game.actions(trip.now)]
    assert trip("visit")["time"] == 4
    assert trip.players.map.world.sites[1].player_text == "Hi"


def test_a_crop_takes_the_rumours_and_remembered_sites_beyond_the_edge():
    trip = left_behind()
    campaign = trip.campaign
    campaign.edit("rumour", fog.set_rumour(campaign, away(S, S), "Gold"))
    campaign.edit("move", [changed(trip.world.sites, hex=away(N, N))])
    campaign.edit("crop", resize_map(campaign, Grid.covering(trip.world.grid, Area(1, 1, 31, 15))))
    assert not trip.players.map.world.sites


def test_the_reveal_brush_brings_what_it_touches_up_to_date():
    trip = left_behind()
    trip.campaign.edit("paint", [EVENTS["terrain"][0](trip.world)])
    trip.campaign.edit("reveal", fog.reveal_hexes(trip.campaign, cells(trip.world, HOME)))
    assert not outdated(trip)
