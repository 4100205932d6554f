"""Gives the real command line a file at each limit, one past it, and one of a quarter the size.

    python -m tests.endurance.limits
    python -m tests.endurance.limits --only xml-junk movers

To try another limit, add it to `limit_files.py`.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from hexdesk.base.errors import NO_MEMORY
from tests.endurance.kills import ROOT
from tests.endurance.limit_files import LIMITS

MOST_SECONDS, MOST_MB = 60, 3072  # of CPU and memory, at a limit
REFUSAL_SECONDS = 4  # past it, with the program's start
# Four times the work may cost twice what is in proportion, and a little for noise.
GROWTH, NOISE_SECONDS, NOISE_MB = 8, 1, 50

_CAPPED = f"""
import atexit, json, re, sys, time
from hexdesk.__main__ import main

def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) >> 10

if linux := sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, ({MOST_MB} << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, ({MOST_SECONDS},) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
status = main()
print(json.dumps([status, time.process_time(), peak() if linux else 0]))
"""


class Outcome(NamedTuple):
    refusal: str
    seconds: float
    mb: int

    def __str__(self):
        return f"{'refused' if self.refusal else 'read'} in {self.seconds:.1f} s, {self.mb} MB"


def tried(limit, count):
    with tempfile.TemporaryDirectory(prefix="hexdesk-limit-") as scratch:
        file = Path(scratch, limit.file)
        made = limit.make(count)
        for name, data in made.items() if isinstance(made, dict) else [("", made)]:
            (file / name).parent.mkdir(exist_ok=True)
            (file / name).write_bytes(data.encode() if isinstance(data, str) else data)
        del made, data
        words = [at.format(file=file, out=Path(scratch, "out")) for at in limit.command]
        command = [sys.executable, "-c", _CAPPED, *words]
        steps = file.read_text("utf-8") if words[0] == "play" else ""
        ended = subprocess.run(
            command, cwd=ROOT, input=steps, capture_output=True, text=True, errors="replace"
        )
    assert not ended.returncode, f"{count:,} ended with {ended.returncode}: {ended.stderr[-300:]}"
    *said, figures = ended.stdout.splitlines()
    status, seconds, mb = json.loads(figures)
    assert not status or len(ended.stderr.splitlines()) == 1, "the refusal is not one line"
    assert NO_MEMORY not in ended.stderr, f"{count:,} ran out of memory"
    # One part may be left out, where the rest can be read.
    left_out = re.search(f"the limit [^;]*{limit.named}", "".join(said) + ended.stderr) is not None
    return Outcome(ended.stderr if status else limit.named * left_out, seconds, mb)


def check(limit, idle):
    """With no `idle` figures to go by, only what is read and refused."""
    past = tried(limit, limit.most + limit.step)
    print(f"past it {past}", end="; ", flush=True)
    at = tried(limit, limit.most)
    print(f"at it {at}", end="; " if idle else "\n", flush=True)
    assert limit.named in past.refusal, f"the limit is not named: {past.refusal}"
    assert limit.junk or not at.refusal, at.refusal
    if not idle:
        return
    quarter = tried(limit, limit.most // 4)
    print(f"a quarter {quarter}", flush=True)
    assert limit.partly or past.seconds < REFUSAL_SECONDS, "it is not refused at once"
    for figure, noise in (("seconds", NOISE_SECONDS), ("mb", NOISE_MB)):
        small, large = (
            max(getattr(one, figure) - getattr(idle, figure), 0) for one in (quarter, at)
        )
        assert large <= GROWTH * small + noise, f"{figure} grow faster than the work"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=LIMITS, default=list(LIMITS))
    parser.add_argument("--untimed", action="store_true", help="judge no time or growth")
    options = parser.parse_args()
    idle, failed = None if options.untimed else tried(LIMITS["side"], 1), False
    for name in options.only:
        print(f"{name}, {LIMITS[name].most:,}:", end=" ", flush=True)
        try:
            check(LIMITS[name], idle)
        except AssertionError as error:
            print(f"FAILED: {error}", flush=True)
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
