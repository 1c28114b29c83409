"""The package stays easy to take in."""

import ast
from collections import Counter
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "reportgen"
MODULES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")}
CLASSES = [n for tree in MODULES.values() for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]


def test_no_folder_has_over_fifteen_modules():
    folders = Counter(path.parent for path in MODULES if path.name != "__init__.py")
    assert [folder.name for folder, count in folders.items() if count > 15] == []


def test_no_class_name_means_two_things():
    assert [name for name, count in Counter(n.name for n in CLASSES).items() if count > 1] == []


def test_every_module_and_class_says_what_it_is():
    assert [path.name for path, tree in MODULES.items() if not ast.get_docstring(tree)] == []
    assert [node.name for node in CLASSES if not ast.get_docstring(node)] == []
