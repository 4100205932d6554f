import io

from hexdesk.__main__ import main
from hexdesk.storage.reading import open_file


def test_stock_a_part_of_a_hex_key_and_reroll_a_name(tmp_path, capsys):
    rows = [f"{column:02}{row:02},forest," for column in range(1, 13) for row in range(1, 13)]
    (key := tmp_path / "key.csv").write_text("\n".join(["hex,terrain,site", *rows, "1212,,Mine"]))
    first, second = tmp_path / "a.hexdesk", tmp_path / "b.hexdesk"

    def convert(*arguments):
        return main(["convert", *map(str, arguments)])

    assert not convert(
        key, first, "--stock", "--seed", 1, "--within", "0808", "0101", "--tone", "grim"
    )
    assert "stocked: " in capsys.readouterr().err
    world = open_file(first).campaign.world
    own, *new = world.sites.ordered().values()
    assert own.name == "Mine" and not own.notes
    assert new and all(max(world.grid.cell(site.hex)) < 8 for site in new)
    assert not convert(key, second, "--stock", "--no-regions")
    assert world.regions and not open_file(second).campaign.world.regions
    assert not convert(first, second, "--reroll", new[0].name, "name", "--seed", 2)
    assert open_file(second).campaign.world.sites[2].name != new[0].name
    for wrong, cause in ((["--reroll", "Mine"], "your own"), (["--tone", "grim"], "with --stock")):
        assert convert(first, second, *wrong) and cause in capsys.readouterr().err


def test_a_folder_of_notes_is_played_and_added_as_a_map(tmp_path, capsys, monkeypatch):
    (notes := tmp_path / "notes").mkdir()
    (notes / "0304 Old Mill.md").write_text("---\nterrain: forest\n---\nIt turns.")
    monkeypatch.setattr("sys.stdin", io.StringIO("start 0304 free"))
    assert not main(["play", str(notes), "--save", out := str(tmp_path / "a.hexdesk")])
    assert '"hex": "0304"' in capsys.readouterr().out
    assert not main(["convert", out, out, "--add-map", str(notes), "--name", "Again"])
    worlds = open_file(tmp_path / "a.hexdesk").campaign.worlds
    assert [site.name for site in worlds[2].sites.values()] == ["Old Mill"]
