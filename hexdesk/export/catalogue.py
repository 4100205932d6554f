"""Every kind of export, for the command line and the window alike.

Writers are imported when they are used: most need Qt, and a key or a campaign should not wait.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from hexdesk.base.checkpoints import on_another_thread
from hexdesk.base.errors import Refusal
from hexdesk.base.files import atomic_write
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import handout, shown_knowledge
from hexdesk.campaign.movers import movers_as_sites
from hexdesk.campaign.pages.known_names import KnownNames
from hexdesk.export.job import BEST_VIEW, Job, Options, Progress, Version
from hexdesk.sight.frame import TabletopFrame
from hexdesk.sight.knowledge import Knowledge
from hexdesk.sight.public import public_knowledge
from hexdesk.storage.format.schema import SUFFIX
from hexdesk.storage.guard import make_way
from hexdesk.storage.writing import save_campaign
from hexdesk.world.changes import Transaction

if TYPE_CHECKING:
    from hexdesk.export.raster.tabletop_frame import FittedFrame
    from hexdesk.render.scene import Scene


@dataclass(frozen=True)
class Request:
    """An export that the GM asks for. It holds the whole campaign; `job` gives only one version."""

    campaign: Campaign
    out: Path
    options: Options
    version: Version = Version.GM
    progress: Progress = lambda share: None
    frame: TabletopFrame | None = None  # for a players' tabletop, in place of the campaign's

    def job(self) -> Job:
        scene = with_options(scene_of(self.campaign, self.version), self.options)
        return Job(scene, self.out, self.placed_options, self.progress)

    @property
    def places_field(self) -> str:
        """The field of the map's settings that holds this version's places for ornaments."""
        return "players_ornaments" if self.version is Version.PLAYERS else "ornaments"

    @property
    def placed_options(self) -> Options:
        kept = getattr(self.campaign.world.settings, self.places_field)
        return self.options.but(places=self.options.places or kept)

    @property
    def gm_campaign(self) -> Campaign | None:
        """For a writer that needs more than the map. No other version has one."""
        return self.campaign if self.version is Version.GM else None

    def framing(self, scene: "Scene") -> "FittedFrame":
        from hexdesk.export.raster.tabletop_frame import framing

        return framing(
            scene,
            self.options,
            self.campaign.audience_play.frames.get(self.campaign.map_id),
            self.frame,
        )


@dataclass(frozen=True)
class ExportKind:
    """One kind of export. Callers use `write`, which guards the file that it replaces."""

    title: str
    purpose: str
    formats: dict[str, str]  # by suffix; the first is suggested
    writer: Callable[[Request], list[str]]
    options: tuple[str, ...] = ()  # the fields of `Options` that it uses
    draws: bool = True  # and so needs a Qt application
    versions: tuple[Version, ...] = tuple(Version)
    for_the_table: bool = False  # everyone will see it, so the form starts on the players' version

    def saves(self, version: Version) -> bool:
        """Whether it writes the whole campaign."""
        return self.writer is _campaign and version is Version.GM

    def write(self, request: Request) -> list[str]:
        """Returns remarks for the GM."""
        make_way(request.out, request.campaign, saving=self.saves(request.version))
        return self.writer(request)


def suggested_name(key: str, suffix: str, campaign_name: str, version: Version) -> str:
    """Only the GM's holds the campaign's name, which may be a spoiler."""
    kind = f" {key}" if key in ("tabletop", "poster", "gazetteer", "recap", "key", "view") else ""
    name = campaign_name if version is Version.GM else ""
    return f"{name or 'Map'}{kind} ({version}){suffix}"


def scene_of(campaign: Campaign, version: Version) -> "Scene":
    from hexdesk.render.players import (
        players_cutouts,
        players_scene,
        view_of_plan,
        view_with_backdrop,
    )
    from hexdesk.render.scene import Scene

    if version is Version.GM:
        return Scene(campaign.world, movers=tuple(movers_as_sites(campaign)))
    if version is Version.PLAYERS:
        return players_scene(view_with_backdrop(campaign))
    knowledge = _knowledge(campaign, version)
    if campaign.world.settings.plan:
        return players_scene(view_of_plan(campaign.world, knowledge))
    cutouts = players_cutouts(campaign, knowledge=knowledge)
    return Scene(handout(campaign, knowledge).world, public=True, cutouts=cutouts)


def _knowledge(campaign: Campaign, version: Version) -> Knowledge:
    if version is Version.PUBLIC:
        public, map_id = public_knowledge(campaign.world), campaign.map_id
        Transaction().apply_all(KnownNames(campaign.wiki, {map_id: public}).fill_in(map_id, public))
        return public
    return shown_knowledge(campaign)


def with_options(scene: "Scene", options: Options) -> "Scene":
    hidden = scene.hidden if options.grid else scene.hidden | {"grid"}
    # Within a frame, the map lies on the same paper as its title and legend.
    desk = scene.style.paper if options.is_furnished else scene.desk
    return replace(scene, hidden=hidden, numbers=options.numbers, desk=desk)


def _picture(request: Request) -> list[str]:
    from hexdesk.export.raster.picture import write_picture

    return write_picture(request.job())


def _tabletop(request: Request) -> list[str]:
    from hexdesk.export.raster.tabletop import write_tabletop

    job = request.job()
    options, _, remarks = request.framing(job.scene)
    return [*write_tabletop(replace(job, options=options)), *remarks]


def _svg(request: Request) -> list[str]:
    from hexdesk.export.svg import write_svg

    return write_svg(request.job())


def _pdf(request: Request) -> list[str]:
    from hexdesk.export.printouts.pdf import write_pdf

    return write_pdf(request.job())


def _gazetteer(request: Request) -> list[str]:
    from hexdesk.export.gazetteer import write_gazetteer

    return write_gazetteer(request.job(), request.gm_campaign)


def _recap(request: Request) -> list[str]:
    from hexdesk.export.recap import recap_of, with_landscape, write_recap

    recap = recap_of(request.campaign, request.campaign.audience_play.recap_words)
    if direction := request.options.view:
        recap = with_landscape(recap, request.campaign, direction)
    write_recap(recap, request.out, request.options.paper, request.progress)
    return _view_warnings(request.campaign) if direction else []


def _view(request: Request) -> list[str]:
    from hexdesk.campaign.vista import vista_of
    from hexdesk.export.landscape import landscape_picture
    from hexdesk.render.graphics.images import encoded

    vista, options = vista_of(request.campaign), request.options
    image = landscape_picture(vista, options.view or BEST_VIEW, options.width, request.progress)
    data = encoded(image, photo=request.out.suffix.lower() != ".png")
    with atomic_write(request.out) as stream:
        stream.write(data)
    return _view_warnings(request.campaign)


def _view_warnings(campaign: Campaign) -> list[str]:
    from hexdesk.campaign.vista import contradiction

    return list(filter(None, [contradiction(campaign)]))


def _browser(request: Request) -> list[str]:
    from hexdesk.export.browser.file import write_page
    from hexdesk.export.browser.gather import players_showing, public_showing

    campaign = request.campaign
    if request.version is Version.PLAYERS:
        showing = players_showing(campaign, campaign.map_id)
    else:  # it is made to be sent, so there is no GM's version
        showing = public_showing(scene_of(campaign, Version.PUBLIC))
    return write_page(showing, request.out, request.progress)


def key_bytes(request: Request) -> bytes:
    from hexdesk.formats.hexkey.pins import pins_as_csv, pins_as_markdown
    from hexdesk.formats.hexkey.writing import key_as_csv, key_as_markdown

    campaign, as_csv = request.campaign, request.out.suffix.lower() == ".csv"
    as_bytes = key_as_csv if as_csv else key_as_markdown
    if campaign.world.settings.plan:
        as_bytes = pins_as_csv if as_csv else pins_as_markdown
    if request.version is not Version.GM:
        campaign = handout(campaign, _knowledge(campaign, request.version))
    return as_bytes(campaign.world)


def _key(request: Request) -> list[str]:
    data = on_another_thread(lambda: key_bytes(request))
    with atomic_write(request.out) as stream:
        stream.write(data)
    return []


def _tiled(request: Request) -> list[str]:
    from hexdesk.export.tiled import write_tiled

    if request.campaign.world.settings.plan:
        raise Refusal("a plan has no tiles; export it as a picture")
    return write_tiled(request.job(), request.campaign.sources)


def _campaign(request: Request) -> list[str]:
    campaign = request.campaign
    if request.version is not Version.GM and campaign.world.settings.backdrop:
        from hexdesk.render.players import handout_with_backdrop

        campaign = handout_with_backdrop(campaign, _knowledge(campaign, request.version))
    elif request.version is not Version.GM:
        campaign = handout(campaign, _knowledge(campaign, request.version))
    save_campaign(campaign, request.out)
    return []


_PNG, _JPEG, _PDF = {".png": "PNG"}, {".jpg": "JPEG", ".jpeg": "JPEG"}, {".pdf": "PDF"}
_MAP = ("area", "grid", "numbers")
_FURNISHED = (*_MAP, "title", "legend", "scale", "compass", "places")

# Where kinds share a suffix, the first is the one that the suffix alone asks for.
KINDS = {
    "picture": ExportKind(
        "Picture",
        "A PNG or JPEG of any size, for screens and for sharing.",
        _PNG | _JPEG,
        _picture,
        (*_FURNISHED, "hex_size", "width"),
    ),
    "tabletop": ExportKind(
        "Virtual tabletop",
        "A picture that lines up with the grid of Foundry, Roll20 or Owlbear Rodeo.",
        _JPEG | _PNG,
        _tabletop,
        (*_MAP, "hex_size", "tabletop"),
        for_the_table=True,
    ),
    "svg": ExportKind(
        "SVG drawing",
        "Shapes and text that stay sharp, for a drawing or layout program.",
        {".svg": "SVG"},
        _svg,
        (*_FURNISHED, "hex_size", "width"),
    ),
    "page": ExportKind(
        "PDF page", "The map on one sheet of paper.", _PDF, _pdf, (*_FURNISHED, "paper")
    ),
    "poster": ExportKind(
        "PDF poster",
        "The map over several sheets that overlap, to trim and glue together.",
        _PDF,
        _pdf,
        (*_FURNISHED, "paper", "poster_hex_mm", "overlap_mm"),
    ),
    "gazetteer": ExportKind(
        "Gazetteer",
        "A book of the map, with its key, pages and tables.",
        _PDF,
        _gazetteer,
        ("area", "title", "paper", "sections", "key_order"),
    ),
    "browser": ExportKind(
        "Map for phones",
        "One web page to send: a map to pan and zoom, with sites to tap and the story so far. "
        "It works offline.",
        {".html": "Web page", ".htm": "Web page"},
        _browser,
        versions=(Version.PLAYERS, Version.PUBLIC),
    ),
    "recap": ExportKind(
        "Recap",
        "The evening as the players saw it, to send to them.",
        _PDF | {".html": "Web page", ".htm": "Web page", ".txt": "Plain text"},
        _recap,
        ("paper", "view"),
        versions=(Version.PLAYERS,),
    ),
    "view": ExportKind(
        "View from here",
        "The landscape that the party sees from its hex.",
        _PNG | _JPEG,
        _view,
        ("view", "width"),
        versions=(Version.PLAYERS,),
    ),
    "key": ExportKind(
        "Hex key",
        "Terrain, sites and notes for a spreadsheet or a notes app. It can be imported again.",
        {".csv": "CSV", ".md": "Markdown"},
        _key,
        draws=False,
    ),
    "tiled": ExportKind(
        "Tiled map",
        "A map with its tile set, for the Tiled editor.",
        {".tmx": "TMX", ".tmj": "JSON"},
        _tiled,
        ("area", "hex_size"),
    ),
    "campaign": ExportKind(
        "hexdesk file",
        "The players' or the public map as a file of its own, or a copy of the whole campaign.",
        {SUFFIX: "hexdesk"},
        _campaign,
        draws=False,
    ),
}
