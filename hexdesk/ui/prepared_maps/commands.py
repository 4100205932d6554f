"""The Campaign menu's commands for prepared maps."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from hexdesk.campaign.parties import give_map
from hexdesk.ui.commands.command import Command, Item, Submenu
from hexdesk.ui.edit.toolbox import Toolbox
from hexdesk.ui.key.drawer import KeyDrawer
from hexdesk.ui.widgets.banner import Banner

if TYPE_CHECKING:
    from hexdesk.ui.prepared_maps.panel import PreparedMapsPanel


def prepared_map_commands(drawer: KeyDrawer, toolbox: Toolbox, banner: Banner) -> list[Item]:
    session = toolbox.session

    @cache
    def panel() -> "PreparedMapsPanel":
        from hexdesk.ui.prepared_maps.panel import PreparedMapsPanel

        made = PreparedMapsPanel(drawer.view, toolbox)
        made.dismissed.connect(partial(drawer.put_away, made))
        session.map_shown.connect(partial(leave_plan, made))
        return made

    def leave_plan(made: "PreparedMapsPanel") -> None:
        if session.on_plan and made.isVisible():
            drawer.put_away(made)

    def give(key: int) -> None:
        campaign = session.campaign
        give_map(campaign, key)
        party, name = campaign.party_names[campaign.party_id], campaign.prepared_maps[key].name
        banner.tell(f"You have handed “{name}” to {party}.")

    def to_give() -> list[tuple[str, Callable[[], object]]]:
        maps = session.campaign.prepared_maps.ordered().items()
        return [(prepared.name, partial(give, key)) for key, prepared in maps]

    hint = "Maps for a party to find or buy, false ones too, and common knowledge"
    return [
        Command(
            "prepared_maps",
            "Prepared maps…",
            lambda: drawer.pull_out(panel()),
            hint=hint,
            needs_hexes=True,
        ),
        Submenu("Hand over a map", to_give, lambda: session.campaign.prepared_maps),
    ]
