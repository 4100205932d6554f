"""Feeds spoilt files to every reader. Each must be refused in one line, or open and be usable.

    python -m tests.endurance.fuzz
    python -m tests.endurance.fuzz --only map --files coast.wxx vale.tmj --cases 5000

To fuzz another reader, add it to `targets.py`.
"""

import argparse
import faulthandler
import os
import random
import shutil
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from hexdesk.base.errors import NO_MEMORY, Refusal
from hexdesk.ui.safety.overrides import guard_overrides
from tests.endurance.mutations import mutated
from tests.endurance.targets import TARGETS, contents
from tests.formats.fuzzing import garbled
from tests.formats.tiled_maps import write_land

MOST_SECONDS = 10  # of CPU, for one case
MOST_BYTES = 2 << 30
HARMLESS = ("This plugin does not support", "libpng warning")


def try_case(target, rng, path):
    start, complaints, faults = time.process_time(), [], []
    sys.excepthook = lambda _kind, error, _trace: faults.append(error)
    qInstallMessageHandler(lambda _kind, _context, words: complaints.append(words))
    faulthandler.dump_traceback_later(12 * MOST_SECONDS, exit=True)
    try:
        result = target.read(path)
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1, "the refusal is not one line"
        assert NO_MEMORY not in str(refusal)
        outcome = "refused"
    else:
        target.use(result, rng, path.parent)
        outcome = "opened"
    if faults:
        raise faults[0]
    assert not [words for words in complaints if not words.startswith(HARMLESS)], complaints
    assert time.process_time() - start < MOST_SECONDS, "it took too long"
    return outcome


def fuzz(target, files, seeds, folder):
    """A file that fails stays in the folder."""
    outcomes, seen = Counter(opened=0, refused=0, failed=0), set()
    for seed in seeds:
        rng = random.Random(seed)
        name, sound = rng.choice(list(files.items()))
        path, spoil = folder / f"{seed}-{name}", rng.choice((mutated, mutated, garbled))
        path.write_bytes(spoil(rng, sound.encode() if isinstance(sound, str) else sound))
        try:
            outcomes[try_case(target, rng, path)] += 1
            path.unlink()
        except Exception as error:
            outcomes["failed"] += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (place.filename, place.lineno) not in seen:
                seen.add((place.filename, place.lineno))
                print(path, traceback.format_exc(), sep="\n", flush=True)
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--files", nargs="+", type=Path, help="to spoil in place of the target's")
    parser.add_argument("--cases", type=int, default=1000, help="for each target")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    options = parser.parse_args()

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    faulthandler.enable()
    warnings.simplefilter("error")
    guard_overrides()
    _application = QApplication(["fuzz", "-platform", "offscreen"])
    folder = Path(tempfile.mkdtemp(prefix="hexdesk-fuzz-"))
    os.environ["HEXDESK_DATA"] = str(folder / "data")
    write_land(folder)  # the tileset that the Tiled maps name
    failed = 0
    for name in options.only:
        target = TARGETS[name]
        files = contents(*options.files or ()) or target.files()
        outcomes = fuzz(target, files, range(options.seed, options.seed + options.cases), folder)
        counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
        print(f"{name}: {counts}", flush=True)
        failed += outcomes["failed"]
    if not failed:
        shutil.rmtree(folder)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
