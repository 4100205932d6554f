"""A message above the map that blocks nothing."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from hexdesk.ui.widgets.basics import button, clear, column, icon_button, label, row
from hexdesk.ui.widgets.fields import Paragraph

Offer = tuple[str, Callable[[], object]]


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.message = label(wrap=True)
        self.details = Paragraph("Details", lines=5)
        self.details.setReadOnly(True)
        self._more = button("Details", lambda: self.details.setVisible(self.details.isHidden()))
        self._offers, self._passing = row(), False
        top = row(self.message, self._offers, self._more, icon_button("x", "Dismiss", self.hide))
        top.setStretch(0, 1)
        self.setLayout(column(top, self.details))
        self.layout().setContentsMargins(12, 4, 6, 4)
        self.hide()

    def tell(self, message: str, details: Sequence[str] = (), *offers: Offer) -> None:
        """Each offer is a button's caption, and what it does."""
        self._passing = False
        clear(self._offers)
        for caption, run in offers:
            self._offers.addWidget(button(caption, run))
        self.message.setText(message)
        self.details.put("\n".join(details))
        self.details.hide()
        self._more.setVisible(bool(details))
        self.show()

    def mention(self, message: str) -> None:
        """About the work at hand, so it lasts only until `move_on`."""
        self.tell(message)
        self._passing = True

    def move_on(self) -> None:
        if self._passing:
            self.hide()
