"""The one table of commands, from which menus, the toolbar and shortcuts are made."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.campaign import fog
from hexdesk.ui.commands.command import Command, Item, Reach, Submenu
from hexdesk.ui.edit.commands import edit_commands
from hexdesk.ui.exporting.commands import export_commands
from hexdesk.ui.map_setup.commands import map_commands
from hexdesk.ui.projector.stage import Framing
from hexdesk.ui.safety.commands import safety_commands
from hexdesk.ui.session import Mode
from hexdesk.ui.system.mac import on_mac
from hexdesk.ui.widgets.steering import ZOOM_STEP
from hexdesk.ui.window.mac_menu import window_commands

if TYPE_CHECKING:
    from hexdesk.ui.main_window import MainWindow


def menus(window: "MainWindow") -> dict[str, list[Item]]:
    return {
        "&File": _file(window),
        "&Edit": [*edit_commands(window), None, _settings(window)],
        "&View": _view(window),
        "&Map": map_commands(window),
        "&Campaign": _campaign(window),
        "&Players": _players(window),
        **({"&Window": window_commands()} if on_mac() else {}),
        "&Help": window.help.commands(),
    }


def _settings(window: "MainWindow") -> Command:
    def ask() -> None:
        from hexdesk.ui.settings.form import SettingsDialog  # here, to keep it out of the launch

        SettingsDialog(window, window.session.keys, window.settings)

    hint = "Change any shortcut or key, and what the wheel and the touchpad do"
    return Command("settings", "Settings…", ask, ("Ctrl+,",), hint=hint)


def _file(window: "MainWindow") -> list[Item]:
    files, intake = window.documents, window.intake
    maps = "Also a Worldographer, Hexographer, Text Mapper, Tiled, Hex Kit or Hexfriend map"
    return [
        Command("new", "New map…", files.new, ("Ctrl+N",), hint="A blank sheet to paint on"),
        Command("generate", "Generate a map…", files.generate, hint="Random, and stocked"),
        Command(
            "from_picture",
            "Start from a picture…",
            files.from_picture,
            hint="Lay a hex grid over a scan or an image",
        ),
        Command("open", "Open or import…", intake.choose, ("Ctrl+O",), hint=maps),
        Submenu("Open recent", lambda: [(at.name, partial(files.open, at)) for at in files.recent]),
        Command("welcome", "Welcome screen and samples", files.welcome_wanted.emit),
        None,
        Command(
            "merge",
            "Merge hex key…",
            intake.merge_key,
            hint="Import sites and notes from CSV, a spreadsheet, Markdown or pasted text",
        ),
        Command(
            "import_tables",
            "Import random tables…",
            intake.import_tables,
            hint="From Markdown, a spreadsheet, Foundry or pasted lines",
        ),
        None,
        Command("save", "Save", files.save, ("Ctrl+S",), reach=Reach.PLAYER_WINDOW_TOO),
        Command("save_as", "Save as…", files.save_as, ("Ctrl+Shift+S",)),
        *safety_commands(window),
        None,
        *export_commands(window),
        None,
        Command("quit", "Quit", window.close, ("Ctrl+Q",)),
    ]


def _view(window: "MainWindow") -> list[Item]:
    view = window.map

    def switch(name: str, title: str, *keys: str) -> Command:
        return Command(
            name, title, partial(window.flip, name), keys, checked=partial(window.is_on, name)
        )

    def theme(name: str, title: str) -> Command:
        choose = partial(window.theme.choose, name)
        return Command(f"{name}_theme", title, choose, checked=lambda: window.theme.name == name)

    return [
        Command("zoom_in", "Zoom in", partial(view.zoom, ZOOM_STEP), ("Ctrl+=", "Ctrl++")),
        Command("zoom_out", "Zoom out", partial(view.zoom, 1 / ZOOM_STEP), ("Ctrl+-",)),
        Command("fit", "Fit the map", view.fit, ("Ctrl+0",), "scan"),
        Command(
            "find_party",
            "Go to the party",
            window.go_to_party,
            ("Home",),
            enabled=lambda: bool(window.session.campaign.play.journey),
        ),
        None,
        Command(
            "key",
            "Key: all sites",
            window.key.toggle,
            ("Ctrl+Shift+K",),
            "book-marked",
            window.key.is_open,
        ),
        Command("find", "Search, or go to a hex…", window.key.search, ("Ctrl+K",), "search"),
        None,
        switch("minimap", "Minimap"),
        switch("numbers", "Hex numbers"),
        switch("sextants", "Sextants on all hexes", "Ctrl+G"),
        switch("thumbnail", "Thumbnail of the players' map"),
        None,
        theme("system", "Theme of the system"),
        theme("light", "Light theme"),
        theme("dark", "Dark theme"),
    ]


def _campaign(window: "MainWindow") -> list[Item]:
    session = window.session

    on_a_journey = partial(
        Command, enabled=lambda: session.campaign.play.journey is not None, mode=Mode.PLAY
    )

    def form(name: str, title: str, icon: str, hint: str) -> Command:
        return Command(name, title, partial(window.open_form, name), icon=icon, hint=hint)

    def end_journey() -> None:
        session.campaign.edit("end journey", [session.campaign.play.set_journey(None)])
        window.banner.tell(
            "The journey has ended, and with it its clock, weather and friends. The party, the "
            "journal and the fog stay. Undo brings it back."
        )

    return [
        form("party", "Party…", "users", "Characters, watch order, food, water, mounts and boats"),
        form("tables", "Tables…", "table", "Random encounters, where they are used, and climates"),
        form(
            "house_rules", "House rules…", "book-open", "The games' numbers, settings and options"
        ),
        None,
        on_a_journey(
            "travel",
            "Travel to the selected hex",
            lambda: window.dock.hex_panel.start_travel(),
            ("T",),
            reach=Reach.PLAYER_WINDOW_TOO,
        ),
        on_a_journey(
            "look", "Look from the selected hex", lambda: window.dock.hex_panel.look.click(), ("L",)
        ),
        on_a_journey("note", "Jot a note", lambda: window.dock.jot_note(), ("J",)),
        on_a_journey(
            "search", "Search the journal", lambda: window.dock.search_journal(), ("Ctrl+F",)
        ),
        Command(
            "ask",
            "Ask for every die",
            partial(window.flip, "ask"),
            ("Ctrl+D",),
            "dices",
            partial(window.is_on, "ask"),
            hint="Roll physical dice and type them in",
        ),
        None,
        on_a_journey("end_journey", "End the journey, to start another", end_journey),
    ]


def _players(window: "MainWindow") -> list[Item]:
    session, projector, screens = window.session, window.projector, window.screens
    at_the_table = partial(Command, reach=Reach.PLAYER_WINDOW_TOO)

    def framing(to: Framing, title: str) -> Command:
        choose = partial(projector.direct, framing=to)
        return Command(
            f"{to}_camera",
            title,
            choose,
            checked=lambda: projector.shot.framing is to,
            enabled=lambda: to is not Framing.FRAME or projector.shot.frame is not None,
        )

    def hold() -> None:
        campaign = session.campaign
        if campaign.play.held:
            campaign.edit("stop holding reveals", [campaign.play.set_held(None)])
        else:
            campaign.edit("hold reveals", fog.confirm_reveals(campaign))

    def confirm() -> None:
        session.campaign.edit("confirm reveals", fog.confirm_reveals(session.campaign))

    def reset() -> None:
        session.campaign.edit("reset the fog", fog.reset_fog(session.campaign))

    def point() -> None:
        projector.point_at(window.map.pointer.hex if window.map.pointer else session.hex)

    return [
        at_the_table(
            "players",
            "Player window",
            screens.toggle,
            ("Ctrl+P",),
            "monitor",
            window.players.isVisible,
            hint="The players' map, for a projector, TV or second screen",
        ),
        Submenu("Show it", screens.choices),
        None,
        at_the_table(
            "curtain",
            "Curtain",
            lambda: projector.set_curtain(not projector.curtained),
            ("B",),
            "panel-top-close",
            lambda: projector.curtained,
            hint="Blank the projector",
        ),
        at_the_table(
            "freeze",
            "Freeze",
            lambda: projector.set_frozen(not projector.frozen),
            ("F",),
            "snowflake",
            lambda: projector.frozen,
            hint="Keep the projector as it is while you go on",
        ),
        Command(
            "point",
            "Point at the hex",
            point,
            ("O",),
            "pointer",
            lambda: projector.shot.pointed is not None,
        ),
        Command(
            "close_card",
            "Put the card away",
            partial(projector.show_card, None),
            enabled=lambda: projector.shot.card is not None,
        ),
        None,
        framing(Framing.FOLLOW, "Follow the party"),
        framing(Framing.FIT, "Fit the known world"),
        framing(Framing.FRAME, "Show my frame"),
        at_the_table(
            "closer", "Closer", partial(projector.zoom, ZOOM_STEP), ("]",), mode=Mode.PLAY
        ),
        at_the_table(
            "farther", "Farther", partial(projector.zoom, 1 / ZOOM_STEP), ("[",), mode=Mode.PLAY
        ),
        None,
        Command(
            "hold",
            "Hold reveals until confirmed",
            hold,
            hint="The fog lifts for the players only when you say so",
            checked=lambda: session.campaign.play.held is not None,
        ),
        at_the_table(
            "confirm",
            "Confirm reveals",
            confirm,
            ("Y",),
            "check",
            enabled=lambda: fog.reveals_waiting(session.campaign),
        ),
        Command(
            "tell",
            "Tell them of every change",
            window.outdated.tell_all,
            enabled=lambda: bool(window.outdated.all),
            hint="Bring the players' map up to date wherever yours has an amber mark",
        ),
        Command("reset_fog", "Reset the fog", reset, hint="The party forgets the whole map"),
        None,
        Command(
            "recap",
            "Recap of the evening…",
            partial(window.open_form, "recap"),
            hint="What the party saw and found this session, to send to the players",
        ),
    ]
