"""With what the party knows held fixed, nothing else may change what the players get."""

import random
from contextlib import suppress

import pytest

from hexdesk.__main__ import main
from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import start_step
from hexdesk.rules.journal import Step
from hexdesk.storage.writing import save_campaign
from hexdesk.world.things import Site
from tests.support import (
    ALL_GAMES,
    HOME,
    N,
    add,
    away,
    brighter,
    fingerprint,
    hexy,
    new_campaign,
    random_hex,
    random_step,
    random_world,
    seeded_games,
    share,
    twin_campaigns,
)


@pytest.mark.parametrize(
    ("seed", "game"), [*((seed, None) for seed in range(60)), *enumerate(ALL_GAMES, 60)]
)
def test_twins_give_the_same_players_view(seed, game):
    first, second = twin_campaigns(seed, game)
    assert fingerprint(first)["world.json"] != fingerprint(second)["world.json"]
    assert fingerprint(fog.handout(first)) == fingerprint(fog.handout(second))
    one, other = fog.players_view(first), fog.players_view(second)
    assert (one.marker, one.caption, one.news) == (other.marker, other.caption, other.news)
    assert one.ambience == other.ambience
    assert (one.reckoning, one.supplies, one.quests) == (
        other.reckoning,
        other.supplies,
        other.quests,
    )
    assert one.map.levels.tobytes() == other.map.levels.tobytes()
    # The renderer gets these masks, and not the paths that a handout traces from them.
    masks = [
        [(way, mask.tobytes()) for way, mask in view.map.world.paths.masks.items()]
        for view in (one, other)
    ]
    assert masks[0] == masks[1]


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("suffix", [".hexdesk", ".png"])
@pytest.mark.parametrize("seed", range(60, 65))
def test_twins_export_the_same_bytes(seed, suffix, tmp_path):
    exports = []
    for name, campaign in zip("ab", twin_campaigns(seed), strict=True):
        source, out = tmp_path / f"{name}.hexdesk", tmp_path / f"{name}-players{suffix}"
        save_campaign(campaign, source)
        size = ["--hex-size", "48"] if suffix == ".png" else []
        assert main(["convert", str(source), str(out), "--players", *size]) == 0
        exports.append(out.read_bytes())
    assert exports[0] == exports[1]


def with_other_secrets(rng, world):
    """Every word that is the GM's alone is changed, and more secret sites lie about."""
    for key, site in list(world.sites.items()):
        public = not site.player_name and site.visibility != "secret"
        words = {"name": site.name if public else "Spoiler", "notes": "Spoiler", "hook": "Spoiler"}
        world.sites.put(key, site.but(**words)).apply()
    for _ in range(30):
        place = random_hex(rng, world.grid)
        add(world.sites, Site(name="Spoiler", hook="Spoiler", hex=place, visibility="secret"))
    return world


@pytest.mark.parametrize(("game", "seed"), seeded_games(8))
def test_twins_hear_the_same_words(seed, game):
    rng = random.Random(seed)
    twins = [new_campaign(random_world(random.Random(seed)), game) for _ in range(2)]
    with_other_secrets(rng, twins[1].world)
    twins[0].site_ids.reserve(twins[1].site_ids.last)  # steps name a boat that is left by its id
    step = start_step(game, random_hex(rng, twins[0].world.grid), seed)
    for _ in range(share(game, 120)):
        heard = []
        for campaign in twins:
            with suppress(Refusal):
                heard.append([event.text for event in campaign.step(step).events if event.aloud])
        assert heard[:1] == heard[1:]
        while (step := random_step(rng, twins[0])).verb == "reveal" and not step.words:
            pass  # showing a secret site does tell its name


def test_no_true_name_is_said_of_a_landmark_that_is_steered_by_climbed_or_cued():
    trip = hexy()
    names = {"name": "Lich's lair", "player_name": "Old tower"}
    trip.site(place=away(N), landmark=True, height=100, **names)
    cave = trip.site("Lich's larder", away(N, N), visibility="secret", cues=["smoke"])
    said = [trip("go N check=6"), trip("climb")]
    said.append(trip.step(Step(verb="reveal", hex=away(N, N), numbers=[cave], words=["nameless"])))
    aloud = " ".join(line for report in said for line in report["aloud"])
    assert "They climb Old tower" in aloud
    assert "A “?” goes on their map, one hex north." in aloud
    assert "Lich" not in aloud
    assert "steering by Old tower" in " ".join(said[0]["text"])


def test_a_local_quest_names_its_sites_to_the_gm_alone():
    trip = brighter()
    trip.site("Cult cellar", HOME, visibility="secret", hook="Children are missing")
    report = trip("encounter who=3 doing=1")
    assert "Cult cellar" in trip.said
    assert report["aloud"][0].startswith("Encounter: someone with a local quest.")
    assert "Cult" not in " ".join(report["aloud"])


def test_notes_and_dice_for_another_hex_are_not_read_out():
    trip = hexy()
    assert trip("note The reeve did it")["aloud"] == trip("encounter 0505")["aloud"] == []
