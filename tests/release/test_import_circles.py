"""No modules import each other in a circle, even inside a function or for an annotation.

The contracts in pyproject.toml hold this between folders, for the imports that run.
"""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import learnloop

ROOT = Path(learnloop.__file__).parent
# The public API has these three circles itself.
PUBLIC = {
    # PracticeSession.learner is a Learner, which starts sessions. It is imported only for the annotation.
    ("learnloop.engine.session.practice", "learnloop.engine.learner"),
    # Curriculum.from_rows makes a Curriculum as a spreadsheet does.
    ("learnloop.curriculum.course", "learnloop.formats.question_banks.rows"),
    # Curriculum.lessons makes lessons of the curriculum's own problems.
    ("learnloop.curriculum.course", "learnloop.curriculum.teaching"),
}


def imports():
    files = {
        ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in ROOT.rglob("*.py")
    }
    for module, path in files.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((module, each.name) for each in node.names if each.name in files)
            elif isinstance(node, ast.ImportFrom) and node.module in files:
                for name in (f"{node.module}.{each.name}" for each in node.names):
                    yield module, name if name in files else node.module


def test_only_the_public_api_has_circles():
    found, graph = set(imports()), TopologicalSorter()
    assert found > PUBLIC
    for importer, imported in found - PUBLIC:
        graph.add(importer, imported)
    graph.prepare()
