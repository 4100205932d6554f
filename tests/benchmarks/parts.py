"""Every row of the benchmark, with its target."""

from dataclasses import replace
from functools import partial
from itertools import product

from hexdesk.rules.engine import game_ids
from tests.benchmarks import (
    calendars,
    commands,
    documents,
    dungeons,
    games,
    gestures,
    landscapes,
    lists,
    living,
    many_maps,
    movers,
    pages,
    parties,
    phones,
    stalls,
    stocking,
    tools,
    vaults,
)
from tests.benchmarks.commands import shell
from tests.benchmarks.desk import crowded_desk, desk, veteran_desk
from tests.benchmarks.plan import (
    SOURCES,
    STYLES,
    Case,
    Ratio,
    Row,
    Table,
    as_it_is,
    at_4k,
    generated,
)
from tests.benchmarks.programs import hexdesk, tiled, veteran_hexdesk


def _at(size, target):
    return lambda case: target if case.size == size else None


def _for_tiled(case):
    """Tiled has no styles, and the map that came from Tiled is the generated one."""
    return Case(case.size, case.source.replace("tiled", "generated"), density=case.density)


def _beside_tiled(ours, stage, measure=None, ratio=None):
    """A row of ours, Tiled's by the same measure unless it has its own, and their ratio."""
    theirs = replace(
        ours,
        title=f"{ours.title}: Tiled",
        stage=stage,
        measure=measure or ours.measure,
        target=None,
        case=lambda case: ours.case(case) and _for_tiled(ours.case(case)),
    )
    return [ours, theirs, Ratio(f"{ours.title}: ratio to Tiled", ours, theirs, ratio)]


def _half_on_larger_maps(case):
    return 0.5 if case.hexes >= 300 * 300 else None


def _gestures(half_of_tiled, case=as_it_is):
    """Full detail after a zoom has one target on every map and screen: from Tiled's at 4K."""

    def rows(title, key, ratio=half_of_tiled, detail=None):
        row = partial(Row, stage=hexdesk, measure=gestures.tour, case=case)
        return [
            *_beside_tiled(row(f"{title}, p95", key=key, target=16), tiled, ratio=ratio),
            *_beside_tiled(row(f"{title}, median", key=f"median {key}"), tiled)[:2],
            row(f"{title} until full detail, median", key=f"median whole {key}"),
            row(f"{title} until full detail, p95", key=f"whole {key}", target=detail),
        ]

    def zooms(title, key):
        ours, theirs, *others, detail = rows(title, key)
        step = replace(theirs, key="zoom", case=lambda _: at_4k(Case("60x60")))
        title = f"{detail.title}: ratio to Tiled's step on 60 x 60 at 4K"
        return [ours, theirs, *others, detail, Ratio(title, detail, step, 4)]

    return [
        *rows("Pan", "pan"),
        *zooms("Zoom step", "zoom"),
        *zooms("Two zoom steps at once", "leap"),
        *rows("Brush dab", "dab", None, 16),
    ]


def _png(title, key, ratio):
    def case(case):
        return case if case.size == "300x300" else None

    ours = Row(title, shell, commands.large_png, key, case=case)
    return _beside_tiled(ours, shell, commands.tiled_png, ratio)


_MEMORY = _at("1000x1000", 250)
_INPUT = [
    *_beside_tiled(Row("Launch to a drawn map", hexdesk, gestures.launch, "time", 600), tiled),
    *_gestures(_half_on_larger_maps),
    Row("Travel step, p95", hexdesk, gestures.travel, None, 33),
    Row("Travel step after 1,000 days, p95", veteran_hexdesk, gestures.travel, None, 33, generated),
    *_beside_tiled(Row("Memory once open, MB", hexdesk, gestures.launch, "memory", _MEMORY), tiled),
    *_beside_tiled(Row("Memory after use, MB", hexdesk, gestures.tour, "memory", _MEMORY), tiled),
]

_DENSE = [
    *_gestures(0.5, at_4k),
    Row("Travel step, p95", hexdesk, gestures.travel, None, 33, at_4k),
    *_beside_tiled(
        Row("Memory after use, MB", hexdesk, gestures.tour, "memory", None, at_4k), tiled
    )[:2],
]

