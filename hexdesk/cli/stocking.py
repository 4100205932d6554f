"""What `convert` does for `--stock` and `--reroll`."""

import secrets
from argparse import Namespace

import numpy as np

from hexdesk.base.errors import Refusal
from hexdesk.campaign.campaign import Campaign
from hexdesk.cli.maps import site_named

_MOST_DENSITY = 200  # per cent


def change_key(campaign: Campaign, arguments: Namespace) -> list[str]:
    """Gives remarks."""
    options_given = arguments.within, arguments.density, arguments.tone, arguments.no_regions
    if not arguments.stock and any(options_given):
        raise Refusal("--within, --density, --tone and --no-regions go with --stock")
    if not (arguments.stock or arguments.reroll):
        if arguments.seed is not None:
            raise Refusal("--seed goes with --stock or --reroll")
        return []
    from hexdesk.campaign.stocking.reroll import reroll_in
    from hexdesk.campaign.stocking.stock import StockOptions, stock, summary

    seed, remarks = secrets.randbits(32) if arguments.seed is None else arguments.seed, []
    if arguments.stock:
        if (density := arguments.density or 100) > _MOST_DENSITY:
            raise Refusal(f"--density can be at most {_MOST_DENSITY}")
        tone, grid, cells = arguments.tone or "mixed", campaign.world.grid, None
        if arguments.within:
            (top, left), (bottom, right) = np.sort(
                [grid.cell(grid.parse(at)) for at in arguments.within], 0
            )
            whole = np.arange(grid.columns * grid.rows).reshape(grid.shape)
            cells = whole[top : bottom + 1, left : right + 1].ravel()
        options = StockOptions(
            seed=seed, density=density / _MOST_DENSITY, tone=tone, regions=not arguments.no_regions
        )
        draft = stock(campaign, campaign.map_id, options, cells)
        remarks.append(f"stocked: {summary(draft)}")
        campaign.edit("stock", draft.edits(campaign.world, campaign))
    if arguments.reroll:
        name, *parts = arguments.reroll
        site = site_named(campaign, campaign.map_id, name).site
        for part in parts or [""]:
            reroll_in(campaign, site, part.lower(), seed)
    return remarks
