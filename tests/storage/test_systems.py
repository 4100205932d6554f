"""How Windows and macOS treat files. Where this is neither, their answers are played by mocks."""

import errno
import os
import sys
import unicodedata
from pathlib import Path
from types import SimpleNamespace

import pytest

from hexdesk.base import files
from hexdesk.base.errors import FileProblem
from hexdesk.base.files import atomic_write
from hexdesk.storage import backups
from hexdesk.storage.backups import back_up, backed_up_files, backups_of
from hexdesk.storage.guard import is_among
from hexdesk.storage.places import file_key
from hexdesk.storage.writing import write_archive


def spellings(folder, name):
    return [folder / unicodedata.normalize(form, name) for form in ("NFC", "NFD")]


def save(path, words):
    write_archive(path, [("words", words)])
    back_up(path)


def write(path):
    with atomic_write(path) as stream:
        stream.write(b"new")


@pytest.mark.parametrize("name", ["Forêt", "é" * 45, "한국", "ガイド", "Été/vale"])
def test_both_forms_of_an_accent_name_one_file(tmp_path, name):
    one, other = spellings(tmp_path, f"{name}.hexdesk")
    for path, words in ((one, "first"), (other, "second")):
        path.parent.mkdir(exist_ok=True)
        save(path, words)
    assert file_key(one) == file_key(other) != file_key(tmp_path / "Foret.hexdesk")
    assert backups_of(one) == backups_of(other)
    assert (len(backups_of(one)), len(backed_up_files())) == (2, 1)


def test_backups_that_were_filed_under_separate_accents_are_still_found(tmp_path, monkeypatch):
    one, other = spellings(tmp_path, "Forêt.hexdesk")
    with monkeypatch.context() as earlier:
        earlier.setattr(backups, "composed", Path)
        save(other, "first")
    save(one, "second")
    assert [backup.serial for backup in backups_of(one)] == [2, 1]
    assert len(backed_up_files()) == 1


def test_files_are_told_apart_on_a_drive_that_numbers_none(tmp_path, monkeypatch):
    def unnumbered(path, stat=os.stat, **options):
        mode, _, *rest = stat(path, **options)
        return os.stat_result((mode, 0, *rest))

    for name in "ab":
        (tmp_path / name).touch()
    monkeypatch.setattr(Path, "stat", unnumbered)
    assert is_among(tmp_path / "a", [tmp_path / "b", tmp_path / "a"])
    assert not is_among(tmp_path / "a", [tmp_path / "b"])


@pytest.mark.skipif(
    sys.platform != "win32" or sys.version_info < (3, 13, 5), reason="of the Python we ship"
)
def test_saving_works_on_a_drive_that_cannot_resolve_paths(tmp_path, monkeypatch):
    def unrecognised(path):
        raise OSError(0, "The volume does not contain a recognized file system", path, 1005)

    monkeypatch.setattr("ntpath._getfinalpathname", unrecognised)
    save(tmp_path / "vale.hexdesk", "first")
    assert len(backups_of(tmp_path / "vale.hexdesk")) == 1


@pytest.mark.parametrize("offered", [True, False])
def test_a_mac_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch, offered):
    def control(_handle, request):
        if not offered:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        asked.append(request)

    asked = []
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda _handle: asked.append("plain"))
    write(tmp_path / "a")
    assert asked[0] == ("full" if offered else "plain")


def test_a_file_that_another_program_holds_is_left_and_the_cause_named(tmp_path, monkeypatch):
    def denied(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    (path := tmp_path / "a.pdf").write_bytes(b"old")
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", denied)
    with path.open("rb"), pytest.raises(FileProblem, match="open in another program"):
        write(path)
    assert [at.read_bytes() for at in tmp_path.iterdir()] == [b"old"]


def test_a_guarded_folder_is_not_said_to_be_gone(tmp_path, monkeypatch):
    def not_found(*_):
        raise FileNotFoundError(errno.ENOENT, "No such file or directory")

    monkeypatch.setattr(Path, "open", not_found)
    with pytest.raises(FileProblem, match="Controlled folder access"):
        write(tmp_path / "a")
    with pytest.raises(FileProblem, match="No such file"):
        write(tmp_path / "gone" / "a")
