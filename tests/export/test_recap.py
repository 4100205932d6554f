import random
import re
from itertools import combinations

import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.export.recap import as_text, chart, recap_of, write_recap
from hexdesk.render.annotations.layer import AnnotationLayer
from hexdesk.render.geometry.window import Window
from hexdesk.render.players import players_scene
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.rules.journal import Step
from tests.support import (
    HOME,
    NW,
    N,
    S,
    away,
    begin,
    cells,
    even_world,
    hexy,
    noise,
    paint,
    png,
    twin_campaigns,
)

pytestmark = pytest.mark.usefixtures("qapp")

STRAIGHT, VEER = "go N navigation=6 check=6", "go N navigation=2 check=6"


def told(campaign):
    return as_text(recap_of(campaign))


def written(campaign, out):
    write_recap(recap_of(campaign), out)
    return out.read_bytes()


def test_the_recap_tells_what_came_after_the_evening_began():
    trip = hexy()
    campaign = trip.campaign
    trip.site("Old well", away(N))
    secrets = {"notes": "Trapped", "hook": "A lost heir", "kind": "tower"}
    trip.site("Lich", away(N, N), player_name="Ivy keep", player_text="Tall.\nSilent.", **secrets)
    paint(trip.world, away(N, N), "forest")
    trip(STRAIGHT)
    begin(campaign)
    trip(STRAIGHT, STRAIGHT)
    trip.step(Step(verb="note", text="The reeve did it"))
    campaign.edit("rumour", fog.set_rumour(campaign, away(*[N] * 6), "Gold"))
    assert told(campaign) == (
        "Day 1\n\n"
        "You put 2 new hexes on your map, found 1 place and heard 1 rumour.\n"
        f"By your reckoning you are in the plains. {trip.players.caption}.\n\n"
        "The way you went\n"
        "• Day 1: Two hexes north, through forest and plains.\n\n"
        "What you found\n"
        "1. Ivy keep\n"
        "    Tower · One hex south of you, in the forest\n"
        "    Tall.\n"
        "    Silent.\n\n"
        "Rumours\n"
        "2. Gold\n"
        "    Three hexes north of you\n"
    )


def test_with_no_record_it_covers_everything_and_with_no_journey_what_was_revealed(tmp_path):
    trip = hexy()
    trip.site("Old well", away(N))
    trip(STRAIGHT)
    recap = recap_of(trip.campaign)
    assert (recap.title, [find.title for find in recap.finds]) == (
        "The journey so far",
        ["Old well"],
    )
    blank = Campaign(even_world())
    assert told(blank) == "The journey so far\n\nNothing new went on your map.\n"
    assert written(blank, tmp_path / "blank.pdf").startswith(b"%PDF")
    blank.edit("reveal", fog.reveal_hexes(blank, cells(blank.world, HOME)))
    assert "You put 1 new hex on your map." in told(blank)


def test_days_without_a_move_are_told_together():
    trip = hexy()
    begin(trip.campaign)
    trip.overrule("Day", 9)
    trip(STRAIGHT)
    assert recap_of(trip.campaign).stages == [
        ("Days 2 to 8", "Stayed in the plains."),
        ("Day 9", "One hex north, through plains."),
    ]


def test_a_second_journey_is_told_from_its_start():
    trip = hexy()
    trip(STRAIGHT, STRAIGHT)
    begin(trip.campaign)
    trip.step(start_step("hexy", away(S), 2))
    trip("morning weather=6,4", "go S navigation=6")
    assert recap_of(trip.campaign).legs == [(away(S), away(S, S))]


def test_held_reveals_wait():
    trip = hexy()
    trip.site("Old well", away(N))
    trip.campaign.edit("hold", fog.confirm_reveals(trip.campaign))
    before = told(trip.campaign)
    trip(STRAIGHT)
    assert told(trip.campaign) == before
    trip.campaign.edit("confirm", fog.confirm_reveals(trip.campaign))
    assert "Old well" in told(trip.campaign)


def test_without_a_marker_nothing_says_where_they_are():
    trip = hexy(navigation={"marker": "no marker"})
    trip.site("Old well", away(N))
    trip(STRAIGHT)
    recap = recap_of(trip.campaign)
    assert (recap.legs, recap.stages, recap.finds[0].where) == ([], [], "In the plains")
    assert "reckoning" not in recap.standing


