"""Journal entries as rich text, with dice and links that do things."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from hexdesk.base.markdown.pictures import SCHEME
from hexdesk.base.text import escaped
from hexdesk.render.graphics.images import decoded, resized
from hexdesk.rules.dice import parse_dice
from hexdesk.rules.engine import GAMES
from hexdesk.rules.journal import Event, Kind
from hexdesk.rules.roller import Roll
from hexdesk.ui import theme
from hexdesk.ui.rich_text.die_faces import DIE_SIZE, die_face

_MOST_DICE_DRAWN = 6
_PICTURE_PX = 320  # the tallest
_SLOT = re.compile(r"<!--slot \d+-->")
_LONGEST_UNBROKEN = 28  # letters
# Takes the index of a roll within its event, and of a die within that roll.
DieClicked = Callable[[int, int], object]


def text(words: str, colour: str = "", *, bold: bool = False) -> str:
    """Anyone's words, safe to show."""
    style = (f"color:{colour};" if colour else "") + ("font-weight:600;" if bold else "")
    return f'<span style="{style}">{escaped(words)}</span>' if style else escaped(words)


def unbroken(words: str) -> str:
    """Kept on one line, if they are short enough for that."""
    return words.replace(" ", "\N{NO-BREAK SPACE}") if len(words) <= _LONGEST_UNBROKEN else words


def paragraph(*parts: str, above: int = 0) -> str:
    return f'<p style="margin:{above}px 0 3px 0">{" ".join(filter(None, parts))}</p>'


class Prose(QTextBrowser):
    """Call `begin`, build the page with `link` and `event`, then `finish` it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.links: list[tuple[str, Callable[[], object]]] = []
        self._page = ""
        self.roomy = False  # set as a page of its own, not as a part of a panel
        self.pictures: Mapping[str, bytes] = {}
        self._slots, self._filled = 0, dict[str, str]()
        self.dark_dice = {name for game in GAMES.values() for name in game.dark_dice}
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.document().setDocumentMargin(7)
        self.anchorClicked.connect(lambda url: self.links[int(url.path())][1]())

    def begin(self) -> None:
        self.links, self._slots = [], 0

    def finish(self, page: str) -> bool:
        """Has the page changed?"""
        changed, self._page = page != self._page, page
        if changed:
            self._filled = {}
            self.setHtml(_SLOT.sub("", page))
        return changed

    def slot(self) -> str:
        """A place in the page for HTML that `fill` gives later, such as the result of a roll."""
        self._slots += 1
        return f"<!--slot {self._slots}-->"

    def fill(self, slots: Mapping[str, str]) -> None:
        self._filled |= slots
        scrolled = self.verticalScrollBar().value()
        self.setHtml(_SLOT.sub(lambda slot: self._filled.get(slot[0], ""), self._page))
        self.verticalScrollBar().setValue(scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width() and f'"{SCHEME}' in self._page:
            self.fill({})  # to fit the pictures again

    def link(self, label: str, clicked: Callable[[], object], content: str = "") -> str:
        self.links.append((label, clicked))
        content = content or text(unbroken(label), theme.current().accent, bold=True)
        return f'<a href="do:{len(self.links) - 1}" style="text-decoration:none">{content}</a>'

    def event_text(self, event: Event) -> str:
        return f"{self.event_words(event)} {self.event_dice(event)}"

    def event_words(self, event: Event) -> str:
        colours = theme.current()
        colour = {
            Kind.ROUTINE: colours.muted,
            Kind.FOUND: colours.good,
            Kind.ENCOUNTER: colours.accent,
            Kind.WARNING: colours.warning,
            Kind.RISK: colours.warning,
        }.get(event.kind, "")
        colour = colour if event.aloud else colours.secret
        return text(event.text, colour, bold=event.kind is Kind.ENCOUNTER)

    def event_dice(self, event: Event, die_clicked: DieClicked | None = None) -> str:
        dice = (
            self._roll(roll, die_clicked and partial(die_clicked, at))
            for at, roll in enumerate(event.rolls)
            if event.kind is not Kind.REASON
            or len(event.rolls) <= _MOST_DICE_DRAWN  # a long stay's
        )
        return " ".join(dice)

    def die_picture(self, sides: int, face: int, *, dark: bool = False) -> str:
        height = max(DIE_SIZE, round(self.font().pixelSize() * 1.25))
        source = f"die:{int(dark)}/{sides}/{face}/{height}"
        return f'<img src="{source}" height="{height}" style="vertical-align:middle">'

    def _roll(self, roll: Roll, clicked: Callable[[int], object] | None) -> str:
        muted, sides = theme.current().muted, parse_dice(roll.dice).sides
        dark = not roll.from_table and roll.name in self.dark_dice
        name = roll.dice if roll.from_table else roll.name
        pictures = [
            self.die_picture(of, face, dark=dark)
            for of, face in zip(sides, roll.faces, strict=True)
        ]
        if len(pictures) > _MOST_DICE_DRAWN:
            pictures = [text(str(roll.total), bold=True)]
        if clicked:
            pictures = [
                self.link(f"{roll.name} die {at + 1}", partial(clicked, at), picture)
                for at, picture in enumerate(pictures)
            ]
        size = round(self.font().pixelSize() * 0.85)
        caption = f'<span style="font-size:{size}px;white-space:nowrap">{text(name, muted)}</span>'
        return "&nbsp;".join([caption, *pictures])

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Only dice and the campaign's own pictures: nothing is ever read from disk."""
        url = QUrl(name)
        if kind == QTextDocument.ResourceType.ImageResource.value and url.scheme() == "die":
            dark, sides, face, height = map(int, url.path().split("/"))
            return die_face(bool(dark), sides, face, self.devicePixelRatioF() * height / DIE_SIZE)
        if url.scheme() + ":" == SCHEME and (image := decoded(self.pictures.get(url.path(), b""))):
            ratio, room = self.devicePixelRatioF(), QSize(self.width() - 40, _PICTURE_PX)
            size = image.size().scaled(
                room.boundedTo(image.size()), Qt.AspectRatioMode.KeepAspectRatio
            )
            size = (size * ratio).expandedTo(QSize(1, 1))
            image = QImage(resized(image, size.width(), size.height()))
            image.setDevicePixelRatio(ratio)
            return image
        return None
