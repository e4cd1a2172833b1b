"""`lint-imports` holds the packages' order. This holds that no two modules need each other, even inside a function."""

import graphlib

import grimp


def test_no_import_runs_in_a_circle():
    graph = grimp.build_graph("boardgen", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(graphlib.TopologicalSorter(imports).static_order()) == graph.modules
