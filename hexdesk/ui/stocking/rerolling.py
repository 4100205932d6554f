"""The Reroll button, which offers a stocked site whole or a part at a time."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QPushButton

from hexdesk.ui.forms.files import reporting
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import button

if TYPE_CHECKING:
    from hexdesk.campaign.stocking.draft import SiteDraft


def reroll_button(
    entry: Callable[[], "SiteDraft | None"], reroll: Callable[[int, str, int], object]
) -> QPushButton:
    """`reroll` is given the site's id, the part or none, and a seed."""
    made = button("Reroll", lambda: None, "dices", hint="Whatever you have edited is kept")
    menu = QMenu(made)

    def roll(site_id: int, part: str) -> None:
        with reporting(made.window(), "The site could not be rerolled."):
            reroll(site_id, part, secrets.randbits(32))

    def offer() -> None:
        from hexdesk.campaign.stocking.reroll import is_edited, parts_of

        menu.clear()
        if site := entry():
            menu.addAction("The whole site").triggered.connect(lambda: roll(site.id, ""))
            menu.addSeparator()
            for part, title in parts_of(site).items():
                edited = is_edited(site, part)
                action = menu.addAction(f"{title} (edited)" if edited else title)
                action.setEnabled(not edited)
                action.triggered.connect(lambda *_, part=part: roll(site.id, part))

    menu.aboutToShow.connect(offer)
    made.setMenu(menu)
    return made


def campaign_reroll_button(session: Session, site_id: Callable[[], int | None]) -> QPushButton:
    """For a site that is in the campaign. Show it only for one that was stocked."""

    def entry() -> "SiteDraft | None":
        from hexdesk.campaign.stocking.reroll import stocked_entry

        return stocked_entry(session.campaign, site_id() or 0)

    def reroll(key: int, part: str, seed: int) -> None:
        from hexdesk.campaign.stocking.reroll import reroll_in

        reroll_in(session.campaign, key, part, seed)

    return reroll_button(entry, reroll)
