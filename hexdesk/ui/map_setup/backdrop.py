"""Starting from a picture of a map: line the grid up, and settle what players get of it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QRadioButton, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.sources import recording_sources
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.fitting import grid_over, picture_box
from hexdesk.grid.grid import Box, Grid
from hexdesk.grid.layout import Layout
from hexdesk.render.backdrop.picture import prepare_pictures
from hexdesk.render.graphics.images import decode, fitted
from hexdesk.rules.words import sentence
from hexdesk.storage.room import check_room
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_for_picture, picture_in, reporting
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.map_setup.new_map import LayoutFields
from hexdesk.ui.map_setup.pin_board import PinBoard
from hexdesk.ui.widgets.basics import button, column, form, heading, label, panel, restyle, row
from hexdesk.ui.widgets.fields import Check, Line
from hexdesk.world.things import Backdrop, Terrain
from hexdesk.world.world import Layer, World

_PREVIEW_PX = 3000
_SAME_SHAPE = 0.03
_AS_PICTURED = Terrain(name="Open ground", colour="#e4dcc6", look="none")
_STEPS = (
    "Click the centre of a hex near the top left. The wheel zooms.",
    "Now click the centre of a hex near the bottom right, and give both hexes' numbers.",
)


def _aspect(image: QImage) -> float:
    return image.width() / image.height()


def _preview(data: bytes) -> QImage:
    image = decode(data)
    if image.isNull():
        raise Refusal("the picture is damaged")
    return fitted(image, _PREVIEW_PX) if max(image.width(), image.height()) > _PREVIEW_PX else image


def _previewed(parent: QWidget, data: bytes | None) -> QImage | None:
    if data:
        with reporting(parent, "The picture could not be used."):
            return in_background(parent, "Reading the picture…", lambda: _preview(data))
    return None


def map_from_picture(
    parent: QWidget, made: Callable[[World, set[Path]], None], path: Path | None
) -> None:
    """`made` takes the new map, and the files that it is made from."""
    sources: set[Path] = set()
    with recording_sources(sources):
        title = "Choose a picture of a map"
        data = picture_in(parent, path) if path else ask_for_picture(parent, title)
    if data and (image := _previewed(parent, data)):
        BackdropDialog(parent, data, image, lambda world: made(world, sources)).sources = sources


def edit_backdrop(parent: QWidget, campaign: Campaign) -> None:
    """Line up the campaign's picture anew, or ask for one if it has none."""
    backdrop = campaign.world.settings.backdrop
    data = campaign.world.pictures[backdrop.picture] if backdrop else None
    data = data or ask_for_picture(parent, "Choose a picture of this map")
    if data and (image := _previewed(parent, data)):
        BackdropDialog(parent, data, image, campaign)


