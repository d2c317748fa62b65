import ast
from collections import Counter

from engine.folders import PROJECT_ROOT

SOURCES = [
    path
    for package in ("benchmarks", "bluffr_site", "engine", "play")
    for path in (PROJECT_ROOT / package).rglob("*.py")
    if "migrations" not in path.parts
]


def test_no_class_name_is_defined_twice():
    modules = (ast.parse(path.read_text()) for path in SOURCES)
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    del names["Command"]  # Django finds each of its commands by this name
    assert [name for name, count in names.items() if count > 1] == []
