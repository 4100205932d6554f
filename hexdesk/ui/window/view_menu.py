"""The View menu's commands for the camera and the theme."""

from functools import partial

from hexdesk.ui.commands.command import Command, CommandGroup, Item
from hexdesk.ui.map.view import MapView
from hexdesk.ui.theme import ThemeChoice
from hexdesk.ui.widgets.steering import ZOOM_STEP


def camera_commands(view: MapView) -> list[Item]:
    session = view.session

    def go_to_party() -> None:
        if journey := session.campaign.play.journey:
            session.campaign.focus(journey.map)
            view.go_to(journey.hex)

    return [
        Command("zoom_in", "Zoom in", partial(view.zoom, ZOOM_STEP), ("Ctrl+=", "Ctrl++")),
        Command("zoom_out", "Zoom out", partial(view.zoom, 1 / ZOOM_STEP), ("Ctrl+-",)),
        Command("fit", "Fit the map", view.fit, ("Ctrl+0",), "scan"),
        Command(
            "find_party",
            "Go to the party",
            go_to_party,
            ("Home",),
            enabled=lambda: bool(session.campaign.play.journey),
        ),
    ]


def theme_commands(choice: ThemeChoice) -> list[Item]:
    def theme(name: str, title: str) -> Command:
        choose = partial(choice.choose, name)
        return Command(f"{name}_theme", title, choose, checked=lambda: choice.name == name)

    titles = {"system": "Theme of the system", "light": "Light theme", "dark": "Dark theme"}
    return [CommandGroup("Theme", [theme(*item) for item in titles.items()])]
