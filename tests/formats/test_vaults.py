"""Our own vaults: out, back, and edits on both sides."""

import ctypes
import os
import random
import re
import shutil
import unicodedata

import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.base.markdown.links import find_links
from hexdesk.base.markdown.pictures import picture_markdown
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.pages.page import PageId
from hexdesk.formats.vault.differences import Keep
from hexdesk.formats.vault.names import free_name, safe_name
from hexdesk.formats.vault.subjects import Subjects
from hexdesk.formats.vault.tables import tables_among
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.vault import staging
from hexdesk.storage.vault.opening import compare_vault, open_vault
from hexdesk.storage.vault.writing import write_vault
from hexdesk.storage.writing import save_campaign
from hexdesk.world.articles import Article, Home
from hexdesk.world.things import HexKey, Region, Site, Visibility
from tests.support import (
    add,
    add_table,
    even_world,
    fingerprint,
    noise,
    png,
    random_mover,
    several_maps_and_parties,
    twin_campaigns,
)

PICTURE = png(noise(random.Random(1), 3, 3))
MILL, INN, ODO = "Sites/Old Mill.md", "Sites/Who.md", "People/Odo.md"


def as_it_is(path):
    return path.read_bytes()


def files(root):
    found = (at for at in sorted(root.rglob("*")) if at.is_file())
    return {at.relative_to(root).as_posix(): at.read_bytes() for at in found}


def change(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def read(campaign, root, keep=None):
    merge = compare_vault(campaign, root, as_it_is)
    for one in merge.differences if keep else ():
        one.keep = keep
    campaign.edit("read", merge.edits())
    return merge


def settled(campaign, root):
    """After a write, neither side has anything for the other."""
    write_vault(campaign, root)
    before = files(root)
    assert compare_vault(campaign, root, as_it_is).differences == []
    assert write_vault(campaign, root).written == 0
    assert files(root) == before


def key_of(campaign):
    subjects = Subjects(campaign)
    return sorted(sorted(subjects.fields(at).items()) for at in subjects)


def edit(campaign, site, **fields):
    campaign.edit("edit", [campaign.wiki.write(campaign.wiki.site_page(1, site), **fields)])


@pytest.fixture
def vale():
    campaign = Campaign(world := even_world(size=8))
    place, picture = world.grid.parse, picture_markdown(world.add_picture(PICTURE), "wheel")
    notes = f"The wheel turns.\n\nAsk at [[Who?]] or in [[0505]].\n\n{picture}"
    add(world.sites, Site(hex=place("0304"), name="Old Mill", kind="mill", notes=notes, tags=["a"]))
    text = "A path to [[Old Mill]] and [[Old Mill|a house]]."
    add(world.sites, Site(hex=place("0202"), name="Who?", player_text=text, hook="Find [[Odo]]."))
    add(world.regions, Region(name="The Fen", notes="Wet."))
    world.set_key(place("0101"), HexKey(notes="Larks.")).apply()
    odo = Article(kind="person", name="Odo", notes="Owns [[Old Mill]].", home=Home(map=1, site=1))
    add(campaign.articles, odo)
    add_table(world, "Fen: night", "2d6 *eels* | [Cargo]", "nothing")
    return campaign


@pytest.fixture
def root(vale, tmp_path):
    write_vault(vale, tmp_path / "vault")
    return tmp_path / "vault"


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("CON", "CON_"),
        ("nul.txt", "nul_.txt"),
        ("Com1 ", "Com1_"),
        ("Conwy", "Conwy"),
        ('a/b\\c: "d"?', "a-b-c - 'd'"),
        ("../..", "-"),
        (".hidden.", "hidden"),
        ("#1 [x]^|", "-1 (x)--"),
        ("\0\u202e", "Unnamed"),
        ("山" * 99, "山" * 24),
        ("Cafe\u0301", "Café"),
    ],
)
def test_names_are_safe(name, safe):
    assert safe_name(name) == safe


def test_namesakes_differ_on_every_system():
    taken = set()
    names = [free_name([name], taken) for name in ("Café", "CAFÉ", "Cafe\u0301")]
    assert names == ["Café", "CAFÉ (2)", "Café (3)"]


