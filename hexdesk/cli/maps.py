"""The options of `convert` that change a campaign's maps, and what `info` says of them."""

from argparse import Namespace
from itertools import product
from pathlib import Path
from typing import Any

from hexdesk.base.errors import Refusal
from hexdesk.base.sources import recording_sources
from hexdesk.campaign import maps
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.plans import add_plan
from hexdesk.cli.focus import open_any
from hexdesk.grid.hexes import to_arrays
from hexdesk.rules.contents import id_by_name
from hexdesk.storage.room import check_room
from hexdesk.world.catalogue import site_title
from hexdesk.world.links import numbered_hex
from hexdesk.world.maps import Detail, SiteOnMap


def change_maps(campaign: Campaign, arguments: Namespace) -> list[str]:
    """Returns remarks. A new map comes into focus, and so is the one that is written."""
    remarks = []
    if arguments.add_map:
        remarks += _add_map(campaign, arguments.add_map, arguments.name)
    elif arguments.detail:
        _add_detail(campaign, arguments)
    elif arguments.plan:
        _add_plan(campaign, arguments)
    if arguments.join_sites:
        near, far_map, far = arguments.join_sites
        ends = (
            site_named(campaign, campaign.map_id, near),
            site_named(campaign, campaign.map_named(far_map), far),
        )
        campaign.edit("join sites", maps.join_sites(campaign, *ends))
    if arguments.unjoin_site:
        end = site_named(campaign, campaign.map_id, arguments.unjoin_site)
        campaign.edit("remove join", [campaign.unjoin(end.site)])
    if arguments.repaint:
        _repaint(campaign, arguments.repaint)
    if arguments.rename_map is not None:
        renamed = maps.rename_map(campaign, campaign.map_id, arguments.rename_map)
        campaign.edit("rename map", [renamed])
    if arguments.delete_map is not None:
        map_id = campaign.map_named(arguments.delete_map)
        name = campaign.map_name(map_id)
        remarks += (f"deleted with {name}: {loss}" for loss in maps.lost_with(campaign, map_id))
        campaign.edit("delete map", maps.remove_map(campaign, map_id))
    return remarks


def relations(campaign: Campaign) -> dict[str, Any]:
    """Of the map in focus to the others."""
    entry, world = campaign.maps[campaign.map_id], campaign.world
    facts: dict[str, Any] = {
        "parent": campaign.map_name(entry.parent) if entry.parent else None,
        "scale": entry.detail.scale if entry.detail else None,
        "plan": world.settings.plan,
        "differences": [],
        "joins": [
            {"site": site_title(world.sites[key]), "map": campaign.map_name(far.map)}
            for key, far in sorted(campaign.joins.items())
            if key in world.sites
        ],
    }
    if entry.detail:
        from hexdesk.rules.maps.differences import describe_difference

        both, names = maps.compare_with_parent(campaign, world.id), campaign.map_names
        facts["differences"] = [
            describe_difference(both, difference, names[both.parent.id], names[world.id])
            for difference in both.differences
        ]
    return facts


def _add_map(campaign: Campaign, file: Path, name: str | None) -> list[str]:
    opened, map_id = open_any(file), campaign.maps.next_id()
    other = opened.campaign
    remarks = [*opened.skipped, *maps.left_behind(campaign, other)]
    check_room(campaign, map(other.pictures.__getitem__, other.pictures_in_use()))
    name = maps.name_of_added(campaign, other, file.stem) if name is None else name
    campaign.edit("add map", maps.add_maps_of(campaign, other, name))
    campaign.sources |= other.sources
    campaign.focus(map_id)
    return [f"{file}: {remark}" for remark in remarks]


def _add_detail(campaign: Campaign, arguments: Namespace) -> None:
    from hexdesk.world.detail.generate import generate_detail

    world, scale = campaign.world, arguments.detail_scale
    corners = to_arrays(map(world.grid.parse, arguments.detail))
    left, top, right, bottom = world.grid.area_of(*corners)
    hexes = [world.grid.hex(*at) for at in product(range(left, right + 1), range(top, bottom + 1))]
    made = generate_detail(world, hexes, scale)
    detail, map_id = Detail(scale=scale, hexes=tuple(hexes)), campaign.maps.next_id()
    name = maps.detail_name(campaign, hexes) if arguments.name is None else arguments.name
    campaign.edit("add detail map", maps.add_detail(campaign, world.id, detail, name, made))
    campaign.focus(map_id)


def _add_plan(campaign: Campaign, arguments: Namespace) -> None:
    from hexdesk.pictures.plans import read_plan_picture

    site_id, map_id = (
        site_named(campaign, campaign.map_id, arguments.site).site,
        campaign.maps.next_id(),
    )
    with recording_sources(campaign.sources):
        picture, size = read_plan_picture(arguments.plan)
    check_room(campaign, [picture])
    campaign.edit("add plan", add_plan(campaign, site_id, picture, size, arguments.name))
    campaign.focus(map_id)


def site_named(campaign: Campaign, map_id: int, words: str) -> SiteOnMap:
    """By its name, or by the number of a hex that has no other."""
    world = campaign.worlds[map_id]
    place = numbered_hex(world, words)
    keys = list(world.sites.at(place)) if place else []
    keys = keys or [
        key for key, site in world.sites.items() if id_by_name({0: site_title(site)}, words) == 0
    ]
    if len(keys) != 1:
        count = f"{len(keys)} sites" if keys else "no site"
        raise Refusal(f"'{words}' names {count} on {campaign.map_name(map_id)}")
    return SiteOnMap(map=map_id, site=keys[0])


def _repaint(campaign: Campaign, which: str) -> None:
    from hexdesk.world.detail.repainting import repaint_detail, repaint_parent

    if not campaign.maps[campaign.map_id].detail:
        raise Refusal("--repaint goes with a detail map; name one with --map")
    both = maps.compare_with_parent(campaign, campaign.map_id)
    repaint = repaint_parent if which == "parent" else repaint_detail
    campaign.edit("repaint to match", repaint(both, both.differences))
