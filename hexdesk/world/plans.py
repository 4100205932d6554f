"""A plan is a map that is only a picture. Its hexes are never drawn, and its sites are pins."""

import math
from itertools import count

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_PINS, MAX_PLAN_SIDE
from hexdesk.grid.grid import Box, Grid
from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import SQRT3, Layout, Point
from hexdesk.world.catalogue import site_title
from hexdesk.world.outlines import PIXELS_PER_UNIT, Outline
from hexdesk.world.stamps import Stamp
from hexdesk.world.things import Backdrop, Label, MapSettings, Site
from hexdesk.world.world import World

OFF_PLAN = Hex(-1, -1)  # on every plan's grid, and on no plan's picture


def new_plan(picture: bytes, size: tuple[int, int], around: MapSettings) -> World:
    """`size` is the picture's, in pixels. The style and climate are those of the map `around`."""
    if max(size) > MAX_PLAN_SIDE:
        raise Refusal(f"a plan's picture can be {MAX_PLAN_SIDE:,} pixels a side")
    across, down = (side / PIXELS_PER_UNIT for side in size)
    columns, rows = math.ceil(across / 1.5) + 3, math.ceil(down / SQRT3) + 3
    world = World(Grid(columns=columns, rows=rows, first_column=-1, first_row=-1), {})
    key = world.add_picture(picture)
    backdrop = Backdrop(picture=key, box=(0, 0, across, down), players_picture=key)
    world.settings = MapSettings(
        plan=True, backdrop=backdrop, style=around.style, climate=around.climate
    )
    return world


def at_origin(plan: World) -> World:
    """The players' plan, moved so that its coordinates say nothing of the rest of the picture."""
    grid = plan.grid
    corner = grid.hex(grid.first_column - grid.first_column % 2, grid.first_row)
    (x, y), backdrop = grid.centre(*corner), plan.settings.backdrop
    if backdrop:
        sides = zip(backdrop.box, (x, y, x, y), strict=True)
        backdrop = backdrop.but(box=tuple(round(side - shift, 6) for side, shift in sides))
    return World(
        Grid(columns=grid.columns, rows=grid.rows, first_column=grid.first_column % 2, first_row=0),
        {},
        sites={key: at.but(hex=at.hex.minus(corner)) for key, at in plan.sites.items()},
        labels={key: at.but(hex=at.hex.minus(corner)) for key, at in plan.labels.items()},
        settings=plan.settings.but(backdrop=backdrop),
        pictures=plan.pictures,
    )


def plan_box(world: World) -> Box:
    backdrop = world.settings.backdrop
    return Box(*backdrop.box) if backdrop else world.grid.box()


def on_picture(world: World, point: Point) -> bool:
    box = plan_box(world)
    return box.left <= point[0] <= box.right and box.top <= point[1] <= box.bottom


def point_of(layout: Layout, thing: Site | Label | Stamp) -> Point:
    x, y = layout.spot(thing.hex, thing.sextant if isinstance(thing, Site) else None)
    return x + thing.offset[0], y + thing.offset[1]


def placed(layout: Layout, site: Site, point: Point) -> Site:
    place = layout.hex_at(*point)
    x, y = layout.centre(*place)
    return site.but(
        hex=place, sextant=None, offset=(round(point[0] - x, 3), round(point[1] - y, 3))
    )


def new_pin(world: World, point: Point) -> Site:
    """With the lowest number that is free."""
    if len(world.sites) >= MAX_PINS:
        raise Refusal(f"a plan can have {MAX_PINS} pins")
    taken = {site.number for site in world.sites.values()}
    number = next(at for at in count(1) if at not in taken)
    return placed(world.grid, Site(hex=OFF_PLAN, number=number), point)


def pin_title(site: Site) -> str:
    """For the GM: 3. Crypt"""
    if site.number is None:
        return site_title(site)
    return f"{site.number}. {site.name}" if site.name else f"Pin {site.number}"


def by_number(world: World) -> dict[int, Site]:
    return dict(sorted(world.sites.items(), key=lambda item: (item[1].number or 0, item[0])))


def pins_in(world: World, outline: Outline) -> dict[int, Site]:
    sites = by_number(world).items()
    return {key: site for key, site in sites if outline.contains(point_of(world.grid, site))}


def pin_numbered(world: World, number: str) -> Site:
    for site in world.sites.ordered().values():
        if str(site.number) == number:
            return site
    raise Refusal(f"this plan has no pin {number}")


def room_at(world: World, point: Point) -> int | None:
    """Of rooms that overlap there, the smallest."""
    rooms = [(room.size, key) for key, room in world.rooms.items() if room.contains(point)]
    return min(rooms)[1] if rooms else None


def floor_of(world: World, room_id: int) -> Outline:
    """A room without those that lie wholly inside it, which open by themselves."""
    room = world.rooms[room_id]
    inner = [at for at in world.rooms.values() if room.covers(at) and not at.covers(room)]
    return room - Outline.joined(inner) if inner else room
