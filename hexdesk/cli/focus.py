"""`--map` and `--party`."""

from argparse import Namespace

from hexdesk.campaign.campaign import Campaign


def turn_to(campaign: Campaign, arguments: Namespace) -> None:
    """The first of each by default, whichever the window last showed."""
    campaign.focus(
        min(campaign.maps) if arguments.map is None else campaign.map_named(arguments.map),
        min(campaign.parties) if arguments.party is None else campaign.party_named(arguments.party),
    )
