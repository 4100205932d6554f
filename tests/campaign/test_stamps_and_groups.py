"""What players know of stamps, and what a named layer does to the things in it."""

import numpy as np
import pytest

from hexdesk.__main__ import main
from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_GROUPS, MAX_STAMPS
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.extent import resize_map
from hexdesk.campaign.fog import handout
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.sight.outdated import Outdated
from hexdesk.sight.public import public_knowledge
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.world.clipping import clear_area, copy_area, move_area, paste
from hexdesk.world.grouping import add_group, grouped_stores
from hexdesk.world.groups import Group
from hexdesk.world.painting import erase_paths
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Label, Path
from tests.support import HOME, add, away, cells, even_world, hexy, refine, tell_everything

FAR = away(*[1] * 9)


def fill_layer(campaign, **switches):
    world = campaign.world
    things = [
        world.stamps.put(1, Stamp(hex=HOME, art="ship", group=1)),
        world.labels.put(1, Label(hex=HOME, text="Here", group=1)),
        world.paths.put(1, Path(kind="road", hexes=(HOME, away(1)), group=1)),
    ]
    campaign.edit("draw", [world.groups.put(1, Group(name="Plot", **switches)), *things])
    return campaign


def switch(campaign, **switches):
    groups = campaign.world.groups
    campaign.edit("layer", [groups.put(1, groups[1].but(**switches))])


def counts(world):
    return [len(store) for store in grouped_stores(world)]


def secrecy(world):
    return [at.gm_only for store in grouped_stores(world) for at in store.ordered().values()]


def everywhere(world):
    return np.ones(world.grid.shape, bool)


def test_players_get_a_stamp_with_its_hex_however_far_it_reaches():
    campaign = hexy().campaign
    near, far = Stamp(hex=HOME, art="ship"), Stamp(hex=FAR, art="dragon", size=30)
    campaign.edit("stamp", [campaign.world.add_stamps([near, far, near.but(gm_only=True)])])
    assert list(handout(campaign).world.stamps.values()) == [near]


def test_a_stamp_is_remembered_as_last_seen_until_it_is_told_or_made_secret(tmp_path):
    campaign = hexy().campaign
    world, seen = campaign.world, Stamp(hex=HOME, picture=campaign.world.add_picture(b"old"))
    campaign.edit("stamp", [world.add_stamps([seen])])
    campaign.edit("end", campaign.play.end_journey())
    campaign.edit("stamp", [world.stamps.put(1, new := seen.but(picture=None, art="ruin"))])
    save_campaign(campaign, tmp_path / "a.hexdesk")
    theirs = handout(load_campaign(tmp_path / "a.hexdesk")).world
    assert (list(theirs.stamps.values()), theirs.pictures[seen.picture]) == ([seen], b"old")
    assert Outdated.of(world, campaign.knowledge).stamps == {1: HOME}
    tell_everything(campaign)
    assert list(handout(campaign).world.stamps.values()) == [new]
    campaign.edit("stamp", [world.stamps.put(1, new.but(gm_only=True))])
    assert not handout(campaign).world.stamps


def test_a_gm_only_layer_is_kept_from_the_party_and_the_public_and_given_back():
    campaign = fill_layer(hexy().campaign, hidden=True)
    world = campaign.world
    campaign.edit("secret", [world.add_stamps([Stamp(hex=HOME, gm_only=True, group=1)])])

    def shown():
        party, public = handout(campaign), handout(campaign, public_knowledge(world))
        assert counts(party.world) == counts(public.world)
        assert not any(at.group for store in grouped_stores(party.world) for at in store.values())
        return counts(party.world)

    assert shown() == [1, 1, 1]
    assert not Outdated.of(world, campaign.knowledge)
    switch(campaign, gm_only=True)
    assert shown() == [0, 0, 0]
    campaign.undo()
    assert shown() == [1, 1, 1]
    campaign.redo()
    campaign.edit("untick", [world.labels.put(1, world.labels[1].but(gm_only=False))])
    assert shown() == [0, 0, 0]
    switch(campaign, gm_only=False)
    assert (shown(), secrecy(world)) == ([1, 1, 1], [False, True, False, False])


