"""The Map menu: its style, layers, size, terrains and picture."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from hexdesk.render.scene import LAYERS
from hexdesk.ui.commands.command import Command, CommandGroup, Item
from hexdesk.ui.map.view import MapView
from hexdesk.world.styles import STYLES


def map_commands(
    parent: QWidget, view: MapView, review: Command, settings: QSettings
) -> list[Item]:
    session = view.session

    def change(label: str, **changes: object) -> None:
        world = session.world
        session.campaign.edit(label, [world.set_settings(world.settings.but(**changes))])

    def style(name: str, title: str) -> Command:
        choose = partial(change, "map style", style=name)
        return Command(
            name,
            title,
            choose,
            checked=lambda: session.world.settings.style == name,
            hint="The style in which the map is drawn",
        )

    def layer(name: str, words: str) -> Command:
        flip = partial(view.flip_layer, name)
        return Command(
            f"layer_{name}",
            f"Show {words}",
            flip,
            checked=lambda: name not in view.hidden,
            hint="Untick this layer to hide it, in your own view only",
        )

    def open_form(name: str) -> None:
        from hexdesk.ui.groups.dialog import GroupsDialog
        from hexdesk.ui.map_setup.backdrop import edit_backdrop
        from hexdesk.ui.map_setup.size import MapSetupDialog
        from hexdesk.ui.map_setup.terrains import TerrainsDialog
        from hexdesk.ui.paths.kinds import PathKindsDialog

        forms: dict[str, Callable[..., object]] = {
            "setup": MapSetupDialog,
            "terrains": TerrainsDialog,
            "path_kinds": PathKindsDialog,
            "backdrop": edit_backdrop,
            "groups": GroupsDialog,
        }
        forms[name](parent, session.campaign)

    def adjust_style() -> None:
        from hexdesk.ui.map_setup.style import StyleDialog

        StyleDialog(parent, view, settings)

    styles = [
        *(style(*item) for item in STYLES.items()),
        Command(
            "adjust_style",
            "Adjust the style…",
            adjust_style,
            hint="Its colours, fonts, grid and numbers, and the styles that you have kept",
        ),
        Command(
            "badges",
            "Sites as badges",
            lambda: change("site badges", badges=not session.world.settings.badges),
            checked=lambda: session.world.settings.badges,
            hint="Round badges in place of small buildings, for the players too",
            needs_hexes=True,
        ),
    ]
    layers = [
        *(layer(*item) for item in LAYERS.items()),
        Command(
            "groups",
            "Your layers…",
            partial(open_form, "groups"),
            icon="layers",
            hint="Gather stamps, labels and paths, to hide them, lock them or keep them secret",
        ),
    ]
    return [
        Command(
            "setup",
            "Size, numbers and scale…",
            partial(open_form, "setup"),
            hint="Resize or crop the map; set its coordinates and the miles across a hex",
            needs_hexes=True,
        ),
        Command(
            "terrains",
            "Terrains…",
            partial(open_form, "terrains"),
            hint="Their colours and rules, and your own tiles",
            needs_hexes=True,
        ),
        Command(
            "path_kinds",
            "Kinds of path…",
            partial(open_form, "path_kinds"),
            hint="Railways, walls, sea lanes and others of your own",
            needs_hexes=True,
        ),
        review,
        Command(
            "backdrop", "Picture under the map…", partial(open_form, "backdrop"), needs_hexes=True
        ),
        Command(
            "no_backdrop",
            "Remove the picture",
            partial(change, "remove picture", backdrop=None),
            shown=lambda: session.world.settings.backdrop,
            needs_hexes=True,
        ),
        None,
        CommandGroup("Style", styles),
        CommandGroup("Layers", layers),
    ]
