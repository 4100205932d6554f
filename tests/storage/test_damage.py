"""A damaged file is refused in one line. `tests/endurance/fuzz.py` tries many more."""

import json
import random
import zipfile

import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.storage.format import archive as archives
from hexdesk.storage.format.journal import digest
from hexdesk.storage.reading import load_campaign, open_file
from tests.support import DATA, fingerprint

FIXTURE = DATA / "format-2.hexdesk"
WHOLE = FIXTURE.read_bytes()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "trip.hexdesk"


def parts():
    with zipfile.ZipFile(FIXTURE) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def refusal(path):
    """The message, or None if the file opens."""
    try:
        open_file(path)
    except FileProblem as problem:
        (line,) = str(problem).splitlines()
        assert line.startswith(str(path))
        return problem.cause
    return None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a hexdesk campaign"),
        (WHOLE[: len(WHOLE) // 2], "cut short"),
        ({"word/document.xml": ""}, "not a hexdesk campaign"),
        ({"manifest.json": '{"format": "hexdesk", "version": 99, "more": 1}'}, "newer version"),
        ({"manifest.json": '{"format": "hexdesk", "version": 1}'}, "world.json is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(path, content, cause):
    if isinstance(content, bytes):
        path.write_bytes(content)
    elif content:
        write(path, content)
    assert cause in refusal(path)


def test_the_limit_of_unpacked_size_is_named(path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 2**20)
    write(path, parts() | {"padding": bytes(2**20)})
    assert "limit of 1 MB" in refusal(path)


def test_changed_bytes_are_refused_or_harmless(path):
    rng, whole = random.Random(1), fingerprint(load_campaign(FIXTURE))
    refused = 0
    for _ in range(300):
        data = bytearray(WHOLE)
        data[rng.randrange(len(data))] = rng.choice((0, 1, 12, 14, 255, rng.randrange(256)))
        path.write_bytes(data)
        if refusal(path):
            refused += 1
        else:
            assert fingerprint(load_campaign(path)) == whole
    assert refused > 150


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"day":1', b'"day":"one"', "damaged: day"),
        (b"}\n", b"", "damaged"),
        (b"\n", b"\r\n", None),
    ],
)
def test_a_journal_edited_elsewhere_is_checked_at_once(path, old, new, cause):
    members = parts()
    write(path, members | {"journal.jsonl": members["journal.jsonl"].replace(old, new)})
    if cause:
        assert cause in refusal(path)
    else:
        assert fingerprint(load_campaign(path)) == fingerprint(load_campaign(FIXTURE))


def test_a_wrong_line_under_a_right_digest_costs_only_itself(path):
    members = parts()
    journal = b"rubbish\n" + members["journal.jsonl"]
    play = json.loads(members["play.json"]) | {"journal_digest": digest(journal)}
    write(path, members | {"journal.jsonl": journal, "play.json": json.dumps(play)})
    entries = load_campaign(path).journal
    assert (entries[0].events[0].text, entries[1].step.verb) == (
        "This entry cannot be read.",
        "start",
    )
