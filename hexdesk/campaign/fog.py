"""The GM's direct control of the fog, and all that the players are shown.

Edits concern the map and the party in focus. Views are the audience's.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.known_names import KnownNames
from hexdesk.campaign.pages.page import PageId
from hexdesk.campaign.reckoning import Reckoning, reckoning_of
from hexdesk.campaign.strip import strip_words
from hexdesk.grid.hexes import ORIGIN, Hex, Ints, to_arrays
from hexdesk.rules import engine
from hexdesk.rules.ambience import Ambience, ambience_of
from hexdesk.rules.state import Held, Play
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.level import Level
from hexdesk.sight.outdated import Outdated, tell
from hexdesk.sight.plans import meant_for_players
from hexdesk.sight.players import PlayersMap, players_map
from hexdesk.sight.seeing import Standpoint, see_hexes, see_sites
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
    news: str  # what today's dated events have told them
    ambience: Ambience | None = field(default=None, kw_only=True)  # None unless they are outdoors
    reckoning: Reckoning | None = field(default=None, kw_only=True)  # nor without their marker
    # Like the parts of the caption, these two are empty unless the GM has them on the strip.
    supplies: str = field(default="", kw_only=True)
    quests: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def marker(self) -> Hex | None:
        return self.party if self.marked else None


def shown_knowledge(campaign: Campaign, map_id: int | None = None) -> Knowledge:
    """What the audience is shown of a map: by default, of the one in focus."""
    return campaign.audience_play.shown.knowledge.of(map_id or campaign.map_id)


def with_audience(campaign: Campaign, party_id: int) -> Campaign:
    """Only for reading another party's views. The projector stays with the true audience."""
    other = copy(campaign)
    other.audience = party_id
    return other


def projected_map(campaign: Campaign) -> int:
    """The map that the audience is on, which need not be the one that the GM is editing."""
    shown = campaign.audience_play.shown
    if shown.journey:
        return shown.journey.map
    known = (key for key in sorted(campaign.maps) if key in shown.knowledge)
    return next((key for key in known if not shown.knowledge[key].empty), min(campaign.maps))


def players_view(campaign: Campaign, map_id: int | None = None) -> PlayersView:
    """The audience's, of a map: by default, of the one in focus."""
    world, journey = (
        campaign.worlds[map_id or campaign.map_id],
        campaign.audience_play.shown.journey,
    )
    knowledge = shown_knowledge(campaign, world.id)
    built = players_map(world, knowledge)
    now = journey and engine.situation(campaign, campaign.audience, journey)
    if not now or now.world is not world:
        return PlayersView(built, None, False, "", "")
    caption, supplies, quests = strip_words(campaign, now)
    news = " · ".join(at.text for at in now.journey.news if at.day == now.journey.day)
    view = PlayersView(built, None, False, caption, news, supplies=supplies, quests=quests)
    if built.opened is not None:  # in the fog, their marker would tell of the plan beyond
        inside = built.opened.contains(world.grid.centre(*now.journey.hex))
        return replace(view, party=now.journey.hex if inside else None, marked=inside)
    marked, believed = now.game.shows_marker(now), now.journey.believed
    reckoning = reckoning_of(now, built, knowledge) if marked else None
    return replace(
        view, party=believed, marked=marked, ambience=ambience_of(now), reckoning=reckoning
    )


def handout(campaign: Campaign, knowledge: Knowledge | None = None) -> Campaign:
    """What is known of the map in focus, by default to the audience, as a campaign of its own.

    It has no picture under the map: cutting one takes Qt, so `render.players` adds it.
    """
    world = players_map(campaign.world, knowledge or shown_knowledge(campaign)).world
    return Campaign(
        World(
            world.grid,
            world.terrains,
            layers=world.layers,
            sites=world.sites,
            paths=numbered(traced(world.grid, world.paths.masks, world.paths.strands)),
            labels=world.labels,
            stamps=world.stamps,
            regions=world.regions,
            settings=world.settings,
            pictures=world.pictures,
        )
    )


def _standpoint(campaign: Campaign, error: Hex = ORIGIN) -> Standpoint:
    now = campaign.now
    return Standpoint(error, now.moment if now else 0)


