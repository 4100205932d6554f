from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """import-linter compares siblings only, and so misses a circle through an `__init__.py`."""
    graph = grimp.build_graph("hexdesk", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "hexdesk.ui.play.dock" in imports["hexdesk.ui.play.commands"]  # for type checking only
    assert "hexdesk.ui.party.dialog" in imports["hexdesk.ui.party.commands"]  # inside a function
    TopologicalSorter(imports).prepare()  # raises an error that lists the circle