class BackdropDialog(FormDialog):
    """`target` is the campaign to put the picture under, or takes the new map."""

    def __init__(
        self,
        parent: QWidget,
        data: bytes,
        image: QImage,
        target: Campaign | Callable[[World], None],
    ) -> None:
        new = not isinstance(target, Campaign)
        super().__init__(parent, "Start from a picture" if new else "Picture under the map")
        self.target = target
        self.world = target.world if isinstance(target, Campaign) else None
        self.sources = target.sources if isinstance(target, Campaign) else set()
        self._picture, self._image = data, image
        self._players_picture: bytes | None = None
        self.board, self.shape = PinBoard(image), LayoutFields()
        self.numbers = Line("Such as 0101"), Line("Such as 2015")
        self.numbers[0].put("0101")
        self.guide = label(wrap=True)
        self.guide.setMinimumHeight(54)
        self.none = QRadioButton("The painted terrain, and no picture")
        self.same = QRadioButton("This picture, with all that it shows")
        self.separate = QRadioButton("A separate players' picture…")
        self.show_mine = Check("Show my own picture here")
        self.exposure = label(wrap=True)
        self._resume()

        numbers = form(
            ("First hex", self.numbers[0]), ("Second hex", self.numbers[1]), *self.shape.rows
        )
        for _, field in self.shape.rows:
            numbers.setRowVisible(field, new)
        side = panel(
            column(
                heading("Line the grid up"),
                self.guide,
                numbers,
                heading("Players get the known hexes of"),
                self.none,
                self.separate,
                self.same,
                self.show_mine,
                self.exposure,
                None,
            )
        )
        side.setFixedWidth(270)
        for changed in (self.board.pinned, self.shape.edited, *(at.edited for at in self.numbers)):
            changed.connect(self._refit)
        self.board.pinned.connect(self._ask_for_number)
        self.none.clicked.connect(lambda: self._give_players(None, None))
        self.same.clicked.connect(lambda: self._give_players(self._picture, self._image))
        self.separate.clicked.connect(self._choose_for_players)
        self.show_mine.edited.connect(self._show_choice)
        self._players_image = image if self._shared else _previewed(parent, self._players_picture)
        self._show_choice()
        self._refit()
        self.resize(1040, 620)
        self.present(
            row(self.board, side, spacing=12), button("Another picture…", self._swap_picture)
        )

    def _resume(self) -> None:
        """Pin the corner hexes of a picture that is already lined up."""
        if self.world and (backdrop := self.world.settings.backdrop):
            grid, box, extent = self.world.grid, Box(*backdrop.box), self.board.extent
            for field, corner in zip(self.numbers, (grid.area[:2], grid.area[2:]), strict=True):
                x, y = grid.centre(*grid.hex(*corner))
                field.put(grid.number(grid.hex(*corner)))
                across, down = (
                    (x - box.left) / (box.right - box.left),
                    (y - box.top) / (box.bottom - box.top),
                )
                self.board.pins.append((across * extent.width(), down * extent.height()))
            self._players_picture = self.world.pictures.get(backdrop.players_picture or "")

    def _ask_for_number(self) -> None:
        if len(self.board.pins) == 2 and not self.numbers[1].get():
            self.numbers[1].setFocus()

    def _ask(self, title: str) -> bytes | None:
        with recording_sources(self.sources):
            return ask_for_picture(self, title)

    @property
    def _shared(self) -> bool:
        return self._players_picture == self._picture

    def _choose_for_players(self) -> None:
        """A cancelled or unreadable choice must never fall back on the GM's picture."""
        data = self._ask("Choose the players' picture")
        if image := _previewed(self, data):
            self._players_picture, self._players_image = data, image
        self._show_choice()

    def _give_players(self, data: bytes | None, image: QImage | None) -> None:
        self._players_picture, self._players_image = data, image
        self._show_choice()

    def _swap_picture(self) -> None:
        data = self._ask("Choose a picture of this map")
        if data and (image := _previewed(self, data)):
            if self._shared:  # the GM agreed to show the old one, not this
                self._players_picture = self._players_image = None
            self._picture, self._image = data, image
            self._show_choice()

    def _show_choice(self) -> None:
        """Unless the GM asks for their own, the board shows any picture that players will get."""
        given, theirs = self._players_picture is not None, self._players_image
        chosen = self.same if self._shared else self.separate if given else self.none
        chosen.setChecked(True)
        self.show_mine.setVisible(chosen is self.separate)
        self.board.image = theirs if theirs and not self.show_mine.get() else self._image
        self.board.update()
        words = {
            self.none: "Only you see this picture.",
            self.separate: "Players get the known hexes of their own picture, never of yours.",
            self.same: "All that is drawn in a hex, secrets too, is projected once they know it.",
        }[chosen]
        if theirs and abs(_aspect(theirs) / _aspect(self._image) - 1) > _SAME_SHAPE:
            words += " It has another shape than yours, and is stretched to fit."
        if given:
            words += " Printed hex numbers would tell a lost party where it is."
        self.exposure.setText(words)
        restyle(self.exposure, "role", "warning" if given else "muted")

    def _fitted(self) -> tuple[Grid, Box]:
        if len(self.board.pins) < 2:
            raise Refusal(_STEPS[len(self.board.pins)])
        if not all(field.get().strip() for field in self.numbers):
            raise Refusal("Give both hexes' numbers: column, then row.")
        layout: Layout = self.world.grid if self.world else self.shape.get()
        first, second = (
            (layout.hex(*layout.numbering.parse(field.get())), pin)
            for field, pin in zip(self.numbers, self.board.pins, strict=True)
        )
        box = picture_box(
            layout, (self.board.extent.width(), self.board.extent.height()), (first, second)
        )
        covered = grid_over(layout, box)  # also refuses a picture that would be absurdly large
        return self.world.grid if self.world else covered, box

    def _refit(self) -> None:
        try:
            self.board.fit = self._fitted()
        except Refusal as refusal:
            self.board.fit = None
            self.guide.setText(sentence(str(refusal)))
        else:
            grid = self.board.fit[0]
            self.guide.setText(
                f"{grid.columns} × {grid.rows} hexes. If the red grid is off, check the numbers "
                "and the offset, or click again to move a pin."
            )
        self.board.update()

    def _check_room(self, world: World) -> None:
        campaign = self.target if isinstance(self.target, Campaign) else Campaign(world)
        old = world.settings.backdrop
        replacing = (old.picture, old.players_picture) if old else ()
        adding = filter(None, (self._picture, self._players_picture))
        in_background(self, "Measuring…", lambda: check_room(campaign, adding, replacing=replacing))

    def apply(self) -> None:
        grid, box = self._fitted()
        world = self.world or World.new(grid)
        self._check_room(world)
        players = self._players_picture and world.add_picture(self._players_picture)
        backdrop = Backdrop(
            picture=world.add_picture(self._picture), box=box, players_picture=players or None
        )
        settings = world.settings.but(backdrop=backdrop)
        pictured = World(Grid(columns=1, rows=1), {}, settings=settings, pictures=world.pictures)
        in_background(self, "Preparing the picture…", lambda: prepare_pictures(pictured))
        if isinstance(self.target, Campaign):
            self.target.edit("picture under the map", [world.set_settings(settings)])
            return
        # Flat, open ground everywhere, so that the picture can be played on as it is.
        ground = world.terrains.next_id()
        world.terrains.put(ground, _AS_PICTURED).apply()
        world.layers[Layer.TERRAIN].fill(ground)
        world.settings = settings
        self.target(world)
