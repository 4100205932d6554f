"""Kills the real program at random moments while it edits, plays and saves.

    python -m tests.endurance.kills --kills 200

After each kill the saved file must open, and the next start must come back to a state that the
campaign was in at most 2 s before the kill. With QT_QPA_PLATFORM set, the window is on that.
"""

import argparse
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hexdesk.base.bundled import SAMPLE_MAPS
from hexdesk.storage.reading import load_campaign
from tests.endurance.victim import state_of

MOST_LOST_S = 2
ROOT = Path(__file__).parents[2]
KILLS_PER_CAMPAIGN = 5


class Life:
    """One run of the program."""

    def __init__(self, file, folder, seed):
        self._said = folder / f"{seed}.txt"
        environment = {"QT_QPA_PLATFORM": "offscreen", "PYTHONFAULTHANDLER": "1", **os.environ}
        environment["HEXDESK_DATA"] = str(folder / "data")
        with self._said.open("w") as said, self._said.with_suffix(".errors").open("w") as errors:
            command = [sys.executable, "-m", "tests.endurance.victim", str(file), str(seed)]
            self._process = subprocess.Popen(
                command, cwd=ROOT, env=environment, stdout=said, stderr=errors
            )

    @property
    def events(self):
        """Each as its time, its kind and the campaign's state."""
        lines = (line.split() for line in self._said.read_text().split("\n")[:-1])
        return [(float(when), kind, state) for when, kind, state in lines]

    def wait_for(self, *kinds, after=0):
        deadline = time.time() + 120
        while not any(kind in kinds and when > after for when, kind, _ in self.events):
            self._check_alive()
            if time.time() > deadline:
                self._process.send_signal(signal.SIGABRT)  # so that it says where it hangs
                self._process.wait()
            time.sleep(0.002)

    def _check_alive(self):
        assert self._process.poll() is None, self._said.with_suffix(".errors").read_text()

    def kill(self):
        self._check_alive()
        self.end()
        self.killed_at = time.time()

    def end(self):
        self._process.kill()
        self._process.wait()

    def seconds_lost(self, recovered):
        """Since the campaign was last in that state; None if it never was."""
        states = [(when, state) for when, _, state in self.events]
        ends = [when for when, _ in states[1:]] + [self.killed_at]
        left = [end for (_, state), end in zip(states, ends, strict=True) if state == recovered]
        return self.killed_at - left[-1] if left else None


def check_saved(file, life, before):
    """It holds the last save, or the one that the kill interrupted."""
    saved, events = state_of(load_campaign(file)), life.events
    allowed = [before, *(state for _, kind, state in events if kind == "saved")][-1:]
    if mid_save := events[-1][1] == "saving":
        allowed.append(events[-1][2])
    assert saved in allowed, "the saved file is none that was saved"
    return mid_save


def torment(source, folder, kills, rng, longest_s):
    """Yields the seconds lost to each kill, and whether it fell inside a save."""
    # A sample is opened as a campaign that has never been saved.
    file = source if source.parent == SAMPLE_MAPS else Path(shutil.copy(source, folder))
    last, mid_save = None, False
    for remaining in range(kills, -1, -1):
        before = state_of(load_campaign(file))
        life = Life(file, folder, rng.getrandbits(32))
        try:
            life.wait_for("restored", "opened")
            if last:
                lost = last.seconds_lost(life.events[0][2])
                assert lost is not None, "what came back is no state that the campaign was in"
                yield lost, mid_save
            if remaining:
                life.wait_for("state")
                time.sleep(rng.uniform(0, longest_s))
                if file != source and rng.random() < 0.25:  # or few kills would hit a save
                    life.wait_for("saving", after=time.time())
                    time.sleep(rng.uniform(0, 0.008))
                life.kill()
                mid_save = check_saved(file, life, before)
                last = life
        finally:
            life.end()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--longest", type=float, default=6, help="seconds of work before a kill")
    parser.add_argument("--file", type=Path, help="a campaign to copy in place of the samples")
    options = parser.parse_args()
    rng, results = random.Random(options.seed), []
    while left := options.kills - len(results):
        with tempfile.TemporaryDirectory() as name:
            source = options.file or rng.choice(sorted(SAMPLE_MAPS.glob("*.hexdesk")))
            (folder := Path(name, "run")).mkdir()
            if not options.file and len(results) // KILLS_PER_CAMPAIGN % 3 < 2:
                source = Path(shutil.copy(source, name))
            for result in torment(
                source, folder, min(left, KILLS_PER_CAMPAIGN), rng, options.longest
            ):
                results.append(result)
                print(
                    f"{len(results)}: lost {result[0]:.2f} s{', in a save' * result[1]}", flush=True
                )
    losses = sorted(lost for lost, _ in results)
    print(
        f"{len(results)} kills, {sum(hit for _, hit in results)} of them in a save; "
        f"lost {losses[len(losses) // 2]:.2f} s at the median and {losses[-1]:.2f} s at most"
    )
    return losses[-1] > MOST_LOST_S


if __name__ == "__main__":
    sys.exit(main())