@pytest.mark.parametrize("seed", range(2))
def test_a_key_reads_back_unchanged_and_every_link_has_a_file(seed, tmp_path):
    rng = random.Random(seed)
    campaign = several_maps_and_parties(rng)
    campaign.movers.add_many([random_mover(rng, campaign)]).apply()
    names = ["AUX", "aux", "Yes", "12", "a: b #c", "é" * 200, "x\u2028y\x7f", "", "Map 2", "0304"]
    campaign.articles.add_many(Article(name=name, player_name=name) for name in names).apply()
    wiki = campaign.wiki
    pages = list(wiki.pages())
    for page in rng.sample(pages, 40):
        links = " ".join(wiki.link_to(at, page) for at in rng.sample(pages, 3))
        wiki.write(
            page, notes=f"---\na: b\n---\n> [!hook] Mine\n> {links}", tags=["1", "x/y"]
        ).apply()
    write_vault(campaign, tmp_path)
    stems = [at.stem.casefold() for at in tmp_path.rglob("*.md")]
    assert len(stems) == len(set(stems))
    for note in tmp_path.rglob("*.md"):
        for link in find_links(note.read_text("utf-8")):
            assert link.target.casefold() in stems or list(tmp_path.glob(f"Pictures/{link.target}"))
    settled(campaign, tmp_path)
    opened = open_vault(tmp_path, as_it_is)
    assert opened.skipped == []
    assert key_of(opened.campaign) == key_of(campaign)
    assert not opened.campaign.journal


def test_the_notes_alone_hold_the_key(vale, root):
    vale.world.sites.add_many(Site(hex=at.hex) for at in list(vale.world.sites.values())).apply()
    write_vault(vale, root)
    shutil.rmtree(root / ".hexdesk")
    assert key_of(open_vault(root, as_it_is).campaign) == key_of(vale)
    assert compare_vault(vale, root, as_it_is).differences == []
    assert tables_among([root / "Tables"]).tables[0].dice == "d2"
    settled(vale, root)
    assert tables_among([root]).tables == list(vale.tables.values())


def test_edits_merge_as_one_undo_step(vale, root):
    before = fingerprint(vale)
    change(root / MILL, "wheel turns", "wheel is still")
    change(root / MILL, 'hex: "0304"', "hex: 0405\nmood: grim\nlandmark: yes")
    change(root / INN, "[[Old Mill]] and", "[[Old Mill]], [[Bo]] and")
    change(root / "Hexes/0101.md", "Plains", "swamp")
    change(root / "Tables/Fen - night.md", "nothing", "a punt")
    (root / "Regions/The Fen.md").unlink()
    (root / "People/Bo.md").write_text("---\nhome: '[[Who]]'\n---\nSee [[Who]]. ![[bo.png]]")
    (root / "bo.png").write_bytes(PICTURE + b"!")
    (root / "Sites/Pit.md").write_text("---\nhex: 0606\n---\nDeep.")
    (root / "Hexes/0707.md").write_text("Crows.")
    written = files(root)
    assert read(vale, root).summary == "5 notes changed, 2 notes added and 1 note deleted"
    world, bo = vale.world, vale.articles[2]
    mill, inn, pit = world.sites.values()
    assert mill.notes.startswith("The wheel is still.\n\nAsk at [[Who?]] or")
    assert "](picture:" in mill.notes
    assert (world.grid.number(mill.hex), mill.landmark) == ("0405", True)
    assert inn.player_text == "A path to [[Old Mill]], [[Bo]] and [[Old Mill|a house]]."
    assert (pit.name, pit.visibility) == ("Pit", Visibility.SECRET)
    assert (bo.kind, bo.home) == ("person", Home(map=1, site=2))
    key = re.fullmatch(r"See \[\[Who\?\]\]\. !\[\]\(picture:(\w+)\)", bo.notes)[1]
    assert vale.pictures[key] == PICTURE + b"!"
    assert world.terrain_at(world.grid.parse("0101")).name == "Swamp"
    assert world.key_at(world.grid.parse("0707")).notes == "Crows."
    assert [row.text for row in vale.tables["fen: night"].rows] == [
        "2d6 *eels* | [Cargo]",
        "a punt",
    ]
    assert not world.regions
    assert files(root) == written
    assert compare_vault(vale, root, as_it_is).differences == []
    vale.undo()
    assert fingerprint(vale) == before
    vale.redo()
    settled(vale, root)
    assert "mood: grim" in (root / MILL).read_text()


def test_what_was_read_is_saved_with_the_campaign(vale, root, tmp_path):
    change(root / MILL, "wheel turns", "wheel is still")
    read(vale, root)
    edit(vale, 1, notes="Burnt down.")
    save_campaign(vale, tmp_path / "vale.hexdesk")
    again = load_campaign(tmp_path / "vale.hexdesk")
    assert compare_vault(again, root, as_it_is).differences == []
    settled(again, root)
    assert "Burnt down." in (root / MILL).read_text()


