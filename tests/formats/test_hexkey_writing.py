import csv
import io
import random
import re

import pytest
from markdown_it import MarkdownIt

from hexdesk.campaign import fog
from hexdesk.formats.hexkey import merge_key
from hexdesk.formats.hexkey.writing import key_as_csv, key_as_markdown
from hexdesk.formats.registry import import_map
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import from_arrays
from hexdesk.grid.numbers import Numbering
from hexdesk.sight.hextable import unpack
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Cue, HexKey, Site, Visibility, checked_tags
from hexdesk.world.world import Layer, World
from tests.support import add, random_hex, twin_campaigns

WRITERS = {"key.csv": key_as_csv, "key.md": key_as_markdown}
PIECES = [
    *"|\"'=+-@,;\t\n\r \\*_`#<>&[]()~\0\x1c\x85\xa0\u2028\u2060\ufeff",
    *("Cave", "cave", "None", "secret", "hidden", "Unnamed", " (secret)", "0304", "B3", "2-4"),
    *("\n\n", "\n## Hex 0102\n", "\n- **Terrain:** sea\n", "\n```text-mapper\n", "\n---\n", "> "),
    *("<script>", "<br>", "&lt;", "&#10;", "_x000D_", "=1+1", "TRUE", "柳树渡", "Öl", "ё", "🐉"),
    *("\nhex,terrain,site\n", "|--|--|", "**Hook:**", "[[0101]]", "    ", "Hex 12"),
    *("%%", "<!--", "[[a|b]]", "Secret: ", "[GM]", " - hidden"),
]


def text(rng):
    return "".join(rng.choices(PIECES, k=rng.choice((0, 1, 1, 2, 3, 8))))


def tags(rng):
    return checked_tags(text(rng) for _ in range(rng.choice((0, 0, 1, 3))))


def awkward_world(seed):
    rng = random.Random(seed)
    grid = Grid(
        columns=rng.randint(1, 4),
        rows=rng.randint(1, 4),
        first_column=rng.choice((0, 1, 1, 98, -2)),
        first_row=rng.choice((0, 1, 1, 9, 99, -1)),
        orientation=rng.choice(("flat", "pointy")),
        shifted=rng.choice(("even", "odd")),
        numbering=Numbering(
            style=rng.choice(("0304", "0304", "03.04", "3,4", "C4")),
            column_shift=rng.choice((0, 0, 1)),
            row_shift=rng.choice((0, 0, 3)),
        ),
    )
    world = World.new(grid)
    world.settings = world.settings.but(title=text(rng))
    for key in (1, 2):
        odd = world.terrains[key].but(name=f"{text(rng)}{key}" if key > 1 else text(rng), height=70)
        world.terrains.put(key, odd).apply()
    for _ in range(rng.randint(0, 12)):
        world.set_value(Layer.TERRAIN, random_hex(rng, grid), rng.randint(1, 5)).apply()
    for _ in range(rng.randint(0, 3)):
        feet = rng.choice((0, -20, 1200, 32_000))
        world.set_value(Layer.ELEVATION, random_hex(rng, grid), feet).apply()
        world.set_key(random_hex(rng, grid), HexKey(notes=text(rng), tags=tags(rng))).apply()
    for _ in range(rng.randint(0, 5)):
        site = Site(
            hex=random_hex(rng, grid),
            sextant=rng.choice((None, None, 1, 2, 6)),
            kind=rng.choice([*site_kinds(), "unknown"]),
            visibility=rng.choice(list(Visibility)),
            tags=tags(rng),
            landmark=rng.random() < 0.3,
            height=rng.choice((0, 0, 40, 1500)),
            cues=tuple(rng.sample(list(Cue), rng.randint(0, 2))),
            **{key: text(rng) for key in ("name", "notes", "hook", "player_name", "player_text")},
        )
        add(world.sites, site)
        if rng.random() < 0.3:
            add(world.sites, site.but(notes=text(rng), sextant=rng.choice((None, 1))))
    return world


def told(world):
    """All that a key tells, by printed column and row."""
    grid, hexes = world.grid, {}
    for column in range(grid.area.left, grid.area.right + 1):
        for row in range(grid.area.top, grid.area.bottom + 1):
            place = grid.hex(column, row)
            terrain = world.terrain_at(place)
            facts = (
                terrain and terrain.name,
                world.elevation_at(place),
                world.key_at(place).notes,
                world.key_at(place).tags,
                [site.model_dump(exclude={"hex"}) for site in world.sites.at(place).values()],
            )
            if facts != (None, 0, "", (), []):
                hexes[column + grid.numbering.column_shift, row + grid.numbering.row_shift] = facts
    return hexes


