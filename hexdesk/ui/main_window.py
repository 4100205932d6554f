"""The GM's window: lays the parts out and connects them."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import projected_map
from hexdesk.grid.grid import Box, Grid
from hexdesk.ui.commands.command import Command, Item, Reach
from hexdesk.ui.commands.menus import Menus
from hexdesk.ui.commands.switches import Switches
from hexdesk.ui.edit.commands import edit_commands, settings_command
from hexdesk.ui.edit.map_menu import edit_entries
from hexdesk.ui.edit.toolbox import Toolbox
from hexdesk.ui.exporting.commands import export_commands, recap_command
from hexdesk.ui.files.commands import opening_commands, saving_commands
from hexdesk.ui.files.documents import Documents
from hexdesk.ui.files.welcome import UNCOVERED, Cover
from hexdesk.ui.forms.files import accept_as_copy, dropped_files
from hexdesk.ui.games.commands import game_commands
from hexdesk.ui.help.desk import HelpDesk
from hexdesk.ui.help.guide import Guide
from hexdesk.ui.importing.intake import Intake
from hexdesk.ui.key.drawer import KeyDrawer
from hexdesk.ui.keyboard.reserved import reserved_keys
from hexdesk.ui.map.context_menu import MapMenu
from hexdesk.ui.map.minimap import Minimap
from hexdesk.ui.map.view import MapView
from hexdesk.ui.map_setup.commands import map_commands
from hexdesk.ui.maps.commands import OtherMaps
from hexdesk.ui.movers.commands import mover_commands, mover_entries
from hexdesk.ui.party.commands import party_commands, regrouping_commands
from hexdesk.ui.phones.commands import Phones
from hexdesk.ui.plans.commands import Plans
from hexdesk.ui.play.commands import journey_commands
from hexdesk.ui.play.drag import PartyDrag
from hexdesk.ui.play.driver import Driver
from hexdesk.ui.play.keys import PlayKeys
from hexdesk.ui.play.map_menu import play_entries
from hexdesk.ui.play.text_size import TextSize
from hexdesk.ui.player_notes.commands import PlayerNotes
from hexdesk.ui.prepared_maps.commands import prepared_map_commands
from hexdesk.ui.projector.awake import MAY_SLEEP
from hexdesk.ui.projector.commands import players_commands
from hexdesk.ui.projector.looks import PlayersLooks
from hexdesk.ui.projector.notice import Notice
from hexdesk.ui.projector.outdated import OutdatedNotice
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.projector.screens import MAYBE_MIRRORED, Screens
from hexdesk.ui.projector.window import PlayerWindow, Thumbnail
from hexdesk.ui.safety.faults import FaultHandler
from hexdesk.ui.session import Mode, Session
from hexdesk.ui.system.mac import on_mac
from hexdesk.ui.tables.commands import open_tables, tables_command
from hexdesk.ui.theme import ThemeChoice
from hexdesk.ui.time.commands import time_commands
from hexdesk.ui.time.lost_sites import LostSiteWarning
from hexdesk.ui.vault.commands import vault_commands
from hexdesk.ui.view_from_here.commands import landscape_commands
from hexdesk.ui.widgets.banner import Banner
from hexdesk.ui.widgets.basics import column, literal, panel, row
from hexdesk.ui.widgets.steering import wheel
from hexdesk.ui.window.mac_menu import window_commands
from hexdesk.ui.window.play_marks import draw_over_names, draw_under_names
from hexdesk.ui.window.remembered import RememberedLayout
from hexdesk.ui.window.status_bar import StatusBar
from hexdesk.ui.window.view_menu import camera_commands, theme_commands
from hexdesk.world.world import World

if TYPE_CHECKING:
    from hexdesk.ui.edit.inspector import Inspector
    from hexdesk.ui.edit.side_panel import SidePanel
    from hexdesk.ui.play.dock import PlayDock

_SWITCHES = {"numbers": True, "sextants": False, "thumbnail": True, "minimap": True, "ask": False}


class MainWindow(QMainWindow):
    """Makes the parts and hands each what it needs. To them it is only a parent widget."""

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self.settings = settings
        self._switches = Switches(self, settings, _SWITCHES)
        self.theme = ThemeChoice(self, settings)
        self.session = session = Session(Campaign(World(Grid(columns=1, rows=1), {})), self)
        self.menus, self.banner = Menus(self, session), Banner()
        self.documents = Documents(self, session, settings, self.banner)
        self.driver, self.projector = Driver(session), Projector(session)
        self.players = PlayerWindow(self.projector)
        self.screens = Screens(self, self.players, settings)
        self._looks = PlayersLooks(self, self.projector, self.players, settings)
        self.map = MapView(session)
        self.thumbnail = Thumbnail(self.projector, self.map)
        self.notice = Notice(self.projector, self.map)
        self.outdated = OutdatedNotice(self.map)
        self.minimap, self.key = Minimap(self.map), KeyDrawer(self.map)
        self._play_keys = PlayKeys(self.driver, self)
        self.toolbox = Toolbox(self, self.map, self.menus, self._frame)
        self.intake = Intake(self, self.documents, self.key, self.banner)
        self.maps = OtherMaps(self, self.driver, self.key, self.toolbox.selection)
        self.plans = Plans(self, self.driver, self.map, self.banner)
        self.phones = Phones(self, self.driver, self.projector, self.map, self.banner)
        guide = Guide(self.driver, self.screens, self.banner, settings)
        self.help = HelpDesk(guide, self.menus, self.toolbox, self.driver, lambda: self.dock)
        self.text_size, self.map_menu = TextSize(self, settings), MapMenu(self.map)
        self._player_notes = PlayerNotes(self, self.driver)
        self.menus.build(self._commands())
        self._play_tools = self.menus.toolbar(self.toolbox.play_strip)
        self._set_up_input()
        self._layout = RememberedLayout(self, session, self.key, settings)
        self._lay_out()
        self._connect()
        self._apply_switches()
        self._layout.restore()
        self.screens.watch_gm_window()

    def _commands(self) -> dict[str, list[Item]]:
        """The one table behind the menus, the toolbar, the palette and the shortcuts."""
        session, driver, view, banner = self.session, self.driver, self.map, self.banner
        switch = self._switches.command
        return {
            "&File": [
                *opening_commands(self.documents, self.intake.choose),
                None,
                *self.intake.commands(),
                *vault_commands(self, driver, banner, self.intake.take_folder),
                None,
                *saving_commands(self.documents),
                None,
                *export_commands(self, driver, self.settings, self.toolbox.selection, view, banner),
                None,
                Command("quit", "Quit", self.close, ("Ctrl+Q",)),
            ],
            "&Edit": [
                *edit_commands(self, self.toolbox, view),
                None,
                settings_command(self, session, self.settings),
            ],
            "&View": [
                *camera_commands(view),
                None,
                *self.key.commands(),
                None,
                switch("minimap", "Minimap"),
                switch("numbers", "Hex numbers"),
                switch("sextants", "Sextants on all hexes", "Ctrl+G"),
                switch("thumbnail", "Thumbnail of the players' map"),
                None,
                *theme_commands(self.theme),
                *self.text_size.commands(),
            ],
            "&Map": [
                *self.maps.commands(),
                None,
                *self.plans.commands(),
                None,
                *map_commands(self, view, self.intake.review_command(), self.settings),
            ],
            "&Campaign": [
                *party_commands(self, driver),
                *regrouping_commands(self, driver),
                *prepared_map_commands(self.key, self.toolbox, banner),
                None,
                tables_command(self, driver),
                *game_commands(self, driver, banner),
                None,
                *time_commands(self, driver, self.intake.import_calendar),
                *mover_commands(self.toolbox.mover, self.toolbox.pick),
                None,
                *journey_commands(
                    session, lambda: self.dock, self._switches, banner, self.key.search
                ),
            ],
            "&Players": [
                *players_commands(self.projector, self.screens, view, self.outdated),
                None,
                *landscape_commands(driver, self.players, view, banner),
                *self._looks.commands(),
                None,
                *self._player_notes.commands(),
                None,
                *self.phones.commands(),
                None,
                recap_command(self, driver),
            ],
            **({"&Window": window_commands()} if on_mac() else {}),
            "&Help": self.help.commands(),
        }

    def catch_faults(self) -> None:
        """From now on, this window reports every uncaught exception of the process."""
        autosaver = self.documents.autosaver
        FaultHandler(self, self.projector, self.banner, autosaver, lambda: self.cover.covering)

    @cached_property
    def side_panel(self) -> "SidePanel":
        """Like the dock, it is built when its mode is first entered: a launch needs only one."""
        from hexdesk.ui.edit.side_panel import SidePanel

        side = SidePanel(self.session, lambda: self.inspector)
        side.command_wanted.connect(lambda at: self.menus.actions[at].trigger())
        side.overview.title.returnPressed.connect(self.map.setFocus)
        self._side.addWidget(side)
        return side

    @cached_property
    def inspector(self) -> "Inspector":
        from hexdesk.ui.edit.inspector import Inspector

        inspector = Inspector(self.session, self.side_panel)
        inspector.writer.followed.connect(self.key.go_to)
        inspector.writer.opened.connect(self.key.open_page)
        inspector.tables_wanted.connect(lambda: open_tables(self, self.driver, for_hex=True))
        inspector.command_wanted.connect(self.side_panel.command_wanted)
        inspector.site_form.name.returnPressed.connect(self.map.setFocus)
        return inspector

    @cached_property
    def dock(self) -> "PlayDock":
        from hexdesk.ui.play.dock import PlayDock

        dock, view = PlayDock(self.driver, self.text_size), self.map
        dock.status.position_clicked.connect(self.menus.actions["find_party"].trigger)
        dock.date.clicked.connect(self.menus.actions["calendar"].trigger)
        dock.notes.writer.followed.connect(self.key.go_to)
        dock.notes.writer.opened.connect(self.key.open_page)
        dock.hex_panel.redrawn.connect(view.update)
        dock.journal.hex_clicked.connect(self.key.go_to)
        for typed in (
            dock.journal.noted,
            dock.dice.finished,
            dock.quests.entered,
            dock.parties.chosen,
        ):
            typed.connect(view.setFocus)
        dock.roll_box.rolled.connect(
            lambda: (dock.dice.typed if self.driver.asked else view).setFocus()
        )
        self._middle.addWidget(dock.moves)
        self._side.addWidget(dock)
        return dock

    @property
    def _panel(self) -> "SidePanel | PlayDock":
        return self.dock if self.session.mode is Mode.PLAY else self.side_panel

    def _set_up_input(self) -> None:
        keys, play_keys = self.session.keys, self._play_keys.actions
        self.addActions(play_keys)
        self.players.addActions([*play_keys, *self.menus.reaching(Reach.PLAYER_WINDOW_TOO)])
        keys.reserved = reserved_keys(self.menus.table)
        keys.start(self.settings)
        keys.watch(self)
        keys.watch(self.players)
        wheel.restore(self.settings)

    def _lay_out(self) -> None:
        self._side = QStackedWidget()
        self._middle = middle = column(self.banner, self.help.guide, self.maps.strip, spacing=0)
        middle.addWidget(self.key, 1)
        self._splitter = QSplitter()
        self._splitter.setChildrenCollapsible(False)
        self._splitter.setHandleWidth(1)
        self._splitter.addWidget(panel(row(self.toolbox.edit_panel, middle, spacing=0)))
        self._splitter.addWidget(self._side)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.splitterMoved.connect(lambda: self._layout.note_side(self._side.width()))
        self.cover = Cover(self._splitter, self.documents, self.intake.choose)
        self.setCentralWidget(self.cover)
        self.setAcceptDrops(True)
        self.status = StatusBar(self.map)
        self.setStatusBar(self.status)

    def _connect(self) -> None:
        session, view = self.session, self.map
        view.underlays.append(partial(draw_under_names, session, lambda: self.dock))
        view.overlays += self._player_notes.draw, partial(draw_over_names, self.projector)
        self.toolbox.select.handles.append(PartyDrag(self.driver))
        self.map_menu.contributors[:0] = (
            partial(play_entries, self.driver, self.menus, lambda: self.dock),
            self._player_notes.entries,
            partial(edit_entries, self.toolbox, self.menus),
            self.plans.entries,
            partial(mover_entries, self.toolbox.mover.marks, self.driver),
        )
        for signal in (
            session.settled,
            session.replaced,
            self.documents.saved,
            self.projector.switched,
            self.screens.changed,
            self.key.toggled,
            self.outdated.updated,
            self.phones.changed,
        ):
            signal.connect(self._sync)
        session.recorded.connect(self._sync)
        session.replaced.connect(self.banner.hide)
        LostSiteWarning(session, self.banner)
        session.mode_changed.connect(self._follow_mode)
        self.cover.turned.connect(self._follow_cover)
        self.key.page_turned.connect(self._make_room)
        self.key.table_wanted.connect(partial(open_tables, self, self.driver))
        self.documents.restorer.curtain_wanted.connect(lambda: self.projector.set_curtain(True))
        self.maps.imported.connect(self.intake.report)
        self.intake.plan_wanted.connect(self.plans.add)
        # Once the drag that asks for it has ended, or the dock would take that for an edit.
        self.toolbox.step_wanted.connect(self.driver.run, Qt.ConnectionType.QueuedConnection)
        self.intake.adding.connect(self.cover.lift)
        self._switches.flipped.connect(self._apply_switches)
        self.toolbox.selection.told.connect(self.banner.mention)
        session.mode_changed.connect(self.banner.move_on)
        self.screens.changed.connect(self._follow_screens)
        session.settled.connect(self._show_thumbnail)
        self.projector.switched.connect(view.update)
        self.screens.told.connect(self.banner.tell)
        cover = "Show only the players' map", self.screens.cover_this_screen
        self.screens.maybe_mirrored.connect(partial(self.banner.tell, MAYBE_MIRRORED, (), cover))
        self.screens.awake.refused.connect(self._mention_sleep)
        self.theme.applied.connect(self._follow_theme)
        self.toolbox.picked.connect(self._take_tool)
        self.toolbox.mover.marks.form_opening.connect(self.driver.stop)
        self.thumbnail.clicked.connect(self.screens.toggle)
        self.driver.stepped.connect(self._follow_party)
        session.party_chosen.connect(self._follow_party)
        view.resized.connect(self._place_thumbnail)
        view.escaped.connect(self._escape)

    def _sync(self) -> None:
        campaign = self.session.campaign
        name = self.session.name.replace("[*]", "[*][*]")
        title = f"{name}[*] – hexdesk" if name else "hexdesk[*]"
        self.setWindowTitle(" – ".join(filter(None, (title, self.phones.status))))
        self.setWindowModified(campaign.modified)
        self.menus.sync()
        self._play_keys.enable(self.session.mode is Mode.PLAY and not self.cover.covering)
        self.menus.actions["confirm"].setVisible(campaign.audience_play.held is not None)
        for name, commands in (("undo", campaign.history.done), ("redo", campaign.history.undone)):
            what = f" {commands[-1].label}" if commands else ""
            self.menus.actions[name].setText(literal(name.capitalize() + what))

    def _follow_mode(self) -> None:
        playing = self.session.mode is Mode.PLAY
        self.toolbox.edit_panel.setVisible(not playing)
        self._play_tools.setVisible(playing)
        self._side.setCurrentWidget(self._panel)
        width = self.dock.minimumWidth() if playing else 300
        self._side.setMinimumWidth(width)
        width = self._layout.side_width(width)
        self._splitter.setSizes([self._splitter.width() - width, width])
        self._apply_switches()
        self._follow_cover()

    def _make_room(self) -> None:
        """A page has the whole window, but for the dock of a game in progress."""
        if self.session.mode is Mode.EDIT:
            self.toolbox.edit_panel.setVisible(not self.key.page_open)
        self._side.setVisible(self.session.mode is Mode.PLAY or not self.key.page_open)

    def _follow_cover(self) -> None:
        covered = self.cover.covering
        for tool in self.toolbox.actions.values():
            tool.setVisible(not covered)  # which silences its key
        self.menus.only = UNCOVERED if covered else None
        self.menus.bar.setVisible(not covered)
        self.statusBar().setVisible(not covered)
        if covered:
            self.driver.stop()
        else:
            self.map.setFocus()
        self._sync()

    def _take_tool(self) -> None:
        self.map.set_tool(self.toolbox.tool)

    def _escape(self) -> None:
        self.driver.stop()
        self.projector.put_away()
        self.projector.dismissed.emit()

    def _frame(self, box: Box) -> None:
        if self.projector.shows_map_in_view:
            self.projector.frame(box)
        else:
            self.banner.tell("The players are shown the party's map, so draw the frame on that.")

    def _place_thumbnail(self) -> None:
        self.thumbnail.move(10, self.map.height() - self.thumbnail.height() - 10)
        self.map.keep_clear(QRect() if self.thumbnail.isHidden() else self.thumbnail.geometry())

    def _follow_party(self) -> None:
        if journey := self.session.campaign.journey_here:
            self.map.bring_into_view(journey.hex)

    def _apply_switches(self) -> None:
        is_on = self._switches.is_on
        self.map.set_options(numbers=is_on("numbers"), sextants=is_on("sextants"))
        self.minimap.set_enabled(is_on("minimap"))
        self._follow_screens()

    def _show_thumbnail(self) -> None:
        campaign = self.session.campaign
        known = campaign.audience_play.knowledge.of(projected_map(campaign))
        anything = not known.empty or self.session.on_plan or len(campaign.parties) > 1
        begun = self.session.mode is Mode.PLAY and anything
        # In Edit mode it is a reminder that changes in the party's view are on the wall at once.
        wanted = self._switches.is_on("thumbnail") and (begun or self.players.isVisible())
        if wanted == self.thumbnail.isHidden():
            self.thumbnail.setVisible(wanted)
            self._place_thumbnail()

    def _follow_screens(self) -> None:
        self._show_thumbnail()
        # Behind a players-only view, nobody could see a die being asked for.
        self.driver.ask = self._switches.is_on("ask") and not self.screens.covering

    def _mention_sleep(self) -> None:
        if self.banner.isHidden():  # a warning of mirrored screens matters more
            self.banner.tell(MAY_SLEEP)

    def _follow_theme(self) -> None:
        self.map.rebuild_scene()
        self.minimap.rebuild_scene()
        self._panel.refresh()
        self.key.follow_theme()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # out of a text field, back to the one-key commands
            self.map.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        # Later, or the file manager would hang for as long as a question stays open.
        QTimer.singleShot(0, self, partial(self.intake.take, dropped_files(event)))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.driver.stop()
        if self.documents.may_close():
            self._layout.store()
            self.documents.close()
            self.screens.close()
            self.phones.stop()
        else:
            event.ignore()
