"""Every kind of export, for the command line and the window alike.

Writers are imported when they are used: most need Qt, and a key or a campaign should not wait.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from hexdesk.base.files import atomic_write
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import handout
from hexdesk.export.job import Job, Options, Progress
from hexdesk.sight.frame import TabletopFrame
from hexdesk.storage.guard import make_way
from hexdesk.storage.schema import SUFFIX
from hexdesk.storage.writing import save_campaign

if TYPE_CHECKING:
    from hexdesk.export.framing import Framing
    from hexdesk.render.scene import Scene


@dataclass(frozen=True)
class Order:
    """What the GM asks for. This is the last place that knows both versions."""

    campaign: Campaign
    out: Path
    options: Options
    players: bool = False
    progress: Progress = lambda share: None
    frame: TabletopFrame | None = None  # for a players' tabletop, in place of the campaign's

    def job(self) -> Job:
        scene = with_options(scene_of(self.campaign, players=self.players), self.options)
        return Job(scene, self.out, self.options, self.progress)

    def framing(self, scene: "Scene") -> "Framing":
        from hexdesk.export.framing import framing

        return framing(scene, self.options, self.campaign.play.frame, self.frame)


@dataclass(frozen=True)
class Kind:
    """One kind of export. Callers use `write`, which guards the file that it replaces."""

    title: str
    purpose: str
    formats: dict[str, str]  # by suffix; the first is suggested
    writer: Callable[[Order], list[str]]
    options: tuple[str, ...] = ()  # the fields of `Options` that it heeds
    draws: bool = True  # and so needs a Qt application
    players_only: bool = False
    for_the_table: bool = False  # everyone will see it, so the form starts on the players' version

    def saves(self, *, players: bool) -> bool:
        """Whether it writes the whole campaign."""
        return self.writer is _campaign and not players

    def write(self, order: Order) -> list[str]:
        """Returns remarks for the GM."""
        make_way(order.out, order.campaign, saving=self.saves(players=order.players))
        return self.writer(order)


def suggested_name(key: str, suffix: str, campaign_name: str, *, players: bool) -> str:
    """The players' holds nothing of the campaign's name, which may be a spoiler."""
    kind = f" {key}" if key in ("tabletop", "poster", "gazetteer", "recap", "key") else ""
    if players:
        return f"Map{kind} (players){suffix}"
    return f"{campaign_name or 'Map'}{kind} (GM){suffix}"


def scene_of(campaign: Campaign, *, players: bool) -> "Scene":
    from hexdesk.render.players import pictured_view, players_scene
    from hexdesk.render.scene import Scene

    return players_scene(pictured_view(campaign)) if players else Scene(campaign.world)


def with_options(scene: "Scene", options: Options) -> "Scene":
    hidden = scene.hidden if options.grid else scene.hidden | {"grid"}
    return replace(scene, hidden=hidden, numbers=options.numbers)


def _picture(order: Order) -> list[str]:
    from hexdesk.export.picture import write_picture

    return write_picture(order.job())


def _tabletop(order: Order) -> list[str]:
    from hexdesk.export.tabletop import write_tabletop

    job = order.job()
    options, _, remarks = order.framing(job.scene)
    return [*write_tabletop(replace(job, options=options)), *remarks]


def _svg(order: Order) -> list[str]:
    from hexdesk.export.svg import write_svg

    return write_svg(order.job())


def _pdf(order: Order) -> list[str]:
    from hexdesk.export.pdf import write_pdf

    return write_pdf(order.job())


def _gazetteer(order: Order) -> list[str]:
    from hexdesk.export.gazetteer import write_gazetteer

    return write_gazetteer(order.job())


def _recap(order: Order) -> list[str]:
    from hexdesk.export.recap import recap_of, write_recap

    recap = recap_of(order.campaign, order.campaign.play.recap_words)
    write_recap(recap, order.out, order.options.paper, order.progress)
    return []


def key_bytes(order: Order) -> bytes:
    from hexdesk.formats.hexkey.writing import key_as_csv, key_as_markdown

    as_bytes = key_as_csv if order.out.suffix.lower() == ".csv" else key_as_markdown
    return as_bytes((handout(order.campaign) if order.players else order.campaign).world)


def _key(order: Order) -> list[str]:
    with atomic_write(order.out) as stream:
        stream.write(key_bytes(order))
    return []


def _tiled(order: Order) -> list[str]:
    from hexdesk.export.tiled import write_tiled

    return write_tiled(order.job(), order.campaign.sources)


def _campaign(order: Order) -> list[str]:
    campaign = order.campaign
    if order.players and campaign.world.settings.backdrop:
        from hexdesk.render.players import pictured_handout

        campaign = pictured_handout(campaign)
    elif order.players:
        campaign = handout(campaign)
    save_campaign(campaign, order.out)
    return []


_PNG, _JPEG, _PDF = {".png": "PNG"}, {".jpg": "JPEG", ".jpeg": "JPEG"}, {".pdf": "PDF"}
_MAP = ("area", "grid", "numbers")
_FURNISHED = (*_MAP, "title", "legend", "scale", "compass")

# Where kinds share a suffix, the first is the one that the suffix alone asks for.
KINDS = {
    "picture": Kind(
        "Picture",
        "A PNG or JPEG of any size, for screens and for sharing.",
        _PNG | _JPEG,
        _picture,
        (*_FURNISHED, "hex_size", "width"),
    ),
    "tabletop": Kind(
        "Virtual tabletop",
        "A picture that lines up with the grid of Foundry, Roll20 or Owlbear Rodeo.",
        _JPEG | _PNG,
        _tabletop,
        (*_MAP, "hex_size", "tabletop"),
        for_the_table=True,
    ),
    "svg": Kind(
        "SVG drawing",
        "Shapes and text that stay sharp, for a drawing or layout program.",
        {".svg": "SVG"},
        _svg,
        (*_FURNISHED, "hex_size", "width"),
    ),
    "page": Kind("PDF page", "The map on one sheet of paper.", _PDF, _pdf, (*_FURNISHED, "paper")),
    "poster": Kind(
        "PDF poster",
        "The map over several sheets that overlap, to trim and glue together.",
        _PDF,
        _pdf,
        (*_FURNISHED, "paper", "poster_hex_mm", "overlap_mm"),
    ),
    "gazetteer": Kind(
        "Gazetteer",
        "A book of the map, with its key and tables.",
        _PDF,
        _gazetteer,
        ("area", "title", "paper"),
    ),
    "recap": Kind(
        "Recap",
        "The evening as the players saw it, to send to them.",
        _PDF | {".html": "Web page", ".htm": "Web page", ".txt": "Plain text"},
        _recap,
        ("paper",),
        players_only=True,
    ),
    "key": Kind(
        "Hex key",
        "Terrain, sites and notes for a spreadsheet or a notes app. It can be imported again.",
        {".csv": "CSV", ".md": "Markdown"},
        _key,
        draws=False,
    ),
    "tiled": Kind(
        "Tiled map",
        "A map with its tile set, for the Tiled editor.",
        {".tmx": "TMX", ".tmj": "JSON"},
        _tiled,
        ("area", "hex_size"),
    ),
    "campaign": Kind(
        "hexdesk file",
        "The players' map as a file of its own, or a copy of the whole campaign.",
        {SUFFIX: "hexdesk"},
        _campaign,
        draws=False,
    ),
}