def test_what_is_drawn_into_a_gm_only_layer_in_the_partys_sight_is_never_seen():
    campaign = fill_layer(hexy().campaign, gm_only=True)
    assert counts(handout(campaign).world) == [0, 0, 0]


def test_a_layers_secrets_outlast_it_and_stay_secret_on_other_maps():
    campaign = fill_layer(Campaign(even_world()), gm_only=True)
    world, other = campaign.world, Campaign(even_world())
    clipping = copy_area(world, everywhere(world))
    add(other.world.groups, Group(name="Open"))
    other.edit("paste", paste(other.world, clipping, ORIGIN))
    refine(campaign, HOME, away(1))
    detail = campaign.worlds[max(campaign.maps)]
    campaign.edit("delete", [world.groups.remove(1)])
    campaign.edit("paste", paste(world, clipping, Hex(3, 0)))
    for each in (world, other.world, detail):
        assert all(counts(each))
        assert all(secrecy(each))
        assert not any(at.group for store in grouped_stores(each) for at in store.values())


@pytest.mark.parametrize("fixed", ["locked", "hidden"])
def test_nothing_erases_moves_or_copies_a_locked_or_hidden_layer(fixed):
    campaign = fill_layer(Campaign(even_world()), **{fixed: True})
    world = campaign.world
    before = [store.ordered() for store in grouped_stores(world)]
    campaign.edit("erase", erase_paths(world, cells(world, HOME)))
    campaign.edit("paste", paste(world, copy_area(world, everywhere(world)), Hex(1, 0)))
    campaign.edit("move", move_area(world, everywhere(world), Hex(1, 0)))
    campaign.edit("clear", clear_area(world, everywhere(world)))
    assert [store.ordered() for store in grouped_stores(world)] == before
    switch(campaign, **{fixed: False})
    campaign.edit("move", move_area(world, everywhere(world), Hex(1, 0)))
    assert world.stamps[1].hex == HOME.plus(Hex(1, 0))
    campaign.edit("clear", clear_area(world, everywhere(world)))
    assert counts(world) == [0, 0, 0]


def test_layers_are_saved(tmp_path):
    campaign = fill_layer(Campaign(even_world()), gm_only=True, locked=True)
    save_campaign(campaign, tmp_path / "a.hexdesk")
    opened = load_campaign(tmp_path / "a.hexdesk")
    assert opened.world.groups.ordered() == campaign.world.groups.ordered()
    assert secrecy(opened.world) == [True] * 3
    switch(opened, gm_only=False)
    assert secrecy(opened.world) == [False] * 3


def test_the_limits_are_named():
    world = even_world()
    with pytest.raises(Refusal, match="50,000 stamps"):
        world.add_stamps([Stamp(hex=HOME)] * (MAX_STAMPS + 1))
    world.groups.add_many([Group(name="")] * MAX_GROUPS).apply()
    with pytest.raises(Refusal, match="100 layers"):
        add_group(world, "One more")


@pytest.mark.parametrize("suffix", [".hexdesk", ".tmj"])
def test_a_layers_secrets_stay_so_when_cropped_and_imported_as_another_map(qapp, tmp_path, suffix):
    campaign = fill_layer(Campaign(even_world()), gm_only=True)
    grid = campaign.world.grid
    campaign.edit("crop", resize_map(campaign, Grid.covering(grid, grid.area.grown(-8))))
    source, other, both = (tmp_path / f"{name}.hexdesk" for name in ("source", "other", "both"))
    save_campaign(campaign, source)
    save_campaign(Campaign(even_world()), other)
    sent = tmp_path / f"sent{suffix}"
    assert main(["convert", str(source), str(sent)]) == 0
    assert main(["convert", str(other), str(both), "--add-map", str(sent), "--name", "Far"]) == 0
    (campaign := load_campaign(both)).focus(2)
    assert counts(campaign.world)[1:] == [1, 1] and all(secrecy(campaign.world))
    assert counts(handout(campaign, public_knowledge(campaign.world)).world) == [0, 0, 0]
