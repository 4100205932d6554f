"""`--map` and `--party`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from hexdesk.campaign.campaign import Campaign
from hexdesk.storage.reading import Opened, open_file


def turn_to(campaign: Campaign, arguments: Namespace) -> None:
    """The first of each by default, whichever the window last showed."""
    campaign.focus(
        min(campaign.maps) if arguments.map is None else campaign.map_named(arguments.map),
        min(campaign.parties) if arguments.party is None else campaign.party_named(arguments.party),
    )


def open_any(path: Path, *how: Any) -> Opened:
    """A folder of notes, or whatever `open_file` opens, and in its ways."""
    if not path.is_dir():
        return open_file(path, *how)
    from hexdesk.cli.vaults import open_folder

    return open_folder(path)