@pytest.mark.parametrize("links_follow", [True, False])
@pytest.mark.parametrize("write_first", [True, False])
def test_a_note_is_renamed_and_moved(vale, root, links_follow, write_first):
    (root / "Mine").mkdir()
    (root / MILL).rename(moved := root / "Mine" / unicodedata.normalize("NFD", "Möll.md"))
    for note in (INN, ODO) if links_follow else ():
        change(root / note, "[[Old Mill", "[[Möll")
    edit(vale, 2, notes="Ours.")
    if write_first:
        assert write_vault(vale, root).unmerged == 1
    assert [one.words for one in read(vale, root).differences] == ["Changed: name"]
    assert (vale.world.sites[1].name, vale.articles[1].notes) == ("Möll", "Owns [[Möll]].")
    settled(vale, root)
    assert moved.exists()
    assert "[[Möll]]" in (root / ODO).read_text("utf-8")


@pytest.mark.skipif(
    os.name == "nt" and hasattr(ctypes.cdll.ntdll, "wine_get_version"),
    reason="Wine ignores a rename that changes only the letter case",
)
def test_writing_again_keeps_edits_and_touches_only_what_changed(vale, root):
    change(root / MILL, "type: site", "type: site  # mine\ncssclasses: [wide]")
    change(root / MILL, "wheel turns", "wheel is still")
    (root / "Bo.md").write_text("My own, about [[Old Mill]].")
    (root / "Regions/The Fen.md").unlink()
    before = files(root)
    edit(vale, 1, name="OLD mill", hook="Flour.")
    add(vale.articles, Article(kind="person", name="Bo"))
    assert write_vault(vale, root).unmerged == 2
    after = files(root)
    differing = {at for at in before | after if before.get(at) != after.get(at) and at[0] != "."}
    assert differing == {MILL, "Sites/OLD mill.md", "People/Bo (person).md", "Main map.md"}
    text = after["Sites/OLD mill.md"].decode()
    assert all(at in text for at in ("# mine\ncssclasses: [wide]", "is still", "> Flour."))
    assert [at.read_bytes() for at in root.glob(f".hexdesk/earlier/*/{MILL}")] == [before[MILL]]
    assert [one.words for one in read(vale, root).differences] == [
        "Deleted",
        "Changed: notes",
        "New page",
    ]


@pytest.mark.parametrize(
    ("keep", "notes", "kind"),
    [
        (None, "Ours.\nTheirs.\n\nIn the vault, kind: cave", "tower"),
        (Keep.VAULT, "Theirs.", "cave"),
        (Keep.CAMPAIGN, "Ours.", "tower"),
    ],
)
def test_both_sides_changed(vale, root, keep, notes, kind):
    change(root / INN, "kind: place", "kind: cave")
    (root / INN).write_text((root / INN).read_text() + "\nTheirs.\n")
    edit(vale, 2, notes="Ours.", kind="tower")
    write_vault(vale, root)
    assert "Theirs." in (root / INN).read_text()
    assert all(one.conflict for one in read(vale, root, keep).differences)
    assert (vale.world.sites[2].notes, vale.world.sites[2].kind) == (notes, kind)
    assert "Theirs" not in vale.world.sites[2].player_text
    settled(vale, root)
    assert (root / INN).read_text().endswith(f"{notes}\n")


def test_an_edit_outlives_a_deletion_on_the_other_side(vale, root):
    (root / MILL).unlink()
    edit(vale, 1, notes="Ours.")
    change(root / ODO, "Owns", "Sold")
    vale.edit("delete", [vale.articles.remove(1), vale.world.sites.remove(2)])
    assert [one.conflict for one in read(vale, root).differences] == [True, True]
    assert vale.world.sites[1].notes == "Ours."
    assert [at.notes for at in vale.articles.values()] == ["Sold [[Old Mill]]."]
    settled(vale, root)
    assert [(root / at).exists() for at in (MILL, ODO, INN)] == [True, True, False]


def write(campaign, root, noted):
    done = write_vault(campaign, root, noted=noted)
    if noted:
        campaign.edit("note", [campaign.set_vault(done.link)])
    return done