@pytest.mark.parametrize("name", WRITERS)
def test_a_key_imports_again_unchanged(write, name):
    for seed in range(120):
        world = awkward_world(seed)
        path = write(WRITERS[name](world), name)
        edits, skipped = merge_key(world, path)
        assert (skipped, [edit for edit in edits if edit.apply()]) == ([], []), seed
        assert told(import_map(path).world) == told(world), seed


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_neighbours_stay_neighbours(write, name, orientation):
    numbering = Numbering(column_shift=1, row_shift=1)
    world = World.new(Grid(columns=3, rows=3, orientation=orientation, numbering=numbering), "sea")

    def around(grid):
        return [grid.number(grid.parse("0303").step(way)) for way in range(1, 7)]

    assert around(import_map(write(WRITERS[name](world), name)).world.grid) == around(world.grid)


def test_of_two_terrains_with_one_name_each_hex_keeps_its_own(write):
    world = World.new(Grid(columns=2, rows=1), "plains")
    twin = add(world.terrains, world.terrains[1].but(cost=3))
    world.set_value(Layer.TERRAIN, world.grid.parse("0201"), twin).apply()
    assert not any(edit.apply() for edit in merge_key(world, write(key_as_csv(world)))[0])


def rows_of(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_the_csv_holds_no_formula_and_survives_a_spreadsheet(write):
    for seed in range(60):
        world = awkward_world(seed)
        data = key_as_csv(world)
        assert data.startswith(b"\xef\xbb\xbfhex,terrain,")
        for delimiter in ",;\t":
            cells = [cell for row in rows_of(data, delimiter) for cell in row]
            assert not [cell for cell in cells if re.match(r"[=+@]|-(?! |\d+$)", cell)], seed
        saved = io.StringIO()
        csv.writer(saved, delimiter=";").writerows(
            [f"{float(cell):g}" if re.fullmatch(r"\d+\.?\d*", cell) else cell for cell in row]
            for row in rows_of(data)
        )
        path = write(saved.getvalue().encode("utf-8-sig"), "saved.csv")
        assert told(import_map(path).world) == told(world), seed


def test_the_markdown_holds_no_html_and_keeps_its_outline():
    for seed in range(60):
        world = awkward_world(seed)
        tokens = MarkdownIt("commonmark").parse(key_as_markdown(world).decode("utf-8-sig"))
        every = [*tokens, *(child for token in tokens for child in token.children or ())]
        assert not [token for token in every if token.type.startswith("html")], seed
        outline = [t.tag for t in tokens if t.type == "heading_open" and t.level == 0]
        assert (outline.count("h1"), outline.count("h3")) == (1, len(world.sites)), seed


def test_a_plain_key_looks_plain():
    world = World.new(Grid(columns=1, rows=2), "plains")
    add(world.sites, Site(hex=world.grid.parse("0102"), name="Mill", sextant=1, notes="**Rats**"))
    assert [row[:7] for row in rows_of(key_as_csv(world))[1:]] == [
        ["0101", "Plains", "", "", "", "", ""],
        ["0102", "Plains", "", "Mill", "1", "ordinary", "**Rats**"],
    ]
    assert (
        "## Hex 0102\n\n- **Terrain:** Plains\n\n### Mill\n\n- **Kind:** place\n"
        "- **Sextant:** NE\n- **Visibility:** ordinary\n\n> **Rats**\n"
    ) in key_as_markdown(world).decode()


@pytest.mark.parametrize("seed", range(12))
def test_twins_give_players_the_same_key_of_only_their_own_chart(seed):
    first, second = twin_campaigns(seed)
    one, other = (fog.players_view(campaign).map.world for campaign in (first, second))
    for writer in WRITERS.values():
        assert writer(first.world) != writer(second.world)
        assert writer(one) == writer(other)
    charted = from_arrays(*unpack(fog.shown_knowledge(first).chart.keys))
    drawn = {one.grid.number(at) for at in (*charted, *(s.hex for s in one.sites.values()))}
    assert {row[0].lstrip("'") for row in rows_of(key_as_csv(one))[1:]} == drawn or not drawn
