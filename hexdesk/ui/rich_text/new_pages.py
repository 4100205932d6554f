"""Making a person, a faction or a free page."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.campaign.pages.page import PageId
from hexdesk.campaign.pages.shelves import check_page_names
from hexdesk.ui.forms.files import reporting
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import literal
from hexdesk.world.articles import Article, ArticleKind

ARTICLE_KINDS: dict[ArticleKind, str] = {"person": "Person", "faction": "Faction", "page": "Page"}


def add_page(
    parent: QWidget, session: Session, kind: ArticleKind, name: str, merge_key: Hashable = None
) -> PageId | None:
    """None if the GM has been told why not. Without a `merge_key`, naming it undoes with it."""
    campaign = session.campaign
    page = PageId.of_article(campaign.articles.next_id())
    with reporting(parent, "The page could not be added."):
        check_page_names(name)
        edit = campaign.wiki.add(Article(kind=kind, name=name.strip()))
        campaign.edit(f"new {kind}", [edit], merge_key or (page, "name"))
        return page
    return None


def new_page_menu(
    parent: QWidget, session: Session, name: str, made: Callable[[PageId], object]
) -> QMenu:
    def make(kind: ArticleKind) -> None:
        if page := add_page(parent, session, kind, name):
            made(page)

    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for kind in ARTICLE_KINDS:
        called = f" called “{name.strip()[:60]}”" if name.strip() else ""
        menu.addAction(literal(f"New {kind}{called}"), partial(make, kind))
    return menu