_WHOLE = [
    Row("`generate`", shell, commands.generating, "time", 3000, generated),
    *_beside_tiled(
        Row("Whole map, nothing cached", desk, documents.whole_map, None, _at("1000x1000", 25)),
        shell,
        commands.tiled_frame,
    ),
    Row("Fill the whole map", desk, documents.fill, "fill", 100),
    Row("Undo that fill", desk, documents.fill, "undo", 100),
    Row("Open", desk, documents.opening, None, 300),
    Row("Save", desk, documents.saving, None, 300),
    Row("Longest wait for an autosave", desk, documents.autosave, None, 16),
    *_png("PNG at 32 px a hex", "time", 0.5),
    *_png("PNG at 32 px a hex, peak MB", "memory", 1),
]

_TOOLS = [
    *(Row(f"{title} tool", desk, partial(tools.tool, title)) for title in tools.TOOLS),
    Row("Select all", desk, tools.clipboard, "select"),
    Row("Copy the whole map", desk, tools.clipboard, "copy"),
    Row("Paste the whole map", desk, tools.clipboard, "paste"),
    Row("Undo that paste", desk, tools.clipboard, "undo"),
    Row("Search, longest wait at a key", desk, lists.search),
    *(Row(f"Route of {far} hexes", desk, partial(tools.route, far)) for far in (10, 100)),
    Row("Sight out to 100 hexes", desk, tools.sight, None, 30),
    Row("`info`", shell, commands.describing, "time"),
    Row("`play` 100 days", shell, commands.playing, "time"),
]


def _open_and_save(suffix, stage, targets=(None, None, None)):
    titles = ("Open", "Save", "Longest wait for an autosave")
    measures = (documents.opening, documents.saving, documents.autosave)
    return [
        Row(f"{title} {suffix}", stage, measure, None, target)
        for title, measure, target in zip(titles, measures, targets, strict=True)
    ]


_LONG = [
    Row("Site list of 50,000: open", crowded_desk, lists.site_list, "open"),
    Row("Site list of 50,000: sort", crowded_desk, lists.site_list, "sort"),
    Row("Site list of 50,000: scroll, p95", crowded_desk, lists.site_list, "scroll"),
    Row("Rename one of 50,000 sites, longest wait", crowded_desk, lists.site_list, "edit"),
    Row("Search 50,000 sites, longest wait", crowded_desk, lists.search),
    *_open_and_save("with 50,000 sites", crowded_desk, (None, None, 16)),
    Row("Journal of 1,000 days: open", veteran_desk, lists.journal, "open"),
    Row("Journal of 1,000 days: scroll, p95", veteran_desk, lists.journal, "scroll"),
    Row("Journal of 1,000 days: turn a page", veteran_desk, lists.journal, "page"),
    Row("Journal of 1,000 days: search", veteran_desk, lists.journal, "search"),
    *_open_and_save("after 1,000 days", veteran_desk, (300, 300, 16)),
]

_GAMES = [
    *(Row(f"One-hex move, p95: `{name}`", desk, games.moving, name, 33) for name in game_ids()),
    Row("Try a week, 20 times over", desk, games.moving, "trial", 1000),
    Row("Editor of games: open", desk, games.editing, "open", 100),
    Row("Editor of games: another chapter", desk, games.editing, "turn", 100),
    Row("Editor of games: a letter typed", desk, games.editing, "type", 33),
]

_PHONES = [
    Row(title, desk, phones.stepping, key, target)
    for title, key, target in (
        ("Travel step before sharing, p95", "alone", 33),
        ("Travel step with 20 phones, p95", "step", 33),
        ("Longest wait after a step before sharing, p95", "after alone", 100),
        ("Longest wait after a step with 20 phones, p95", "after", 100),
        ("20 phones have the marker and the strip, p95", "marker", 250),
        ("20 phones have every tile in view, p95", "tiles", 250),
        ("Processor time that serving a step takes, p95", "served", None),
    )
]

_TIME = [
    Row(title, desk, calendars.time_passing, key, target)
    for title, key, target in (
        ("Stay of a year, lodged", "lodged", 1000),
        ("Stay of a year, in the open", "camped", 1000),
        ("Stay of a day", "step", 33),
        ("Month view: open", "open", 100),
        ("Month view: next month", "turn", 100),
        ("Calendar's editor: open", "editor", 100),
    )
]

