from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_in_a_ring():
    """Imports inside functions and under TYPE_CHECKING count too. A ring raises, and is named."""
    graph = grimp.build_graph("boardwidget", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100