@pytest.mark.parametrize("noted", [True, False])
@pytest.mark.parametrize("saved_first", [True, False])
def test_an_older_copy_replaces_no_newer_note(vale, tmp_path, noted, saved_first):
    root, file = tmp_path / "vault", tmp_path / "old.hexdesk"
    save_campaign(vale, file)
    write(vale, root, noted)
    if not saved_first:
        save_campaign(vale, file)
    edit(vale, 1, notes="Newer.")
    write(vale, root, noted)
    add(vale.articles, Article(kind="person", name="Bo", notes="A week's work."))
    write(vale, root, noted)
    old = load_campaign(file)
    add(old.articles, Article(kind="person", name="Cy", notes="Has Bo's id."))
    assert write(old, root, noted).unmerged
    for _ in range(2):
        assert "Newer." in (root / MILL).read_text()
        assert "A week's work." in (root / "People/Bo.md").read_text()
        assert "Has Bo's id." in (root / "People/Cy.md").read_text()
        write(old, root, noted)
    for campaign in (old, vale):
        read(campaign, root)
        assert "Newer." in campaign.world.sites[1].notes
        assert sorted(at.name for at in campaign.articles.values()) == ["Bo", "Cy", "Odo"]
    settled(vale, root)


def test_an_unsaved_edit_meets_its_second_writing_and_going_back_is_an_edit(vale, root, tmp_path):
    write(vale, root, True)
    save_campaign(vale, file := tmp_path / "old.hexdesk")
    for notes in ("First.", "Second.", "First."):
        edit(vale, 1, notes=notes)
        assert not write(vale, root, True).unmerged
        assert (root / MILL).read_text().endswith(f"{notes}\n")
    edit(old := load_campaign(file), 1, notes="Again.")
    assert write(old, root, True).unmerged == 1
    read(old, root)
    assert old.world.sites[1].notes == "Again.\nFirst."


@pytest.mark.parametrize("restored", [False, True], ids=["beside it", "in its place"])
def test_an_older_copy_that_edits_the_same_field_is_a_conflict(vale, tmp_path, restored):
    """As on the command line, where each write starts from a file and takes no note."""
    root, file = tmp_path / "vault", tmp_path / "vale.hexdesk"

    def rewritten(file, *texts):
        for notes in texts:
            edit(campaign := load_campaign(file), 1, notes=notes)
            save_campaign(campaign, file)
        return write_vault(load_campaign(file), root)

    save_campaign(vale, file)
    rewritten(file)
    older = file.read_bytes()
    assert not rewritten(file, "New.").unmerged
    assert not rewritten(file, "Not written.", "Newer.").unmerged
    (copy := file if restored else tmp_path / "older.hexdesk").write_bytes(older)
    for notes in ("Again.", "And again."):
        done = rewritten(copy, notes)
        assert (root / MILL).read_text().endswith("Newer.\n")
        assert done.unmerged == 1
        assert "both sides changed" in done.remarks[0] and MILL in done.remarks[0]
    if not restored:
        assert not rewritten(file, "Newest.").unmerged
    old = load_campaign(copy)
    assert [one.conflict for one in read(old, root).differences] == [True]
    assert old.world.sites[1].notes == f"And again.\n{'Newer' if restored else 'Newest'}."


def test_a_copied_note_is_a_new_page(vale, root):
    shutil.copy(root / MILL, root / "Sites/A mill.md")
    read(vale, root)
    assert [at.name for at in vale.world.sites.values()] == ["Old Mill", "Who?", "A mill"]
    assert compare_vault(vale, root, as_it_is).differences == []
    settled(vale, root)


@pytest.mark.parametrize(
    "line", ["visibility: ask me", "visibility: ordinary\ngm-only: true", "status: secret"]
)
def test_what_is_not_understood_conceals(vale, root, line):
    change(root / INN, "visibility: ordinary", line)
    change(root / INN, "A path", "%% a trap %% A path")
    read(vale, root)
    inn = vale.world.sites[2]
    assert inn.visibility is Visibility.SECRET
    assert ("trap" in inn.notes, "trap" in inn.player_text) == (True, False)


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'---\nname: "\\ud800"\n---\n',
        b"---\nname: [\n---\nx",
        b"\0\1\2",
        b"---\nhexdesk: site 1\nx",
    ],
)
def test_an_unreadable_note_is_named_and_left_alone(vale, root, damage):
    (root / MILL).write_bytes(damage)
    change(root / ODO, "Owns", "Sold")
    edit(vale, 1, notes="Ours.")
    merge = read(vale, root)
    assert merge.summary == "1 note changed"
    assert merge.remarks[0].startswith(f"{MILL} is left out")
    write_vault(vale, root)
    assert (root / MILL).read_bytes() == damage


def test_a_note_without_its_properties_keeps_the_players_name(vale, root):
    edit(vale, 1, player_name="A hut")
    write_vault(vale, root)
    (root / MILL).write_text("All new.")
    read(vale, root)
    assert (vale.world.sites[1].player_name, vale.world.sites[1].notes) == ("A hut", "All new.")