def test_a_lost_party_gets_the_recap_of_one_that_is_not(tmp_path):
    """Even when it has strayed onto ground that is elsewhere on its map."""
    pages = []
    for move, place in ((STRAIGHT, away(N)), (VEER, away(NW))):
        trip = hexy()
        trip.campaign.edit("reveal", fog.reveal_hexes(trip.campaign, cells(trip.world, away(NW))))
        trip.site("Old well", place)
        begin(trip.campaign)
        trip(move)
        assert trip.journey.hex == place
        pages.append(written(trip.campaign, tmp_path / "recap.html"))
    assert pages[0] == pages[1]


def test_putting_their_map_right_finds_nothing_again_and_corrects_the_trail():
    trip = hexy()
    trip.site("Old well", away(NW))
    trip(VEER)
    begin(trip.campaign)
    trip(STRAIGHT)
    trip.step(Step(verb="fix"))
    recap = recap_of(trip.campaign)
    assert (recap.finds, recap.legs) == ([], [(away(NW), away(NW, N))])
    assert recap.stages == [("Day 1", "One hex north, through plains.")]


def test_putting_the_party_somewhere_keeps_the_rest_of_the_day():
    trip = hexy()
    trip.site("Ford", away(N, N, N, N))
    trip(STRAIGHT, "put 1612", STRAIGHT)
    walk = "one hex north, through plains"
    assert recap_of(trip.campaign).stages == [
        ("Day 1", f"O{walk[1:]}; then on to Ford; then {walk}.")
    ]


def test_words_stay_text_and_the_page_needs_no_other_file(tmp_path):
    trip = hexy()
    attack = '<script>x</script>"><img src="file.png"> $title'
    picture = trip.world.add_picture(png(noise(random.Random(1), 9, 6)))
    trip.site(attack, away(N), player_text=attack, picture=picture)
    trip(STRAIGHT)
    write_recap(recap_of(trip.campaign, attack), tmp_path / "recap.HTML")
    page = (tmp_path / "recap.HTML").read_text("utf-8")
    assert "<script" not in page
    assert page.count("&lt;script&gt;x&lt;/script&gt;") == 6
    assert re.findall(r'(?:src="|url\()(.{5})', page) == ["data:"] * 3


def test_control_characters_and_endless_names_stay_out_of_the_sentences():
    trip = hexy()
    trip.site("Bell\x1b[2J " + "far " * 99, away(N), player_text="Di\x00ng")
    trip(STRAIGHT)
    text = told(trip.campaign)
    assert "    Ding\n" in text
    assert all(line.isprintable() and len(line) < 200 for line in text.split("\n"))


def test_pins_keep_clear_of_each_other_and_of_names():
    trip = hexy()
    for sextant in (None, 4, 5, 6):
        trip.site("Old well", away(N), sextant=sextant)
        shown = fog.show_site(trip.campaign, max(trip.world.sites), shown=True)
        trip.campaign.edit("show", shown)
    recap = recap_of(trip.campaign)
    scene = players_scene(recap.view)
    frame = Window.of(chart._camera(recap, scene))
    spots = [spot * frame.zoom for _, spot in chart._pins(recap, scene, frame)]
    assert len(spots) == 4
    assert min(abs(one - other) for one, other in combinations(spots, 2)) > 18
    middles, halves = AnnotationLayer(SceneReader(scene), frame).boxes_in(frame.box, frame.zoom)
    for spot in spots:
        apart = spot / frame.zoom - middles
        assert ((abs(apart.real) > halves.real) | (abs(apart.imag) > halves.imag)).all()


def test_another_suffix_is_refused(tmp_path):
    with pytest.raises(Refusal, match=r"\.pdf, \.html or \.txt"):
        written(hexy().campaign, tmp_path / "recap.doc")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("seed", range(30))
def test_twins_get_the_same_words(seed):
    first, second = twin_campaigns(seed)
    assert dict(first.journal) != dict(second.journal)
    one, other = recap_of(first), recap_of(second)
    assert (as_text(one), one.legs) == (as_text(other), other.legs)
    assert one.new_ground.mask.tobytes() == other.new_ground.mask.tobytes()
