"""Times hexdesk through its windows and its command line, beside Tiled.

See docs/development/speed.md.
"""

import argparse
import os
import platform
import secrets
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.inputs import Inputs
from tests.benchmarks.parts import PARTS, tables_of
from tests.benchmarks.plan import SOURCES, STYLES
from tests.benchmarks.report import Report
from tests.benchmarks.runner import Runner


def size(text):
    columns, rows = map(int, text.split("x"))
    if columns < 30 or rows < 20:
        raise argparse.ArgumentTypeError("the gestures need a map of 30x20 or more")
    return text


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    add("--rows", nargs="+", metavar="WORDS", default=[""], help="rows whose titles hold these")
    add("--sizes", nargs="+", type=size, metavar="300x300", help="in place of each part's own")
    add("--sources", nargs="+", choices=SOURCES)
    add("--styles", nargs="+", choices=STYLES)
    add("--seed", type=int, help="of every map and gesture; random unless given")
    add("--list", action="store_true", help="name the chosen rows, and time nothing")
    add("--keep", type=Path, metavar="FOLDER", help="keep the maps, and use them again")
    add("--photograph", action="store_true", help="keep screenshots there too, which is slower")
    add("--cpu", action="store_true", help="on a busy machine: processor time, not wall time")
    add("--profile", action="store_true", help="profile the rows that are timed in-process")
    return parser.parse_args()


def chosen_tables(options):
    for part in options.parts:
        for table in tables_of(part, options.sizes, options.sources, options.styles):
            rows = [
                row
                for row in table.rows
                if any(words.casefold() in row.title.casefold() for words in options.rows)
            ]
            if rows:
                yield part, replace(table, rows=rows)


def main():
    options, start = arguments(), time.perf_counter()
    if not (tables := list(chosen_tables(options))):
        sys.exit("No row has such a title; see --list.")
    if options.list:
        print(*{f"{part}: {row.title}": 0 for part, at in tables for row in at.rows}, sep="\n")
        return
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the program has it, for rows timed in-process
    os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # the real system is not asked to stay awake
    seed = secrets.randbelow(10_000) if options.seed is None else options.seed
    print(
        f"Seed {seed}, on {os.cpu_count()} cores ({platform.machine()} {platform.system()}, Python "
        f"{platform.python_version()}). Times are milliseconds of "
        f"{'processor' if options.cpu else 'wall'} time{', profiled' * options.profile}.\n"
    )
    with tempfile.TemporaryDirectory(prefix="hexdesk-bench-") as scratch:
        folder = (options.keep or Path(scratch)).absolute() / f"seed-{seed}"
        folder.mkdir(parents=True, exist_ok=True)
        runner = Runner(Inputs(folder, seed, options.cpu, options.photograph), options.profile)
        report = Report(runner.figure)
        for _, table in tables:
            runner.run(table)
            print(report.table(table), flush=True)
    print(report.verdict())
    print(f"The run took {time.perf_counter() - start:.0f} s.", file=sys.stderr)
    sys.exit(bool(report.failures))


if __name__ == "__main__":
    main()
