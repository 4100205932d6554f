"""The figures as Markdown, and what they say about the targets."""

from tests.benchmarks.plan import Case, Ratio, target_of
from tests.benchmarks.runner import Gap


class Report:
    def __init__(self, figure):
        self._figure = figure
        self._judged, self._missed, self.failures = 0, [], []

    def table(self, table):
        lines = [["Work", *_headings(table.cases), "Target"]]
        lines.append(["---", *["--:"] * (len(table.cases) + 1)])
        notes = {table.note: None}
        for row in table.rows:
            figures = {case: self._figure(row, case) for case in table.cases}
            if all(figure is None for figure in figures.values()):
                continue
            if listings := {case: at for case, at in figures.items() if isinstance(at, str)}:
                notes |= {
                    f"{row.title}, {_named(case)}:\n\n{at}": None for case, at in listings.items()
                }
                continue
            cells = [self._cell(row, case, figure) for case, figure in figures.items()]
            lines.append([row.title, *cells, _targets(row, table.cases)])
            gaps = (at for at in figures.values() if isinstance(at, Gap) and not at.failed)
            notes |= {f"Cells are empty because {gap.reason}.": None for gap in gaps}
            self._judge(row, figures)
        if not any(line[-1] for line in lines[2:]):
            lines = [line[:-1] for line in lines]
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return "\n\n".join(filter(None, [f"## {table.title}", grid, *notes])) + "\n"

    def verdict(self):
        count = sum(count for count, _ in self._missed)
        parts = [
            "## Targets that are missed",
            f"{count} of the {self._judged} figures that have a target miss it."
            + " They are in bold above." * bool(count),
            "\n".join(line for _, line in self._missed),
        ]
        if not self._judged:
            parts.clear()
        if self.failures:
            parts += ["## Not measured", "\n".join(self.failures)]
        return "\n\n".join(filter(None, parts))

    def _cell(self, row, case, figure):
        if isinstance(figure, Gap) and figure.failed:
            self.failures.append(f"- {row.title} ({_named(case)}): {figure.reason}")
            return f"failed: {figure.reason.replace('|', '/')}"
        if not isinstance(figure, float):
            return ""
        return f"**{_number(row, figure)}**" if _misses(row, case, figure) else _number(row, figure)

    def _judge(self, row, figures):
        figures = {case: at for case, at in figures.items() if isinstance(at, float)}
        self._judged += sum(target_of(row, case) is not None for case in figures)
        if missed := {case: at for case, at in figures.items() if _misses(row, case, at)}:
            worst = max(missed, key=lambda case: missed[case] / (target_of(row, case) or 1))
            others = f", the worst of {len(missed)} misses" * (len(missed) > 1)
            line = (
                f"- {row.title}: {_number(row, missed[worst])} against "
                f"{target_of(row, worst):,g} ({_named(worst)}){others}."
            )
            self._missed.append((len(missed), line))


def _misses(row, case, figure):
    return (target := target_of(row, case)) is not None and figure > target


def _number(row, figure):
    return f"{figure:,.{2 if isinstance(row, Ratio) else 1 if figure < 100 else 0}f}"


def _targets(row, cases):
    targets = [target_of(row, case) for case in cases]
    if len(set(targets)) == 1:
        return "" if targets[0] is None else f"{targets[0]:,g}"
    sized = zip(cases, targets, strict=True)
    return ", ".join({f"{at:,g} at {_size(case)}": None for case, at in sized if at is not None})


def _size(case):
    return case.size.replace("x", " x ")


def _kind(case):
    source = "Generated" if case.source == "generated" else f"From {case.source.capitalize()}"
    return f"{source}, {case.style}"


def _named(case):
    return _size(case) if case == Case(case.size) else f"{_size(case)}; {_kind(case).lower()}"


def _headings(cases):
    one_size = len({case.size for case in cases}) == 1 < len(cases)
    return [(_kind if one_size else _named)(case) for case in cases]