_LIVING = [
    Row(f"Players' map at 4K, on a stormy night: {title}", desk, living.stormy_night, key, target)
    for key, title, target in (
        ("step", "a step's first frame", 33),
        ("glide", "a frame of the glide", None),
        ("rain", "a frame of rain", 16),
        ("card", "show a card", 100),
    )
]

_VAULTS = [
    Row(f"Vault with 2,000 more pages: {title}", desk, vaults.both_ways, key)
    for key, title in (
        ("write", "write"),
        ("again", "write one change"),
        ("read", "read one change"),
    )
]

_STOCKING = [
    Row("Stock 100 x 100: preview", desk, stocking.stocking, "preview", 1000),
    Row("Stock 100 x 100: add and show", desk, stocking.stocking, "accept", 1000),
    Row("Reroll a site", desk, stocking.stocking, "reroll", 100),
]

_VIEW = [
    Row(title, desk, landscapes.view_from_here, key, target)
    for title, key, target in (
        ("View from here: the key", "key", 100),
        ("View from here: painting it at 1080p", "paint", 300),
        ("View from here: until it is on the screen", "shown", 300),
        ("View from here: a frame of turning", "turn", 16),
    )
]

_MANY = many_maps.many_maps_desk
_OPEN_ONE = Row("Open with one map", veteran_desk, documents.opening)
_OPEN_MANY = Row("Open with 50 maps", _MANY, documents.opening, None, 300)
_MAPS = [
    Row("Travel step with one map, p95", veteran_hexdesk, gestures.travel, None, 33),
    Row("Travel step with 50 maps, p95", many_maps.many_maps_hexdesk, gestures.travel, None, 33),
    *(
        Row(title, _MANY, many_maps.detailing, key, 100)
        for title, key in (
            ("Detail map of one hex: preview", "preview"),
            ("Detail map of one hex: make and show", "made"),
            ("Back to the outer map", "out"),
            ("Into a detail map", "in"),
            ("List of 50 maps: open", "list"),
        )
    ),
    _OPEN_ONE,
    _OPEN_MANY,
    Ratio("Open with 50 maps: ratio to one", _OPEN_MANY, _OPEN_ONE, 1),
    Row("Save with 50 maps", _MANY, documents.saving, None, 300),
]
_MAPS_NOTE = "After 1,000 days. With the 50 maps go 10 parties and 200 movers."
_PARTIES = [
    Row(title, desk, parties.regrouping, key, target)
    for title, key, target in (
        ("Prepare a map of 10,000 hexes", "prepare", 100),
        ("Hand it over", "hand over", 100),
        ("Split", "split", 100),
        ("Step, among ten parties", "step", 33),
        ("Play another party", "choose", 100),
        ("Show it to the players", "show", 100),
        ("Share the map", "share", 100),
        ("Join", "join", 100),
    )
]
_MOVERS = [
    Row(f"{title}, within {reach} hexes", desk, work, key, target)
    for reach, work in ((at, partial(movers.among_movers, at)) for at in (50, 10))
    for title, key, target in (
        ("Step among 200 movers, median", "step", 33),
        ("Stay of a year among them", "year", 1000),
        ("Looking a day further ahead", "ahead", 100),
    )
]
_PLANS = [
    Row(f"Plan of 48 megapixels: {title}", desk, dungeons.in_a_plan, key, 100)
    for title, key in (
        ("enter", "enter"),
        ("open a room, slowest of 39", "room"),
        ("a brush stroke across it", "brush"),
        ("open all of it", "all"),
    )
]

_PAGES = [
    Row(f"5,000 pages: {title}", desk, pages.many_pages, key, 100)
    for title, key in (
        ("open the first", "open"),
        ("open another", "turn"),
        ("type a link, longest wait", "type"),
        ("rename one with 100 links to it, longest wait", "rename"),
        ("list all, then dead links, longest wait", "list"),
        ("search, longest wait", "search"),
        ("read, then write in one of 25 KB, longest wait", "long"),
    )
]
# It shows progress, and its longest hold is among those of long work.
_PAGES.append(Row("Renumber with 10,000 links, until done", desk, pages.many_pages, "renumber"))

