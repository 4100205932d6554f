"""Keeping a campaign small enough to be saved, by refusing what would not fit."""

from collections.abc import Collection, Iterable

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_FILE_BYTES
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.storage.format.archive import PARTS, PICTURES, unpacked_size
from hexdesk.storage.format.packing import campaign_members

# Painting, writing and playing are never refused, so pictures must leave room for them.
_BYTES_PER_HEX = 120  # in every layer, and in every record of what the party knows
_MOST_FOR_HEXES, _SPARE_FOR_TEXT = 1 / 2, 1 / 32  # of the limit


def check_room(
    campaign: Campaign,
    adding: Iterable[bytes] = (),
    *,
    replacing: Collection[str | None] = (),
    grid: Grid | None = None,
) -> None:
    """Refuse new pictures, or a larger `grid`, that would leave the campaign too large to save.

    `replacing` are the keys of pictures that would go out of use.
    """
    world, keys = campaign.world, campaign.pictures_in_use()
    present = {world.pictures[key] for key in keys}
    after = {world.pictures[key] for key in keys if key not in replacing}.union(adding)
    grid = grid or world.grid
    grows = grid.columns * grid.rows > world.grid.columns * world.grid.rows
    if after and (grows or _size(after) > _size(present)):
        _check(campaign, grid, _size(after))


def check_import(campaign: Campaign) -> None:
    """For a campaign that another program's file has just become."""
    if size := _size(map(campaign.world.pictures.__getitem__, campaign.pictures_in_use())):
        _check(campaign, campaign.world.grid, size)


def _size(pictures: Iterable[bytes]) -> int:
    return sum(map(len, pictures))


def _check(campaign: Campaign, grid: Grid, pictures: int) -> None:
    limit, arrays, text = MAX_FILE_BYTES, 0, 0
    for name, data in campaign_members(campaign):
        if name.endswith(".bin") or name.startswith(PARTS):
            arrays += unpacked_size(name, data)
        elif not name.startswith(PICTURES):
            text += unpacked_size(name, data)
    for_hexes = max(arrays, min(grid.columns * grid.rows * _BYTES_PER_HEX, limit * _MOST_FOR_HEXES))
    room = max(limit - for_hexes - text - limit * _SPARE_FOR_TEXT, 0)
    if pictures > room:
        raise Refusal(
            f"the campaign's pictures would take {pictures / 2**20:,.1f} MB, and within the limit "
            f"of {limit >> 20} MB for a campaign this map leaves them {room / 2**20:,.1f} MB; "
            "use smaller or fewer pictures"
        )
