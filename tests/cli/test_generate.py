import json

import pytest

from hexdesk.__main__ import main


def test_a_seed_gives_the_same_map_of_the_size_asked_for(tmp_path, capsys):
    files = [tmp_path / f"{name}.hexdesk" for name in "abc"]
    for file, seed in zip(files, "778", strict=True):
        assert main(["generate", str(file), "--size", "24x15", "--seed", seed]) == 0
    assert files[0].read_bytes() == files[1].read_bytes() != files[2].read_bytes()
    main(["info", str(files[0])])
    facts = json.loads(capsys.readouterr().out)
    assert (facts["columns"], facts["rows"], sum(facts["terrain"].values())) == (24, 15, 360)


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [("a.hexdesk", "4097x2", "limit is 4,096"), ("a.doc", "2x2", "end in")],
)
def test_a_refusal_is_one_line_and_writes_nothing(tmp_path, capsys, name, size, cause):
    assert main(["generate", str(tmp_path / name), "--size", size]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert name in line
    assert cause in line
    assert not list(tmp_path.iterdir())
