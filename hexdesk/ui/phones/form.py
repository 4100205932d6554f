"""Starting, stopping and renewing the link for phones."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.phones.addresses import local_addresses
from hexdesk.render.graphics.images import fitted
from hexdesk.rules.words import counted, sentence
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.phones.offers import OfferPrompt
from hexdesk.ui.phones.relay import Relay
from hexdesk.ui.widgets.basics import button, column, form, label, panel, row
from hexdesk.ui.widgets.fields import Check, Choice, Number

ADVICE = (
    "If a phone cannot open the link, put it on the same Wi-Fi as this computer, and allow hexdesk "
    "in this computer's firewall. Guest networks often keep devices apart; a phone's hotspot "
    "does not."
)
_ABOUT = (
    "Players scan a code on the projector, and their phones show what it shows, with no app and no "
    "internet. Anybody on this network who has the code can see the players' map."
)
_CODE_PX = 220


class SharingForm(FormDialog):
    def __init__(self, parent: QWidget, relay: Relay, offers: OfferPrompt) -> None:
        super().__init__(parent, "Share with phones")
        self._relay, self._offers = relay, offers
        standard = QDialogButtonBox.StandardButton
        self.buttons.setStandardButtons(standard.Ok | standard.Close)
        self._start = self.buttons.button(standard.Ok)
        self._start.setText("Start sharing")
        self.address, self.port = Choice(), Number(0, 2**16 - 1, 0)
        self.port.setSpecialValueText("Any free one")
        self.port.setGroupSeparatorShown(False)
        fields = form(("Network", self.address), ("Port", self.port))
        self._off = panel(column(label(_ABOUT, wrap=True), fields, None, spacing=12))

        self._code, self._status = label(), label(role="title")
        self._code.setFixedSize(_CODE_PX, _CODE_PX)
        self._code.setAccessibleName("QR code of the link")
        self._link = label(role="muted")
        self._link.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._listening = Check("Players can point and offer notes", offers.listening)
        self._listening.edited.connect(self._listen)
        self._unmute = button("", self._unmute_all)
        renewal = "The old link stops working, and every phone has to scan again"
        beside = column(
            self._status,
            self._link,
            row(
                button("Show the code on the projector", relay.show_code, "monitor"),
                button("Copy link", lambda: QApplication.clipboard().setText(relay.link), "copy"),
                None,
            ),
            row(self._listening, self._unmute, None),
            label(ADVICE, "muted", wrap=True),
            None,
            row(
                button("Stop sharing", relay.stop),
                button("New link", relay.renew, hint=renewal),
                None,
            ),
            spacing=8,
        )
        self._on = panel(row(self._code, beside, spacing=16))
        relay.changed.connect(self._follow)
        relay.failed.connect(self._complain)
        self.setMinimumWidth(690)
        self._find_networks()
        self._follow()
        self.present(column(self._off, self._on))

    def _complain(self, cause: str) -> None:
        self.complaint.setText(sentence(cause))

    def _find_networks(self) -> bool:
        chosen = self.address.get() if self.address.count() else None
        try:
            found = local_addresses()
        except Refusal as refusal:
            self._complain(str(refusal))
            return False
        self.address.offer({address: f"{name} ({address})" for address, name in found.items()})
        self.address.put(chosen if chosen in found else next(iter(found)))
        self.complaint.clear()
        return True

    def accept(self) -> None:
        """The form stays open, to show the code."""
        # The GM may have joined a network since it was opened.
        if not self._relay.on and self._find_networks():
            self._relay.start(self.address.get(), int(self.port.get()))

    def _listen(self) -> None:
        self._offers.listening = self._listening.get()

    def _unmute_all(self) -> None:
        self._offers.muted.clear()
        self._follow()

    def _follow(self) -> None:
        relay, muted = self._relay, len(self._offers.muted)
        self._off.setVisible(not relay.on)
        self._start.setVisible(not relay.on)
        self._on.setVisible(relay.on)
        self._status.setText(relay.status)
        self._link.setText(relay.link)
        self._unmute.setText(f"Unmute {counted(muted, 'phone')}")
        self._unmute.setVisible(bool(muted))
        code, ratio = QPixmap(), self.devicePixelRatioF()
        if relay.link:
            code = QPixmap.fromImage(fitted(relay.code, round(_CODE_PX * ratio)))
            code.setDevicePixelRatio(ratio)
        self._code.setPixmap(code)
