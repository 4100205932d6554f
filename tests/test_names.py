"""A class name means one thing throughout hexdesk."""

import ast
from collections import defaultdict
from pathlib import Path

import hexdesk

PACKAGE = Path(hexdesk.__file__).parent
# Each game has its own version of these.
GAME_RULES = {"TimeRules", "WeatherRules"}


def test_no_two_public_classes_share_a_name():
    files = defaultdict(list)
    for path in sorted(PACKAGE.rglob("*.py")):
        file = path.relative_to(PACKAGE).as_posix()
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                files[node.name].append(file)
    shared = {name: found for name, found in files.items() if len(found) > 1}
    for name in GAME_RULES:
        assert all(file.startswith("rules/") for file in shared.pop(name))
    assert shared == {}
