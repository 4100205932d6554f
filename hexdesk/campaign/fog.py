"""The GM's direct control of the fog, and all that the players are shown."""

from collections.abc import Iterator
from dataclasses import dataclass

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.hexes import ORIGIN, Hex, Ints, to_arrays
from hexdesk.rules import engine
from hexdesk.rules.state import Held
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.level import Level
from hexdesk.sight.outdated import Outdated, tell
from hexdesk.sight.players import PlayersMap, players_map
from hexdesk.sight.seeing import see_hexes, see_sites
from hexdesk.world.changes import Edit
from hexdesk.world.paths import traced
from hexdesk.world.things import Visibility
from hexdesk.world.world import World, numbered


@dataclass(frozen=True)
class PlayersView:
    """The only thing that reaches the player window and players' exports."""

    map: PlayersMap
    party: Hex | None  # where they believe they are
    marked: bool  # whether a marker is drawn there
    caption: str

    @property
    def marker(self) -> Hex | None:
        return self.party if self.marked else None


def shown_knowledge(campaign: Campaign) -> Knowledge:
    return (campaign.play.held or campaign.play).knowledge


def players_view(campaign: Campaign) -> PlayersView:
    shown = campaign.play.held or campaign.play
    built = players_map(campaign.world, shown.knowledge)
    now = shown.journey and engine.situation(campaign.world, campaign.play, shown.journey)
    if not now:
        return PlayersView(built, None, False, "")
    marked, caption = now.game.shows_marker(now), now.game.caption(now)
    return PlayersView(built, now.journey.believed, marked, caption)


def handout(campaign: Campaign) -> Campaign:
    """The players' map as a campaign of its own.

    It has no picture under the map: cutting one takes Qt, so `render.players` adds it.
    """
    world = players_view(campaign).map.world
    return Campaign(
        World(
            world.grid,
            world.terrains,
            layers=world.layers,
            sites=world.sites,
            paths=numbered(traced(world.grid, world.paths.masks)),
            labels=world.labels,
            regions=world.regions,
            settings=world.settings,
            pictures=world.pictures,
        )
    )


def reveal_hexes(campaign: Campaign, cells: Ints) -> Iterator[Edit]:
    """In their true places. Their landmarks are sighted."""
    world, knowledge = campaign.world, campaign.play.knowledge
    q, r = world.grid.hexes(cells)
    yield from see_hexes(world, knowledge, q, r, Level.SEEN)
    landmarks = {
        site_id: site
        for site_id, site in world.sites.among(q, r).items()
        if site.landmark and site.visibility is Visibility.ORDINARY
    }
    yield from see_sites(knowledge, landmarks, ORIGIN)


def hide_hexes(campaign: Campaign, cells: Ints) -> Iterator[Edit]:
    for knowledge in campaign.play.memories:
        yield from knowledge.forget(*campaign.world.grid.hexes(cells))


def show_site(campaign: Campaign, site_id: int, *, shown: bool) -> Iterator[Edit]:
    """A site that the GM shows comes with its text."""
    play = campaign.play
    if shown:
        site, error = campaign.world.sites[site_id], play.journey.error if play.journey else ORIGIN
        if play.knowledge.knows(site_id, site):
            error = play.knowledge.found[site_id].error
        yield from see_sites(play.knowledge, {site_id: site}, error, reached=True)
    else:
        for knowledge in play.memories:
            yield from (knowledge.found.remove(site_id), knowledge.cues.remove(site_id))


def tell_players(campaign: Campaign, changes: Outdated) -> Iterator[Edit]:
    """At once, even while reveals are held. The recap does not count it as news."""
    for knowledge in campaign.play.memories:
        yield from tell(campaign.world, knowledge, changes)


def set_rumour(campaign: Campaign, place: Hex, text: str | None) -> Iterator[Edit]:
    """Mark a place on the players' map. None takes the mark away."""
    if text is None:
        yield from (knowledge.rumours.remove(place) for knowledge in campaign.play.memories)
    else:
        yield campaign.play.knowledge.rumours.put(place, text)


def reset_fog(campaign: Campaign) -> Iterator[Edit]:
    """Forget all but the hex that the party stands in."""
    yield campaign.play.set_frame(None)  # it may have grown around what they knew
    for knowledge in campaign.play.memories:
        yield from knowledge.become(Knowledge())
    for shown in campaign.play.records:
        if journey := shown.journey:
            here = to_arrays([journey.hex])
            yield from see_hexes(
                campaign.world, shown.knowledge, *here, Level.VISITED, journey.error
            )


def confirm_reveals(campaign: Campaign) -> Iterator[Edit]:
    """Show the players what the party knows now, and hold back what it learns next."""
    play = campaign.play
    shown = play.held.knowledge if play.held else Knowledge()
    yield from shown.become(play.knowledge)
    yield play.set_held(Held(shown, play.journey))


def reveals_waiting(campaign: Campaign) -> bool:
    play, held = campaign.play, campaign.play.held
    return held is not None and not (
        held.journey == play.journey and held.knowledge.matches(play.knowledge)
    )