_MONKEY = [
    Row(title, stalls.lived_in_desk, stalls.monkey, key, target)
    for title, key, target in (
        ("The monkey's inputs", "inputs", None),
        ("Inputs that hold the next for over 100 ms", "over", 0),
        ("The longest hold", "longest", 100),
        ("The longest holds", "listing", None),
    )
]
_MONKEY_NOTE = "The second campaign has ten times the hexes, maps, pages, tables, movers and days."
_HOLDS = [
    Row(f"Longest hold: {title}", desk, measure, key, 100)
    for title, measure, key in (
        ("load a backdrop of 50 megapixels", stalls.backdrop, "load"),
        ("put it under the map, for the players too", stalls.backdrop, "apply"),
        ("open a recap with 30 photographs", stalls.recap, "open"),
        ("scroll through it", stalls.recap, "scroll"),
        ("save it as a PDF", stalls.recap, ".pdf"),
        ("save it as a web page", stalls.recap, ".html"),
        ("select the farthest hexes", stalls.far_hexes, None),
        ("open a table of 10,000 rows", stalls.large_table, "open"),
        ("copy a hex that uses it", stalls.large_table, "hex"),
        ("copy its rows", stalls.large_table, "copy"),
        ("paste them into a new table", stalls.large_table, "paste"),
        ("paste the whole map, with 10,000 links", stalls.large_edits, "paste"),
        ("renumber it", stalls.large_edits, "renumber"),
        ("stay for 3,000 days", stalls.large_edits, "stay"),
        ("export the view from a hex at 4K", stalls.view_export, None),
    )
]

_IMPORTED = {
    "Worldographer": ".wxx",
    "Hexographer": ".hxm",
    "Hex Kit": ".map",
    "Hexfriend": ".hexfriend",
    "Text Mapper": ".txt",
    "Tiled TMX": ".tmx",
    "Tiled JSON": ".tmj",
    "CSV map": ".csv",
    "Excel map": ".xlsx",
    "Markdown map": ".md",
    "Hex key to merge": "-key.md",
    "Random tables": "-tables.md",
}
_TENTHS = {"316x316": Case("100x100")}


def _imports():
    for title, suffix in _IMPORTED.items():
        work = "merging" if suffix.startswith("-") else "importing"
        target = _at("100x100", 500) if suffix == ".wxx" else None
        in_window, by_command = (partial(getattr(at, work), suffix) for at in (documents, commands))
        yield (row := Row(f"Import {title}, window", desk, in_window, None, target))
        if target:
            tenth = replace(row, case=lambda case: _TENTHS.get(case.size))
            yield Ratio(f"{row.title}: growth for ten times the hexes", row, tenth)
        yield Row(f"Import {title}, command", shell, by_command, "time")
    yield Row(
        "Import an Azgaar world of 10,000 cells, command",
        shell,
        commands.importing_azgaar,
        "time",
        3000,
        lambda case: case if case.size == "100x100" else None,
    )


# The kind in the dialog, the suffix, and the command's options.
_EXPORTED = {
    "PNG": ("picture", ".png", []),
    "JPEG": ("picture", ".jpg", []),
    "Virtual tabletop": ("tabletop", ".jpg", ["--tabletop", "foundry"]),
    "SVG": ("svg", ".svg", []),
    "PDF page": ("page", ".pdf", []),
    "PDF poster": ("poster", ".pdf", ["--poster", 10]),
    "Gazetteer": ("gazetteer", ".pdf", ["--gazetteer"]),
    "Recap": ("recap", ".pdf", ["--recap"]),
    "CSV key": ("key", ".csv", []),
    "Markdown key": ("key", ".md", []),
    "Tiled": ("tiled", ".tmx", []),
    "hexdesk file": ("campaign", ".hexdesk", []),
}


def _exports():
    for title, (kind, suffix, options) in _EXPORTED.items():
        yield Row(f"Export {title}, window", desk, partial(documents.exporting, kind, suffix))
        yield Row(
            f"Export {title}, command", shell, partial(commands.exporting, suffix, options), "time"
        )


