"""Measures in processes of their own, so that a crash or a hang costs only its own cell."""

import cProfile
import multiprocessing
import os
import pstats
import signal
import sys
import tempfile
import time
import traceback
from contextlib import ExitStack
from dataclasses import dataclass

from tests.benchmarks.plan import Missing, Ratio

_PATIENCE_S = 300


@dataclass(frozen=True)
class Gap:
    """Why there is no figure."""

    reason: str
    failed: bool = True


class Runner:
    def __init__(self, inputs, profile=False):
        self.inputs, self.profile = inputs, profile
        self._results = {}

    def run(self, table):
        rows = [
            one
            for row in table.rows
            for one in ((row.above, row.below) if isinstance(row, Ratio) else (row,))
        ]
        for column in table.cases:
            wanted = {}
            for row in rows:
                if (case := row.case(column)) and (
                    row.stage,
                    row.measure,
                    case,
                ) not in self._results:
                    wanted.setdefault((row.stage, case), {}).setdefault(row.measure, row.title)
            for (stage, case), titles in wanted.items():
                while left := [at for at in titles if (stage, at, case) not in self._results]:
                    self._in_process(stage, case, left, titles)

    def figure(self, row, column):
        """A number, a listing in Markdown, a Gap, or None where the row does not apply."""
        if isinstance(row, Ratio):
            pair = self.figure(row.above, column), self.figure(row.below, column)
            return pair[0] / pair[1] if all(isinstance(at, float) for at in pair) else None
        result = self._results.get((row.stage, row.measure, row.case(column)))
        if isinstance(result, dict):
            result = result[row.key]
        return result if result is None or isinstance(result, Gap | str) else float(result)

    def _in_process(self, stage, case, measures, titles):
        """It stops at the first measure that fails, which may have spoilt the stage."""
        context = multiprocessing.get_context("spawn")
        reader, writer = context.Pipe(duplex=False)
        work = writer, self.inputs, stage, case, measures, self.profile
        process = context.Process(target=_work, args=work)
        process.start()
        writer.close()
        try:
            if gap := _received(reader):
                self._results.update({(stage, at, case): gap for at in measures})
                return
            for measure in measures:
                start = time.perf_counter()
                result = self._results[stage, measure, case] = _received(reader)
                took = time.perf_counter() - start
                print(f"{case}: {titles[measure]} ({took:.1f} s)", file=sys.stderr)
                if isinstance(result, Gap):
                    return
        finally:
            for stop in (process.terminate, process.kill):
                process.join(10)
                stop()


def _received(reader):
    try:
        return reader.recv() if reader.poll(_PATIENCE_S) else Gap(f"over {_PATIENCE_S} s")
    except EOFError:
        return Gap("the process died")


def _work(writer, inputs, stage, case, measures, profile):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that a stage ends its programs
    os.dup2(2, 1)  # standard output is for the tables
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(dir=inputs.folder))
        for name in ("HEXDESK_DATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"):
            os.environ[name] = tempfile.mkdtemp(dir=home)
        os.environ.update(QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="default.warning=false")
        tempfile.tempdir = home
        try:
            subject = stack.enter_context(stage(inputs, case))
            writer.send(None)
            for measure in measures:
                writer.send(_profiled(measure, subject) if profile else measure(subject))
        except Missing as missing:
            writer.send(Gap(str(missing), failed=False))
        except Exception as error:
            traceback.print_exc()
            writer.send(Gap(str(error).strip().split("\n")[-1][:120] or type(error).__name__))


def _profiled(measure, subject):
    with cProfile.Profile() as profile:
        result = measure(subject)
    pstats.Stats(profile).sort_stats("cumulative").print_stats("hexdesk|PySide|numpy", 40)
    return result
