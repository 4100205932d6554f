"""Adding a plan to a site, drawing its rooms, and opening and closing it for the party in focus."""

from collections.abc import Iterator, Sequence

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_OPENED_CORNERS, MAX_ROOM_CORNERS, MAX_ROOMS
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.maps import add_map, unused_name
from hexdesk.sight.plans import forget_part, look_at_plan
from hexdesk.world.catalogue import site_title
from hexdesk.world.changes import Change, Edit, Topic
from hexdesk.world.maps import MapEntry, outermost
from hexdesk.world.outlines import Outline
from hexdesk.world.plans import floor_of, new_plan, plan_box
from hexdesk.world.world import World

_SAME_SHAPE = 0.03


def plans_of(campaign: Campaign, site_id: int) -> list[int]:
    return sorted(key for key, entry in campaign.maps.items() if entry.site == site_id)


def maps_without_site(campaign: Campaign, changes: Sequence[Change]) -> list[int]:
    """Those whose site these changes have deleted."""
    touched = {key for at in changes if at.topic is Topic.SITES for key in at.keys}
    return [
        key
        for key, entry in campaign.maps.ordered().items()
        if entry.parent
        and entry.site in touched
        and entry.site not in campaign.worlds[entry.parent].sites
    ]


def add_plan(
    campaign: Campaign,
    site_id: int,
    picture: bytes,
    size: tuple[int, int],
    name: str | None = None,
) -> Iterator[Edit]:
    """To a site of the map in focus. The plan gets the id `campaign.maps.next_id()`."""
    if name is None:
        name = unused_name(campaign, site_title(campaign.world.sites[site_id]))
    # A site outlasts the detail maps that show it, and so should its plan.
    entry = MapEntry(parent=outermost(campaign.maps, campaign.map_id), site=site_id)
    world = new_plan(picture, size, campaign.world.settings)
    world.settings = world.settings.but(title=name)
    yield from add_map(campaign, world, entry.model_copy(update={"name": name}))


def set_picture(world: World, picture: bytes, size: tuple[int, int], *, for_players: bool) -> Edit:
    """Another picture of the same plan. The GM's own is also the players', unless they have one."""
    backdrop = world.settings.backdrop
    assert backdrop is not None
    left, top, right, bottom = backdrop.box
    if abs(size[0] / size[1] * (bottom - top) / (right - left) - 1) > _SAME_SHAPE:
        raise Refusal("it has another shape than the plan, so rooms and pins would not line up")
    key = world.add_picture(picture)
    shared = backdrop.players_picture == backdrop.picture
    pictures = {"players_picture": key} if for_players or shared else {}
    pictures |= {} if for_players else {"picture": key}
    return world.set_settings(world.settings.but(backdrop=backdrop.but(**pictures)))


def put_room(world: World, room: Outline, room_id: int | None = None) -> Iterator[Edit]:
    """A new one, unless it has an id. What lies off the picture is left out."""
    if room_id is None and len(world.rooms) >= MAX_ROOMS:
        raise Refusal(f"a plan can have {MAX_ROOMS:,} rooms")
    if room.corner_count > MAX_ROOM_CORNERS:
        raise Refusal(f"a room can have {MAX_ROOM_CORNERS} corners")
    if room := room & Outline.of_box(plan_box(world)):
        yield world.rooms.put(room_id or world.rooms.next_id(), room)


def open_part(campaign: Campaign, part: Outline) -> Iterator[Edit]:
    world, knowledge, now = campaign.world, campaign.knowledge, campaign.now
    yield knowledge.set_opened(knowledge.opened_part | (part & Outline.of_box(plan_box(world))))
    if knowledge.opened_part.corner_count > MAX_OPENED_CORNERS:
        raise Refusal(
            f"the opened part can have {MAX_OPENED_CORNERS:,} corners; brush over some ragged edges"
        )
    yield from look_at_plan(world, knowledge, now.moment if now else 0)


def close_part(campaign: Campaign, part: Outline) -> Iterator[Edit]:
    """At once, even while reveals are held."""
    for knowledge in campaign.play.memories(campaign.map_id):
        yield from forget_part(campaign.world, knowledge, part)


def is_open(campaign: Campaign, room_id: int) -> bool:
    return campaign.knowledge.opened_part.covers(floor_of(campaign.world, room_id))


def open_room(campaign: Campaign, room_id: int) -> Iterator[Edit]:
    return open_part(campaign, floor_of(campaign.world, room_id))


def close_room(campaign: Campaign, room_id: int) -> Iterator[Edit]:
    """What it shares with other open rooms, such as a doorway, stays open."""
    world, opened = campaign.world, campaign.knowledge.opened_part
    floor = floor_of(world, room_id)
    touching = (key for key, at in world.rooms.items() if at.geometry.intersects(floor.geometry))
    others = [floor_of(world, key) for key in touching if key != room_id]
    own = floor - Outline.joined(at for at in others if opened.covers(at))
    # A room that open ones cover altogether must still be possible to close.
    return close_part(campaign, own if own.size > floor.size / 10 else floor)