_LIMIT = [
    Row("Limit: `generate`", shell, commands.generating, "time"),
    Row("Limit: `generate`, peak MB", shell, commands.generating, "memory"),
    Row("Limit: launch", hexdesk, gestures.launch, "time"),
    Row("Limit: pan, p95", hexdesk, gestures.tour, "pan"),
    Row("Limit: zoom step, p95", hexdesk, gestures.tour, "zoom"),
    Row("Limit: brush dab, p95", hexdesk, gestures.tour, "dab"),
    Row("Limit: memory once open, MB", hexdesk, gestures.launch, "memory"),
    Row("Limit: memory after use, MB", hexdesk, gestures.tour, "memory"),
    Row("Limit: open", desk, documents.opening),
    Row("Limit: save", desk, documents.saving),
    Row("Limit: fill the whole map", desk, documents.fill, "fill"),
    Row("Limit: undo that fill", desk, documents.fill, "undo"),
]

_SPEED_NOTE = (
    "Tiled is given the same map as one layer of 32 px tiles and one of objects, with its grid off."
)
_DENSE_NOTE = "The projector is as large and as dense."
_TOOLS_NOTE = (
    "A tool's figure is the longest wait during or after one gesture, at 64 px a hex or with the "
    "whole map in view."
)

# The title, the rows, the sizes, and a note.
PARTS = {
    "speed": ("Beside Tiled", _INPUT + _WHOLE, ("30x20", "300x300", "1000x1000"), _SPEED_NOTE),
    "4k": ("Beside Tiled, at 4K and 200%", _DENSE, ("60x60", "300x300", "1000x1000"), _DENSE_NOTE),
    "tools": ("Tools, search and routes", _TOOLS, ("1000x1000",), _TOOLS_NOTE),
    "long": ("Long campaigns", _LONG, ("1000x1000",), ""),
    "plans": ("Plans", _PLANS, ("300x300",), "It has 200 rooms and 200 pins."),
    "games": ("Games", _GAMES, ("300x300",), ""),
    "time": ("Time", _TIME, ("300x300",), "The campaign has 500 yearly events."),
    "living": ("The living map", _LIVING, ("300x300",), "Only the painting is timed."),
    "stocking": ("Stocking", _STOCKING, ("300x300",), ""),
    "vaults": ("Vaults", _VAULTS, ("300x300",), ""),
    "phones": ("Phones", _PHONES, ("300x300",), "They are stand-ins, on the loopback address."),
    "view": ("The view from here", _VIEW, ("300x300",), "The party has climbed 600 feet."),
    "maps": ("Many maps", _MAPS, ("300x300",), _MAPS_NOTE),
    "parties": ("Parties", _PARTIES, ("300x300",), ""),
    "movers": (
        "Movers",
        _MOVERS,
        ("300x300",),
        "After 1,000 days. They start within so many hexes of the party.",
    ),
    "pages": ("Pages", _PAGES, ("300x300",), ""),
    "monkey": ("The monkey", _MONKEY, ("60x60", "190x190"), _MONKEY_NOTE),
    "holds": ("Long work", _HOLDS, ("300x300",), ""),
    "imports": ("Imports", list(_imports()), ("100x100", "316x316"), ""),
    "exports": ("Exports", list(_exports()), ("50x50",), ""),
    "limit": ("The largest map", _LIMIT, ("4096x4096",), ""),
}

# Every size has every source and every style. All 27 together would take far longer.
_MIXED = {
    "30x20": ["generated atlas", "worldographer parchment", "tiled ink"],
    "300x300": ["generated atlas", "worldographer ink", "tiled parchment"],
    "1000x1000": ["generated atlas", "generated ink", "worldographer parchment", "tiled atlas"],
}


def tables_of(part, sizes, sources, styles):
    """One table with a column for each size; or, with several kinds of map, one for each size."""
    title, rows, own_sizes, note = PARTS[part]

    def cases(size):
        if part == "speed" and size in _MIXED and not (sources or styles):
            return [Case(size, *kind.split()) for kind in _MIXED[size]]
        return [Case(size, *at) for at in product(sources or SOURCES[:1], styles or STYLES[:1])]

    columns = {size: cases(size) for size in sizes or own_sizes}
    if all(len(kinds) == 1 for kinds in columns.values()):
        return [Table(title, rows, [kinds[0] for kinds in columns.values()], note)]
    return [
        Table(f"{title}: {size.replace('x', ' x ')}", rows, kinds, note)
        for size, kinds in columns.items()
    ]
