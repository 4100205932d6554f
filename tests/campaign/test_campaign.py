import pytest

from hexdesk.base.errors import Refusal
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign
from hexdesk.rules.journal import Step
from hexdesk.rules.roller import DiceWanted
from hexdesk.world.changes import Topic
from hexdesk.world.world import Layer
from tests.support import (
    HOME,
    NW,
    N,
    S,
    Trip,
    away,
    cells,
    even_world,
    fingerprint,
    hexy,
    paint,
)

GO_NORTH = Step(verb="go", direction=N)


def test_a_gesture_is_one_undo_and_can_be_cancelled():
    campaign = Campaign(world := even_world())
    start, heard = fingerprint(campaign), []
    campaign.listeners.append(heard.extend)
    for finish in (campaign.cancel, campaign.undo):
        for place in (HOME, away(N), HOME):
            campaign.extend("paint", [world.set_value(Layer.TERRAIN, place, 5)])
        assert campaign.modified
        finish()
        assert (fingerprint(campaign), campaign.modified) == (start, False)
    assert [change.topic for change in heard] == [Topic.GROUND] * 8


def test_typing_undoes_as_one_but_not_across_a_save():
    campaign = Campaign(world := even_world())
    for title in ("V", "Va", "Val", "Vale"):
        campaign.edit("title", [world.set_settings(world.settings.but(title=title))], "title")
        if title == "Va":
            campaign.history.mark_saved()
    campaign.undo()
    assert (world.settings.title, campaign.modified) == ("Va", False)
    campaign.undo()
    assert (world.settings.title, campaign.modified) == ("", True)


def test_amending_a_die_replays_the_later_steps_with_their_dice():
    amended, direct = hexy(), hexy()
    amended("go N navigation=6 check=5", "hunt hunt=4 check=3")
    direct("go N navigation=2 check=5", "hunt hunt=4 check=3")
    amended.campaign.amend(2, GO_NORTH, {"navigation": [2], "check": [5]})
    assert amended.journey.hex == away(NW)
    assert fingerprint(amended.campaign) == fingerprint(direct.campaign)


def test_an_amendment_that_later_steps_do_not_fit_changes_nothing():
    trip = hexy()
    paint(trip.world, away(NW, N), "lake")
    trip("go N navigation=6", "go N")
    before = fingerprint(trip.campaign)
    with pytest.raises(Refusal, match="no longer fit"):
        trip.campaign.amend(2, GO_NORTH, {"navigation": [2]})
    assert fingerprint(trip.campaign) == before


def test_a_step_can_be_amended_across_painting_but_not_across_a_change_of_party():
    trip = hexy()
    assert [trip.campaign.amendable(key) for key in (-1, 0, 1, 2)] == [False, True, True, False]
    trip.campaign.edit("paint", [trip.world.set_value(Layer.TERRAIN, HOME, 5)])
    trip.campaign.amend(1, Step(verb="morning"), {"weather": [1, 4]})
    assert (trip.journey.weather, trip.world.value(Layer.TERRAIN, HOME)) == ((1, 4), 5)
    trip.campaign.undo()
    assert (trip.journey.weather, trip.world.value(Layer.TERRAIN, HOME)) == ((1, 4), 1)
    trip.campaign.edit("party", [trip.play.set_party(trip.play.party.but(food=1))])
    with pytest.raises(Refusal, match="no longer be changed"):
        trip.campaign.amend(1, Step(verb="morning"), {})


def test_ask_mode_wants_each_die_in_turn_and_changes_nothing_meanwhile():
    trip = hexy()
    before, heard, given = fingerprint(trip.campaign), [], {}
    trip.campaign.listeners.append(heard.append)
    for name in ("navigation", "check"):
        with pytest.raises(DiceWanted) as wanted:
            trip.campaign.step(GO_NORTH, given, ask=True)
        assert (wanted.value.name, wanted.value.dice.text) == (name, "d6")
        assert (fingerprint(trip.campaign), heard) == (before, [])
        given[name] = [6]
    assert trip.campaign.step(GO_NORTH, given, ask=True).hex == away(N)


def test_an_amendment_can_ask_for_the_dice_that_it_brings():
    trip = hexy()
    trip("go N navigation=6 check=6", "hunt")
    before = fingerprint(trip.campaign)
    with pytest.raises(DiceWanted, match="Open country by day"):
        trip.campaign.amend(2, GO_NORTH, {"navigation": [6], "check": [1]}, ask=True)
    assert fingerprint(trip.campaign) == before


def test_the_gm_can_reveal_hide_mark_and_reset():
    trip = hexy()
    campaign, far = trip.campaign, away(S, S, S)
    trip.site("Spire", far, landmark=True)
    trip.site("Hut", far)

    def shown_after(edits):
        campaign.edit("fog", edits)
        world = trip.players.map.world
        return (world.layers[Layer.TERRAIN] != 0).sum(), [s.name for s in world.sites.values()]

    assert shown_after(fog.reveal_hexes(campaign, cells(trip.world, far, away(S)))) == (
        3,
        ["Spire"],
    )
    assert shown_after(fog.hide_hexes(campaign, cells(trip.world, far))) == (2, [])
    assert shown_after(fog.set_rumour(campaign, far, "Gold")) == (2, ["Gold"])
    assert shown_after(fog.reset_fog(campaign)) == (1, [])


def test_held_reveals_wait_for_the_gm():
    trip = Trip("hexy", even_world("hills"))
    campaign = trip.campaign
    campaign.edit("hold", fog.confirm_reveals(campaign))
    before, caption = fingerprint(fog.handout(campaign)), trip.players.caption
    trip("morning weather=6,6", "go N navigation=6")
    assert fingerprint(fog.handout(campaign)) == before
    assert (trip.players.marker, trip.players.caption) == (HOME, caption)
    assert fog.reveals_waiting(campaign)
    campaign.edit("confirm", fog.confirm_reveals(campaign))
    assert (trip.players.marker, fog.reveals_waiting(campaign)) == (away(N), False)
    assert trip.players.map.world.terrain_at(away(N, N, N))
