import os
import re
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from hexdesk.base import files
from hexdesk.base.errors import FileProblem
from hexdesk.storage import backups
from hexdesk.storage.backups import Backup, back_up, backups_of, worth_keeping
from hexdesk.storage.stamps import stamp_of
from hexdesk.storage.writing import write_archive
from tests.support import DATA


def save(path, words):
    write_archive(path, [("pictures/words", words.ljust(1000))])
    back_up(path)


def test_a_stamp_follows_the_contents_and_not_the_clock(tmp_path):
    path = tmp_path / "vale.hexdesk"
    assert stamp_of(path) is None
    save(path, "first")
    first, times = stamp_of(path), path.stat()
    os.utime(path, (0, 0))
    assert stamp_of(path) == first
    save(path, "other")
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert path.stat().st_size == times.st_size
    assert stamp_of(path) != first


def test_each_version_is_kept_once_and_not_beside_the_campaign(tmp_path, data_folder):
    path = tmp_path / "vale.hexdesk"
    for words in ("first", "first", "second", "first"):
        save(path, words)
    kept = backups_of(path)
    assert [b"first" in at.path.read_bytes() for at in kept] == [True, False, True]
    assert all(at.path.is_relative_to(data_folder) for at in kept)
    assert list(tmp_path.iterdir()) == [path]
    assert backups_of(tmp_path / "elsewhere" / "vale.hexdesk") == []


def test_two_years_of_weekly_games_thin_out_but_keep_each_recent_evenings_ends():
    kept, evenings, start = [], [], datetime(2025, 1, 7, 18).astimezone()
    for week in range(104):
        evenings.append([start + timedelta(weeks=week, minutes=15 * at) for at in range(14)])
        for now in evenings[-1]:
            kept = worth_keeping([Backup(now, "", 1, Path()), *kept], now)
    times = {backup.time for backup in kept}
    assert len(kept) < 80
    assert {evenings[0][0], *evenings[-1][-10:]} <= times
    assert all({evening[0], evening[-1]} <= times for evening in evenings[-4:])
    assert len({(time.year, time.month) for time in times}) == 24


def test_size_is_bounded_for_each_campaign_and_for_all(tmp_path, monkeypatch):
    small, large = tmp_path / "small.hexdesk", tmp_path / "large.hexdesk"
    monkeypatch.setattr(backups, "MOST_BYTES_EACH", 4000)
    for count in range(5):
        save(small, str(count))
    assert len(backups_of(small)) == 3
    monkeypatch.setattr(backups, "MOST_BYTES_IN_ALL", 12_000)
    for count in range(5):
        save(large, str(count) * 5000)
    assert (len(backups_of(small)), len(backups_of(large))) == (1, 2)


def test_the_newest_good_backup_passes_over_damaged_ones(tmp_path):
    path = Path(shutil.copyfile(DATA / "format-1.hexdesk", tmp_path / "vale.hexdesk"))
    back_up(path)
    save(path, "no campaign")
    damaged, good = backups_of(path)
    assert backups.newest_good(path) == good
    assert (backups.day_reached(good), backups.day_reached(damaged)) == (1, None)
    assert abs(good.time - datetime.now(UTC)) < timedelta(minutes=10)


def test_a_read_only_file_is_not_replaced(tmp_path):
    save(path := tmp_path / "vale.hexdesk", "first")
    path.chmod(0o444)
    with pytest.raises(FileProblem, match="read-only"):
        save(path, "second")
    assert b"first" in path.read_bytes()


def test_a_file_that_windows_holds_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    def held(scratch, target, replace=Path.replace):
        if len(pauses) < 2:
            raise PermissionError(13, "Access is denied")
        replace(scratch, target)

    pauses = []
    monkeypatch.setattr(files.time, "sleep", pauses.append)
    monkeypatch.setattr(Path, "replace", held)
    save(path := tmp_path / "vale.hexdesk", "first")
    assert b"first" in path.read_bytes()


def test_only_old_scratch_files_are_swept(tmp_path):
    names = [".hexdesk-0123456789ab.tmp", ".hexdesk-ba9876543210.tmp", ".hexdesk-mine.tmp"]
    for name in names:
        (tmp_path / name).touch()
    for name in names[::2]:
        os.utime(tmp_path / name, (0, 0))
    files.sweep_scratch(tmp_path)
    assert sorted(at.name for at in tmp_path.iterdir()) == names[1:]


@pytest.fixture
def save_at(tmp_path, monkeypatch):
    """Saves a new version with the clock at some time, and gives the versions that are kept."""
    path, versions = tmp_path / "vale.hexdesk", iter(range(1000))

    def at(time):
        clock = type("Clock", (datetime,), {"now": staticmethod(lambda zone: time)})
        monkeypatch.setattr(backups, "datetime", clock)
        save(path, f"<{next(versions)}>")
        kept = backups_of(path)
        return {int(re.search(rb"<(\d+)> {9}", one.path.read_bytes())[1]): one.time for one in kept}

    return at


@pytest.mark.parametrize("days_off", [3650, 40, -40, -9000])
@pytest.mark.parametrize("wrong_saves", [1, 14])
def test_a_wrong_clock_costs_no_backup_and_misdates_only_its_own(save_at, days_off, wrong_saves):
    start = datetime(2025, 3, 1, 12, tzinfo=UTC)
    for day in range(20):
        before = save_at(start + timedelta(days=day))
    for minute in range(wrong_saves):
        kept = save_at(start + timedelta(days=20 + days_off, minutes=minute))
    assert next(iter(kept)) == 19 + wrong_saves
    for minute in range(12):
        kept = save_at(now := start + timedelta(days=21, minutes=minute))
    assert len(before) == 20 and before.items() <= kept.items()
    assert list(kept) == sorted(kept, reverse=True)
    assert kept[31 + wrong_saves] == now
    assert {19 + wrong_saves, 20 + wrong_saves} <= kept.keys()


def test_backups_that_were_dated_ahead_before_there_were_serials_are_put_right(tmp_path):
    save(path := tmp_path / "vale.hexdesk", "first")
    (old,) = backups_of(path)
    old.path.rename(old.path.with_name(f"2099-01-01T00-00-00.000001+0000 {old.stamp}.hexdesk"))
    save(path, "second")
    kept = backups_of(path)
    assert [b"second" in at.path.read_bytes() for at in kept] == [True, False]
    assert all(abs(at.time - datetime.now(UTC)) < timedelta(minutes=10) for at in kept)


def test_a_replaced_campaign_outlasts_the_saves_of_its_successor(tmp_path):
    path = tmp_path / "vale.hexdesk"
    for words in ("early", "precious"):
        save(path, words)
    back_up(path, replaced=True)
    assert [at.replaced for at in backups_of(path)] == [True, False]
    for number in range(15):
        save(path, str(number))
    assert [at.replaced for at in backups_of(path) if b"precious" in at.path.read_bytes()] == [True]
