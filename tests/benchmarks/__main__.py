"""Times hexdesk through its real windows and its command line. See docs/speed.md."""

import argparse
import os
import platform
import sys

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QApplication

from tests.benchmarks import commands, windows

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--sizes", nargs="+", default=["30x20", "300x300", "1000x1000"])
parser.add_argument("--seed", type=int, default=2027)
parser.add_argument("--only", choices=("windows", "commands"))
options = parser.parse_args()

application = QApplication(sys.argv[:1])
print(f"{platform.machine()}, {os.cpu_count()} cores, Qt platform {application.platformName()}\n")
columns = {}
for size in options.sizes:
    shape = tuple(map(int, size.split("x")))
    columns[size] = {}
    for part in (windows, commands):
        if options.only in (None, part.__name__.rpartition(".")[2]):
            columns[size] |= part.measure(shape, options.seed)

print("| Work |", " | ".join(columns), "|")
print("|---" * (len(columns) + 1) + "|")
for work in dict.fromkeys(work for figures in columns.values() for work in figures):
    cells = (f"{figures[work]:,.0f}" if work in figures else "" for figures in columns.values())
    print(f"| {work} |", " | ".join(cells), "|")