def _memories(campaign: Campaign) -> list[Knowledge]:
    return campaign.play.memories(campaign.map_id)


def reveal_hexes(campaign: Campaign, cells: Ints) -> Iterator[Edit]:
    """In their true places. Their landmarks are sighted."""
    world, knowledge, standpoint = campaign.world, campaign.knowledge, _standpoint(campaign)
    q, r = world.grid.hexes(cells)
    yield from see_hexes(world, knowledge, q, r, Level.SEEN, standpoint)
    landmarks = {
        site_id: site
        for site_id, site in world.sites.among(q, r).items()
        if site.landmark and site.visibility is Visibility.ORDINARY
    }
    yield from see_sites(knowledge, landmarks, standpoint)


def hide_hexes(campaign: Campaign, cells: Ints) -> Iterator[Edit]:
    for knowledge in _memories(campaign):
        yield from knowledge.forget(*campaign.world.grid.hexes(cells))


def show_site(campaign: Campaign, site_id: int, *, shown: bool) -> Iterator[Edit]:
    """A site that the GM shows comes with its text."""
    if shown:
        site, journey = campaign.world.sites[site_id], campaign.journey_here
        knowledge, error = campaign.knowledge, journey.error if journey else ORIGIN
        if knowledge.knows(site_id, site):
            error = knowledge.found[site_id].error
        yield from see_sites(knowledge, {site_id: site}, _standpoint(campaign, error), reached=True)
    else:
        sites = campaign.world.sites
        if campaign.world.settings.plan and site_id in sites and meant_for_players(sites[site_id]):
            # Or they would see it again at once.
            yield sites.put(site_id, sites[site_id].but(visibility=Visibility.HIDDEN))
        for knowledge in _memories(campaign):
            yield from (knowledge.found.remove(site_id), knowledge.cues.remove(site_id))


def tell_players(campaign: Campaign, changes: Outdated) -> Iterator[Edit]:
    """At once, even while reveals are held. The recap does not count it as news."""
    for knowledge in _memories(campaign):
        yield from tell(campaign.world, knowledge, changes, _standpoint(campaign).moment)


def set_rumour(campaign: Campaign, place: Hex, text: str | None) -> Iterator[Edit]:
    """Mark a place on the players' map. None takes the mark away."""
    if text is None:
        yield from (knowledge.rumours.remove(place) for knowledge in _memories(campaign))
    else:
        names = KnownNames(campaign.wiki, campaign.play.knowledge)
        origin = PageId.of_hex(campaign.map_id, place)
        yield campaign.knowledge.rumours.put(place, names.read(text, origin))


def reset_fog(campaign: Campaign) -> Iterator[Edit]:
    """Forget all of the map in focus but the hex that the party stands in."""
    world = campaign.world
    for knowledge in _memories(campaign):
        yield from knowledge.become(Knowledge())
    yield campaign.play.set_frame(world.id, None)  # it may have grown around what they knew
    for record in campaign.play.records:
        if (journey := record.journey) and journey.map == world.id and not world.settings.plan:
            here, standpoint = to_arrays([journey.hex]), _standpoint(campaign, journey.error)
            knowledge = record.knowledge.of(world.id)
            yield from see_hexes(world, knowledge, *here, Level.VISITED, standpoint)


def confirm_reveals(campaign: Campaign, play: Play | None = None) -> Iterator[Edit]:
    """Show what a party (by default, the audience) knows now, and hold what it learns next."""
    play = play or campaign.audience_play
    shown = play.held.knowledge if play.held else play.knowledge.copy()
    yield from shown.become(play.knowledge)
    yield play.set_held(Held(shown, play.journey, _supplies(campaign, play)))


def _supplies(campaign: Campaign, play: Play) -> str:
    party_id = next(key for key, each in campaign.parties.items() if each is play)
    now = play.journey and engine.situation(campaign, party_id, play.journey)
    return now.game.supplies(now) if now else ""


def reveals_waiting(campaign: Campaign) -> bool:
    """For the audience."""
    play, held = campaign.audience_play, campaign.audience_play.held
    return held is not None and not (
        held.journey == play.journey
        and held.knowledge.matches(play.knowledge)
        and ("supplies" not in campaign.strip or held.supplies == _supplies(campaign, play))
    )
