"""Stocking a map or a selection, with a preview of the key that OK will add."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QWidget

from hexdesk.base.markdown.parser import WikiLink
from hexdesk.base.markdown.rich_text import notes_html
from hexdesk.base.markdown.targets import comparable
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.stocking.draft import KeyDraft, SiteDraft
from hexdesk.campaign.stocking.reroll import reroll
from hexdesk.campaign.stocking.stock import KeyTone, StockOptions, stock, summary
from hexdesk.grid.hexes import Ints
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.ui import theme
from hexdesk.ui.forms.long_work import changing
from hexdesk.ui.map_setup.preview import Job, SeededDialog, drawable_copy
from hexdesk.ui.rich_text.prose import Prose, paragraph, text
from hexdesk.ui.stocking.rerolling import reroll_button
from hexdesk.ui.stocking.tables import StockTablesDialog
from hexdesk.ui.widgets.basics import button, column, form, panel, row
from hexdesk.ui.widgets.fields import Check, Choice
from hexdesk.world.catalogue import kind_of
from hexdesk.world.changes import Transaction
from hexdesk.world.generator.pipeline import Checkpoint
from hexdesk.world.world import World

_TONES = {
    KeyTone.MIXED: "Mixed",
    KeyTone.GROUNDED: "Grounded: schemes and feuds",
    KeyTone.GRIM: "Grim: horror and hard choices",
    KeyTone.FABULOUS: "Fabulous: folk tales and wonders",
}


class StockDialog(SeededDialog[KeyDraft]):
    """`cells` are flat indices of the campaign's map, or None for all of it."""

    told = Signal(str)

    def __init__(self, parent: QWidget, campaign: Campaign, cells: Ints | None) -> None:
        super().__init__(parent, "Stock the map" if cells is None else "Stock the selection")
        self._campaign, self._cells = campaign, cells
        self.draft: KeyDraft | None = None
        self._trial: World | None = None
        self._listed: list[int] = []  # the ids of the sites in the list
        self.density = self._slider(StockOptions.model_fields["density"])
        self.tone, self.regions = Choice(_TONES), Check("Add regions, if there are none")
        self.regions.put(True)
        for field in (self.tone, self.regions):
            field.edited.connect(self._changed)
        self.tables = button("Tables…", self._edit_tables, "table", hint="The words that it uses")
        self.list, self.page = QListWidget(), Prose("The chosen site")
        self.list.setAccessibleName("New sites")
        self.list.setUniformItemSizes(True)
        self.list.currentRowChanged.connect(self._show_site)
        self.reroll = reroll_button(self._entry, self._reroll)
        self.preview.overlay = self._ring
        controls = form(("Seed", self._seed_row()), ("Density", self.density), ("Tone", self.tone))
        controls.addRow(row(self.regions, None, self.tables))
        beside = panel(column(self.page, row(None, self.reroll)))
        beside.setFixedWidth(380)
        note = "Adds to the map. Nothing that you made is changed."
        self._present(controls, note, self.list, beside)
        campaign.worlds[campaign.wiki.site_page(campaign.map_id, 0).map]  # read on this thread

    def options(self) -> StockOptions:
        return StockOptions(
            seed=self.seed.get(),
            density=max(self.density.value(), 1) / self.density.maximum(),
            tone=self.tone.get(),
            regions=self.regions.get(),
        )

    def _changed(self) -> None:
        self.draft = None
        self.reroll.setEnabled(False)
        super()._changed()

    def _job(self) -> Job[KeyDraft]:
        # The dialog is modal, so the campaign holds still while the worker reads it.
        campaign, options = self._campaign, self.options()

        def job(checkpoint: Checkpoint) -> tuple[World, KeyDraft]:
            draft = stock(campaign, campaign.map_id, options, self._cells, checkpoint)
            trial = drawable_copy(campaign.world)
            Transaction().apply_all(draft.edits(trial, None))
            return trial, draft

        return job

    def _show(self, world: World) -> None:
        assert self._making
        self._trial, self.draft = world, self._making.result()[1]
        grid, sites = world.grid, world.sites
        new = sites.keys() - self._campaign.world.sites.keys()
        self._listed = sorted(new, key=lambda key: grid.cell(sites[key].hex)[::-1])
        self.caption.setText(summary(self.draft))
        self.list.clear()
        self.list.addItems([self._title(key) for key in self._listed])
        self.list.setCurrentRow(0)
        self.reroll.setEnabled(True)
        self._draw()

    def _draw(self) -> None:
        if world := self._trial:
            grid, cells = world.grid, self._cells
            area = None if cells is None else grid.area_of(*grid.hexes(cells)).grown(2)
            self.preview.present(world, grid.box(area))

    def _title(self, key: int) -> str:
        assert self.draft
        entry = self.draft.sites[key]
        return f"{self.draft.world.grid.number(entry.site.hex)}  {entry.name}"

    def _entry(self) -> SiteDraft | None:
        at = self.list.currentRow()
        return self.draft.sites[self._listed[at]] if self.draft and at >= 0 else None

    def _ring(self, overlay: Overlay) -> None:
        if entry := self._entry():
            overlay.outline([entry.site.hex], theme.current().accent, 3)

    def _show_site(self) -> None:
        if entry := self._entry():
            site = entry.finished()
            aloud = "\n".join(f"> {line}" for line in site.player_text.split("\n"))
            hook = site.hook and f"**Hook.** {site.hook}"
            about = f"{kind_of(site).title}, {site.visibility}".removesuffix(", ordinary")
            self._write(site.name, about, "\n\n".join((aloud, site.notes, hook)))
        self.preview.update()

    def _write(self, name: str, about: str, notes: str) -> None:
        colours = theme.current()
        self.page.begin()
        head = paragraph(text(name, bold=True), text(f" · {about}", colours.muted))
        self.page.finish(head + notes_html(notes, self._link, border=colours.border))

    def _link(self, link: WikiLink) -> str:
        follow = partial(self._follow, comparable(link.target))
        return self.page.link(link.words, follow, text(link.words, theme.current().accent))

    def _follow(self, name: str) -> None:
        """To a new site, person or faction."""
        if draft := self.draft:
            for at, key in enumerate(self._listed):
                if comparable(draft.sites[key].name) == name:
                    self.list.setCurrentRow(at)
                    self._show_site()
            for article in draft.articles.values():
                if comparable(article.name) == name:
                    self._write(article.name, article.kind.capitalize(), article.notes)

    def _reroll(self, key: int, part: str, seed: int) -> None:
        assert self.draft and self._trial
        reroll(self.draft, key, part, seed)
        self._trial.sites.put(key, self.draft.sites[key].finished()).apply()
        self.list.currentItem().setText(self._title(key))
        self._show_site()
        self._draw()

    def _edit_tables(self) -> None:
        self._abandon()
        StockTablesDialog(self, self._campaign).finished.connect(self._changed)

    def _take(self, result: KeyDraft) -> None:
        added = summary(result)  # while the map is still without them
        with changing(self, "Stocking the map…"):
            self._campaign.edit("stock", result.edits(self._campaign.world, self._campaign))
        self.told.emit(f"Added {added}. Click a site to read it, or open the Key.")
