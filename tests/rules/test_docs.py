import re
import tomllib
from pathlib import Path

import pytest

from hexdesk.formats.text.markdown import MarkdownTable, blocks

ROOT = Path(__file__).resolve().parents[2]
PROOFS = tomllib.loads(Path(__file__).with_name("proofs.toml").read_text("utf-8"))


@pytest.mark.parametrize("page", PROOFS)
def test_each_rule_in_the_manual_has_its_tests(page):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    tables = [at for at in blocks(text) if isinstance(at, MarkdownTable)]
    rules = [cells[0] for at in tables if at.rows[0][1][0] == "Rule" for _, cells in at.rows[1:]]
    openings = [next(filter(rule.startswith, PROOFS[page]), rule) for rule in rules]
    assert sorted(openings) == sorted(PROOFS[page])


def test_the_tests_of_the_rules_exist():
    sources = "".join(file.read_text("utf-8") for file in ROOT.glob("tests/**/test_*.py"))
    named = {name for page in PROOFS.values() for names in page.values() for name in names}
    assert named - set(re.findall(r"^def (test_\w+)", sources, re.MULTILINE)) == set()


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/*.md")), ids=lambda page: page.name)
def test_pages_for_the_gm_name_no_tests_or_modules(page):
    assert re.findall(r"\btest_\w+|\btests[./]\w+|\w+\.py\b", page.read_text("utf-8")) == []
