"""Bringing in a plan's pictures. They are read and decoded on another thread."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexdesk.base.sources import recording_sources
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.plans import add_plan, set_picture
from hexdesk.pictures.files import picture_suffixes
from hexdesk.pictures.plans import read_plan_picture
from hexdesk.storage.room import check_room
from hexdesk.ui.forms.files import ask_to_open, reporting
from hexdesk.ui.forms.long_work import in_background


def _read(
    parent: QWidget, campaign: Campaign, path: Path, replacing: str | None = None
) -> tuple[bytes, tuple[int, int]]:
    def work() -> tuple[bytes, tuple[int, int]]:
        data, size = read_plan_picture(path)
        check_room(campaign, [data], replacing=[replacing])
        return data, size

    with recording_sources(campaign.sources):
        return in_background(parent, f"Reading {path.name}…", work)


def _ask(parent: QWidget, title: str) -> Path | None:
    return ask_to_open(parent, title, {"Pictures": picture_suffixes()})


def attach_plan(parent: QWidget, campaign: Campaign, site_id: int, path: Path | None) -> bool:
    """And look at it. False if the GM cancels, or has been told why the file will not do."""
    if path := path or _ask(parent, "Choose a picture of the dungeon, town or ship"):
        with reporting(parent, f"{path.name} could not be used."):
            picture, map_id = _read(parent, campaign, path), campaign.maps.next_id()
            campaign.edit("add plan", add_plan(campaign, site_id, *picture))
            campaign.focus(map_id)
            return True
    return False


def change_picture(parent: QWidget, campaign: Campaign, *, for_players: bool) -> None:
    world, backdrop = campaign.world, campaign.world.settings.backdrop
    what = "players' picture" if for_players else "picture"
    if backdrop and (path := _ask(parent, f"Choose the plan's {what}")):
        shared = backdrop.players_picture == backdrop.picture
        old = backdrop.players_picture if for_players else backdrop.picture
        with reporting(parent, f"{path.name} could not be used."):
            picture = _read(parent, campaign, path, None if shared and for_players else old)
            campaign.edit(what, [set_picture(world, *picture, for_players=for_players)])
