"""The endurance runs in brief, each in a process of its own."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

from hexdesk.ui.files.documents import SAMPLE
from tests.endurance.kills import ROOT, torment
from tests.endurance.targets import TARGETS

FILES = "campaign", "map", "key", "table", "dice"


def test_a_killed_process_comes_back_to_a_state_that_it_had_reached(tmp_path):
    """`torment` checks that, and the saved file. How much is lost is left to the long run."""
    (folder := tmp_path / "run").mkdir()
    source = Path(shutil.copy(SAMPLE, tmp_path))
    assert len(list(torment(source, folder, 1, random.Random(2), longest_s=1.5))) == 1


def run(module, *options):
    command = [sys.executable, "-m", f"tests.endurance.{module}", *options]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr[-3000:]
    return ended.stdout.splitlines()


def test_spoilt_files_of_every_kind_are_refused_or_can_be_used():
    lines = run("fuzz", "--cases", "16", "--only", *FILES)
    assert len(lines) == 5
    for line in lines:
        opened, refused, _ = (int(word) for word in line.split()[1::2])
        assert opened and refused, line


def test_every_other_parser_is_fuzzed_too():
    others = [name for name in TARGETS if name not in FILES]
    lines = run("fuzz", "--cases", "2", "--only", *others)
    assert [line.partition(":")[0] for line in lines] == others
    assert any(" 0 opened" not in line for line in lines)


def test_a_limit_is_tried_under_caps():
    assert "past it refused" in run("limits", "--untimed", "--only", "mover-route")[0]


def test_a_fault_anywhere_keeps_the_work_and_traps_nobody():
    assert run("planted")[-1] == "welcome"
