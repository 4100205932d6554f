"""The Map menu: its style, layers, size, terrains and picture."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.render.scene import LAYERS
from hexdesk.ui.command import Command, Item

if TYPE_CHECKING:
    from hexdesk.ui.main_window import MainWindow


_STYLES = {"atlas": "Colour atlas", "parchment": "Old parchment", "ink": "Black ink"}


def map_commands(window: "MainWindow") -> list[Item]:
    session, view = window.session, window.map

    def style(name: str, title: str) -> Command:
        def choose() -> None:
            settings = session.world.settings.but(style=name)
            session.campaign.edit("map style", [session.world.set_settings(settings)])

        return Command(name, title, choose, checked=lambda: session.world.settings.style == name)

    def layer(name: str, title: str) -> Command:
        flip = partial(view.flip_layer, name)
        return Command(
            f"layer_{name}",
            f"Show {title[0].lower()}{title[1:]}".replace("gM", "GM"),
            flip,
            checked=lambda: name not in view.hidden,
        )

    return [
        *(style(*item) for item in _STYLES.items()),
        None,
        *(layer(*item) for item in LAYERS.items()),
    ]
