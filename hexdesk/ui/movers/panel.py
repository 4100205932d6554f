"""The Mover tool's panel: which to place, the chosen one's orders, and looking ahead."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSlider

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_DAYS_AHEAD
from hexdesk.campaign.movers import forget_last_seen, movers_of, present
from hexdesk.campaign.pages.page import PageId, PageStore
from hexdesk.rules.movers.places import places_on
from hexdesk.rules.movers.plans import plans_in_words
from hexdesk.rules.movers.sighting import mover_step
from hexdesk.rules.words import sentence
from hexdesk.ui.map.view import MapView
from hexdesk.ui.movers.marks import MoverMarks
from hexdesk.ui.tools.palettes import site_kind_icon
from hexdesk.ui.widgets.basics import (
    button,
    column,
    heading,
    icon_button,
    label,
    panel,
    restyle,
    row,
)
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.maps import outermost

_SLIDER_DAYS = 30
_FLOATING_PX, _MARGIN_PX = 216, 10
_DRAWING = "Click where it goes next. Ending where it began makes a patrol."


class MoverPanel(QFrame):
    def __init__(self, marks: MoverMarks) -> None:
        super().__init__()
        self._marks, self._session = marks, marks.session
        self.kind, self.which = Choice(), Choice()
        kinds = {key: kind.title for key, kind in site_kinds().items() if kind.travels}
        self.kind.offer(kinds, {key: site_kind_icon(key) for key in kinds})
        self.kind.put("dragon")
        self.kind.setAccessibleName("Kind of new mover")
        self.which.setAccessibleName("Chosen mover")
        self.status, self.date = label(wrap=True), label(role="muted", wrap=True)
        self.days = Number(0, MAX_DAYS_AHEAD)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, _SLIDER_DAYS)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.days.setFixedWidth(62)
        for field in (self.days, self.slider):
            field.setAccessibleName("Days ahead")
        self._route, self._halt = button("", self._draw_route), button("", self._flip_halt)
        self._show = button("", self._flip_mark, hint="Put it on the players' map, or take it off")
        orders = QGridLayout()
        orders.setContentsMargins(0, 0, 0, 0)
        orders.setSpacing(4)
        edit = button("Edit…", self.edit, hint="Its name, speed, notes, and what it does")
        self._card = button("Card", self._show_card, hint="Show the players what they know of it")
        for at, each in enumerate((edit, self._route, self._halt, self._show, self._card)):
            orders.addWidget(each, *divmod(at, 2))
        self._delete = icon_button("trash-2", "Delete this mover", self.delete)
        self._orders = panel(orders)
        self._existing = panel(
            column(
                heading("On this map"),
                row(self.which, self._delete, spacing=2),
                self.status,
                self._orders,
                heading("Days ahead"),
                row(self.slider, self.days),
                self.date,
            )
        )
        self.setLayout(column(heading("New mover"), self.kind, self._existing))
        self.which.edited.connect(self._go_to)
        self.slider.valueChanged.connect(marks.look_ahead)
        self.days.edited.connect(lambda: marks.look_ahead(self.days.get()))
        session = self._session
        for signal in (marks.changed, session.settled, session.map_shown, session.party_chosen):
            signal.connect(self._refresh)

    def float_over(self, view: MapView) -> None:
        self.setParent(view)
        self.setProperty("role", "floating")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setContentsMargins(8, 8, 8, 8)
        self.setFixedWidth(_FLOATING_PX)
        view.resized.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        marks, campaign = self._marks, self._session.campaign
        keys = movers_of(campaign, [outermost(campaign.maps, campaign.map_id)])
        titles = sorted((campaign.movers[key].title, key) for key in keys)
        self.which.offer({None: "Choose a mover"} | {key: title for title, key in titles})
        self.which.put(key := marks.chosen)
        self._existing.setVisible(bool(keys))
        for part in (self.status, self._orders, self._delete):
            part.setVisible(key is not None)
        if key:
            self.status.setText(
                _DRAWING if marks.drawing else plans_in_words(campaign, key, marks.moment)
            )
            restyle(self.status, "role", "")
            self._route.setText("Done" if marks.drawing else "New route")
            halted = campaign.tracks[key].course_at(present(campaign)).leg.halted
            self._halt.setText("Set out" if halted else "Halt")
            self._show.setText("Unmark" if self._marked(key) else "Show")
            self._show.setEnabled(self._marked(key) or campaign.now is not None)
            self._card.setVisible(self._marked(key))
        self.days.put(marks.days_ahead)
        with QSignalBlocker(self.slider):
            self.slider.setValue(marks.days_ahead)
        date = campaign.dates.words(campaign.play.today.day + marks.days_ahead)
        self.date.setText(
            f"{date}. Looking changes nothing." if marks.days_ahead else f"Now: {date}"
        )
        self._fit()

    def _fit(self) -> None:
        if self.parent() is (view := self._marks.view) and (layout := self.layout()):
            layout.activate()
            height = max(self.heightForWidth(_FLOATING_PX), self.minimumSizeHint().height())
            self.setGeometry(
                view.width() - _FLOATING_PX - _MARGIN_PX, _MARGIN_PX, _FLOATING_PX, height
            )

    def _marked(self, key: int) -> bool:
        campaign = self._session.campaign
        return key in campaign.play.knowledge.of(campaign.movers[key].map).movers

    def complain(self, refusal: Refusal) -> None:
        self.status.setText(sentence(str(refusal)))
        restyle(self.status, "role", "warning")
        self.status.show()
        self._fit()

    def _go_to(self) -> None:
        self._marks.choose(key := self.which.get())
        campaign = self._session.campaign
        if place := places_on(campaign, campaign.map_id, self._marks.moment).get(key):
            self._marks.view.bring_into_view(place)

    def edit(self) -> None:
        self._marks.end_route()
        if key := self._marks.chosen:
            self._marks.edit(key)

    def _draw_route(self) -> None:
        if self._marks.drawing:
            self._marks.end_route()
        else:
            self._marks.draw_route(afresh=True)

    def _flip_halt(self) -> None:
        campaign, key, mover = self._session.campaign, self._marks.chosen, self._marks.mover
        if key and mover:
            halted = not campaign.tracks[key].course_at(moment := present(campaign)).leg.halted
            edit = campaign.movers.put(key, mover.going_on(moment, halted=halted))
            campaign.edit("halt mover" if halted else "start mover", [edit])

    def _show_card(self) -> None:
        self._session.card_wanted.emit(PageId(PageStore.MOVER, self._marks.chosen))

    def _flip_mark(self) -> None:
        campaign = self._session.campaign
        if (key := self._marks.chosen) and self._marked(key):
            campaign.edit("unmark mover", forget_last_seen(campaign, [key]))
        elif key:
            try:
                campaign.step(mover_step("show", key))
            except Refusal as refusal:
                self.complain(refusal)

    def delete(self) -> None:
        if key := self._marks.chosen:
            self._session.campaign.edit("delete mover", [self._session.campaign.movers.remove(key)])
