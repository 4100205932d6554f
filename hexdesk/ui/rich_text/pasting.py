"""What is pasted or dropped into notes, as Markdown."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QCursor, QImage
from PySide6.QtWidgets import QToolTip, QWidget

from hexdesk.base.markdown.pictures import picture_markdown
from hexdesk.campaign.campaign import Campaign
from hexdesk.pictures.files import picture_suffixes
from hexdesk.render.graphics.images import CARD_SIZE, encoded, fitted
from hexdesk.rules.words import counted
from hexdesk.storage.room import check_room
from hexdesk.ui.forms.files import picture_in, reporting
from hexdesk.ui.widgets.basics import tip

_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")


def fitting(campaign: Campaign, picture: bytes) -> bytes:
    check_room(campaign, [picture])
    return picture


def pasted_markdown(field: QWidget, campaign: Campaign, source: QMimeData) -> str:
    from hexdesk.formats.text.html_to_markdown import markdown_of  # a page opens sooner without

    files = [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]
    if pictures := [path for path in files if path.suffix.lower() in picture_suffixes()]:
        read = (picture_in(field, at, CARD_SIZE, partial(fitting, campaign)) for at in pictures)
        keys = map(campaign.world.add_picture, filter(None, read))
        return "\n\n".join(map(picture_markdown, keys))
    markdown, left_out = markdown_of(source.html()) if source.hasHtml() else ("", 0)
    if not markdown and source.hasImage():
        return _picture(field, campaign, QImage(source.imageData()))
    if left_out:
        words = f"{counted(left_out, 'picture')} left out. Copy a picture by itself to paste it."
        QToolTip.showText(QCursor.pos(), tip(words), field)
    # Editors of Markdown offer it as HTML too, in which its marks are mere text.
    unformatted = _ESCAPE.sub("", markdown).split() == _ESCAPE.sub("", source.text()).split()
    return source.text() if unformatted or not markdown else markdown


def _picture(field: QWidget, campaign: Campaign, image: QImage) -> str:
    if max(image.width(), image.height()) > CARD_SIZE:
        image = fitted(image, CARD_SIZE)
    if not image.isNull():
        with reporting(field, "The picture could not be pasted."):
            return picture_markdown(campaign.world.add_picture(fitting(campaign, encoded(image))))
    return ""