def test_a_gap_in_a_table_loses_no_row(vale, root):
    before = vale.tables["fen: night"]
    change(table := root / "Tables/Fen - night.md", "\n| 2", "\n\n| 2")
    table.write_text(table.read_text("utf-8") + "\n| 1 | 2 |\n|---|---|\n| a | b |\n", "utf-8")
    read(vale, root)
    assert vale.tables["fen: night"] == before


def test_what_is_written_around_a_deleted_table_stays(vale, root):
    change(table := root / "Tables/Fen - night.md", "| d2", "Only in spring.\n\n| d2")
    vale.edit("delete", [vale.tables.remove("fen: night")])
    settled(vale, root)
    assert "Only in spring." in table.read_text()


def test_another_campaigns_vault_is_never_written_over_and_only_adds(vale, root):
    other = Campaign(even_world(size=8))
    add(other.world.sites, Site(hex=other.world.grid.parse("0808"), name="Keep", notes="Ours."))
    with pytest.raises(FileProblem, match="another campaign"):
        write_vault(other, root)
    read(other, root)
    assert [at.name for at in other.world.sites.values()] == ["Keep", "Old Mill", "Who?"]
    assert other.wiki.home_of(PageId.of_article(1)).key == 2
    settled(other, root)
    assert len(list(root.glob("Sites/*"))) == 3
    with pytest.raises(FileProblem, match="the GM's key"):
        write_vault(vale, root, "players")


def test_a_failure_or_a_cancel_at_any_point_leaves_the_vault_as_it_was(vale, root, monkeypatch):
    edit(vale, 1, name="New Mill")
    vale.edit("delete", [vale.world.regions.remove(1), vale.wiki.add(Article(kind="faction"))])
    before, replace, failures = files(root), staging.replace_file, 0

    def cancel(share):
        if share > 0.9:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_vault(vale, root, progress=cancel)
    while files(root) == before:
        calls = iter(range(1000))

        def failing(*paths, calls=calls, fatal=failures):
            if next(calls) == fatal:
                raise OSError("the disk is full")
            replace(*paths)

        monkeypatch.setattr(staging, "replace_file", failing)
        try:
            write_vault(vale, root)
        except FileProblem:
            failures += 1
            assert files(root) == before
            assert not (root / "Factions").exists()
    assert failures > 6


@pytest.mark.skipif(os.name == "nt", reason="making links takes a privilege")
@pytest.mark.parametrize("linked", ["Sites", ".hexdesk", MILL])
def test_nothing_is_written_through_a_link(vale, tmp_path, linked):
    root, outside = tmp_path / "vault", tmp_path / "outside"
    (root / linked).parent.mkdir(parents=True)
    outside.mkdir()
    (outside / "note.md").write_text("Mine.")
    (root / linked).symlink_to(outside / "note.md" if linked == MILL else outside)
    if linked == MILL:
        write_vault(vale, root)
    else:
        with pytest.raises(FileProblem, match="is a link"):
            write_vault(vale, root)
    assert files(outside) == {"note.md": b"Mine."}


@pytest.mark.parametrize("seed", range(4))
def test_twins_give_players_the_same_files(seed, tmp_path):
    for name, campaign in zip("ab", twin_campaigns(seed), strict=True):
        write_vault(campaign, tmp_path / name, "players")
    assert files(tmp_path / "a") == files(tmp_path / "b")


def test_the_public_vault_has_no_trace_of_secrets(vale, tmp_path):
    write_vault(vale, tmp_path / "a", "public")
    edit(vale, 1, notes="A lich.", tags=["lich"], hook="Lich")
    add(vale.world.sites, Site(hex=vale.world.sites[1].hex, name="Old Mill", visibility="secret"))
    vale.world.sites.put(
        0, Site(hex=vale.world.sites[1].hex, name="Who?", visibility="hidden")
    ).apply()
    add(vale.articles, Article(name="Lich", player_text="Lich"))
    write_vault(vale, tmp_path / "b", "public")
    assert files(tmp_path / "a") == files(tmp_path / "b")
    edit(vale, 1, picture=vale.world.add_picture(PICTURE))
    write_vault(vale, tmp_path / "a", "public")
    assert PICTURE in files(tmp_path / "a").values()
    edit(vale, 1, visibility="secret")
    write_vault(vale, tmp_path / "a", "public")
    assert not any(
        b"Old Mill" in data or "Mill" in at for at, data in files(tmp_path / "a").items()
    )
    assert PICTURE not in files(tmp_path / "a").values()
