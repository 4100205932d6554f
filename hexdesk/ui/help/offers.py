"""All that the window can do, gathered from the menus, the tools and the game."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QAbstractButton

from hexdesk.ui.commands.command import CommandGroup, Submenu
from hexdesk.ui.commands.menus import Menus
from hexdesk.ui.edit.toolbox import Toolbox
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import MOVE_KEYS, PARTY_GROUP, move_binding, open_actions, step_key
from hexdesk.ui.session import Mode
from hexdesk.ui.tools.tool import Tool


class Offer(NamedTuple):
    group: str
    title: str
    run: Callable[[], object]
    key: str = ""  # its name
    hint: str = ""
    open_now: bool = True


def menu_offers(menus: Menus) -> Iterator[Offer]:
    for menu, items in menus.table.items():
        for item in filter(None, items):
            if isinstance(item, Submenu):
                if menus.only is None:
                    yield from (Offer(item.title, title, run) for title, run in item.items())
                continue
            for command in item.commands if isinstance(item, CommandGroup) else [item]:
                action, group = menus.actions[command.id], menu.replace("&", "")
                usable = action.isEnabled() and action.isVisible()
                key = menus.session.keys.name(command.id)
                yield Offer(group, command.title, action.trigger, key, command.hint, usable)


def tool_offers(toolbox: Toolbox, usable: bool) -> Iterator[Offer]:
    """A tool of both modes is offered once, for the present one."""
    session, seen = toolbox.session, set()

    def take(tool: Tool, mode: Mode) -> None:
        if session.mode is not mode:
            session.set_mode(mode)
        toolbox.pick(tool)

    for mode in sorted(Mode, key=lambda mode: mode is not session.mode):
        for tool in (tool for tool in toolbox.tools[mode] if tool not in seen):
            group, key = f"{mode.capitalize()} tools", session.keys.name(tool.binding)
            yield Offer(group, tool.title, partial(take, tool, mode), key, tool.hint, usable)
            seen.add(tool)


def step_offers(driver: Driver, hex_buttons: Iterable[QAbstractButton]) -> Iterator[Offer]:
    """The steps that the party could take now."""
    if now := driver.session.campaign.now:
        for way in MOVE_KEYS.values():
            key = driver.session.keys.name(move_binding(way))
            yield Offer(PARTY_GROUP, f"Go {now.grid.heading(way)}", partial(driver.move, way), key)
        for action in open_actions(now):
            for choice in action.choices or (action,):
                title = f"{action.label}: {choice.label}" if action.choices else action.label
                key = step_key(driver, choice)
                yield Offer(PARTY_GROUP, title, partial(driver.run, choice.step), key, action.hint)
        yield from (
            Offer("Selected hex", " ".join(at.text().split()), at.click) for at in hex_buttons
        )
