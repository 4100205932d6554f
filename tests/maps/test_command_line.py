"""Adding, joining, repainting, renaming and deleting maps with `convert`."""

import json

from hexdesk.__main__ import main
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from tests.plans import noise, png
from tests.support import DATA, paint


def test_maps_are_added_joined_repainted_renamed_and_deleted(tmp_path, capsys):
    file = tmp_path / "a.hexdesk"

    def convert(*options, source=file):
        failed = main(["convert", str(source), str(file), *map(str, options)])
        return failed, capsys.readouterr().err

    def info(name):
        assert main(["info", str(file), "--map", name]) == 0
        return json.loads(capsys.readouterr().out)

    assert not convert("--key", DATA / "vale.csv", source=DATA / "vale.txt")[0]
    assert not convert("--add-map", DATA / "vale.txt", "--name", "Below")[0]
    assert not convert("--map", "below", "--key", DATA / "vale.csv")[0]
    failed, why = convert("--join-sites", "0304", "Below", "Hut")
    assert failed
    assert "'0304' names 3 sites on vale" in why
    assert not convert("--join-sites", "cave", "Below", "0301")[0]
    assert info("Below")["joins"] == [{"site": "Hut", "map": "vale"}]

    assert "goes with a detail map" in convert("--repaint", "parent")[1]
    assert not convert("--map", "Below", "--detail", "0203", "0304", "--name", "Near")[0]
    campaign = load_campaign(file)
    paint(campaign.worlds[2], campaign.worlds[2].grid.parse("0203"), "")
    save_campaign(campaign, file)
    near = info("Near")
    assert (near["parent"], near["scale"]) == ("Below", 6)
    assert near["differences"] == ["0203: unpainted on Below, plain on Near"]
    assert not convert("--map", "Near", "--repaint", "parent", "--rename-map", "Close")[0]
    assert info("Close")["differences"] == []

    assert "the maps within it: Close" in convert("--delete-map", "Below")[1]
    assert (info("vale")["maps"], info("vale")["joins"]) == (["vale"], [])


def test_a_plan_is_added_to_a_site(tmp_path, capsys):
    file, picture = str(tmp_path / "a.hexdesk"), tmp_path / "cave.png"
    start = ["convert", str(DATA / "vale.txt"), file, "--key", str(DATA / "vale.csv")]
    picture.write_text("no picture")
    assert main([*start, "--plan", str(picture), "--site", "cave"])
    assert "not a picture" in capsys.readouterr().err
    picture.write_bytes(png(noise(1)))
    assert not main([*start, "--plan", str(picture), "--site", "cave", "--name", "Inside"])
    assert not main(["info", file, "--map", "Inside"])
    facts = json.loads(capsys.readouterr().out)
    assert (facts["plan"], facts["parent"]) == (True, "vale")
