"""What a right click on the map offers in Edit mode."""

from functools import partial

from PySide6.QtWidgets import QMenu

from hexdesk.rules.words import named
from hexdesk.ui.commands.menus import Menus
from hexdesk.ui.edit.toolbox import Toolbox
from hexdesk.ui.map.context_menu import Clicked, add_deeds, add_title
from hexdesk.ui.session import Mode
from hexdesk.ui.tools.eyedropper import EyedropperTool
from hexdesk.ui.tools.label import LabelTool
from hexdesk.ui.tools.site import SiteTool
from hexdesk.ui.tools.tool import Pointer
from hexdesk.world.plans import pin_title
from hexdesk.world.things import Site, Visibility

_AREA_COMMANDS = ("cut", "copy", "paste", "fill_selection", "generate_into", "stock")


def edit_entries(toolbox: Toolbox, menus: Menus, menu: QMenu, clicked: Clicked) -> None:
    session, place = toolbox.session, clicked.hex
    if session.mode is not Mode.EDIT:
        return
    world, tools = session.world, toolbox.tools[Mode.EDIT]
    if site_id := clicked.site_id:
        site = world.sites[site_id]
        add_title(menu, pin_title(site))
        for visibility in Visibility:
            if visibility is not site.visibility:
                edits = [world.sites.put(site_id, site.but(visibility=visibility))]
                change = partial(session.campaign.edit, "edit site", edits)
                add_deeds(menu, [(f"Make it {visibility}", change)])
        if site.name and not session.on_plan:
            add_deeds(menu, [("Move or shape its name", partial(_letter, toolbox, site_id))])
        what = "pin" if session.on_plan else "site"
        delete = partial(session.campaign.edit, f"delete {what}", [world.sites.remove(site_id)])
        add_deeds(menu, [(f"Delete the {what}", delete)])
        menu.addSeparator()
    if session.on_plan:
        return
    site_tool = next(tool for tool in tools if isinstance(tool, SiteTool))
    eyedropper = next(tool for tool in tools if isinstance(tool, EyedropperTool))
    add_title(menu, named(world, place))
    kind, icon = site_tool.palette.chosen
    new = Site(hex=place, sextant=clicked.sextant, kind=kind, icon=icon)
    add_deeds(menu, [("Add a site here", partial(session.add_site, new))])
    if world.terrain_at(place):
        pointer = Pointer(place, clicked.sextant, *world.grid.centre(*place))
        add_deeds(menu, [("Paint with this terrain", partial(eyedropper.release, pointer))])
    for key, path in world.editable(world.paths.at(place)).items():
        which = f"{path.name or f'the {path.kind_name.lower()}'} ({len(path.hexes)} hexes)"
        add_deeds(menu, [(f"Name or change {which}…", partial(_edit_path, toolbox, menus, key))])
    add_deeds(menu, [("See it in Play mode", partial(session.set_mode, Mode.PLAY))])
    menu.addSeparator()
    menu.addActions([menus.actions[at] for at in _AREA_COMMANDS if menus.actions[at].isEnabled()])


def _letter(toolbox: Toolbox, site_id: int) -> None:
    tool = next(tool for tool in toolbox.tools[Mode.EDIT] if isinstance(tool, LabelTool))
    toolbox.pick(tool)
    tool.take_name(site_id)


def _edit_path(toolbox: Toolbox, menus: Menus, key: int) -> None:
    from hexdesk.ui.paths.form import PathForm

    PathForm(menus.window, toolbox.session.campaign, key)
