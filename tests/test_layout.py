"""The package stays easy to take in."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from reportgen.analysis import tasks
from reportgen.analysis.core.layer import Layer
from reportgen.metrics.registry import METRICS
from reportgen.resources import TEMPLATES

PACKAGE = Path(__file__).parent.parent / "reportgen"
MODULES = list(PACKAGE.rglob("*.py"))


@pytest.fixture(scope="module")
def trees():
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in MODULES}


@pytest.fixture(scope="module")
def classes(trees):
    return [n for tree in trees.values() for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]


def test_no_folder_has_over_fifteen_modules():
    folders = Counter(path.parent for path in MODULES if path.name != "__init__.py")
    assert [folder.name for folder, count in folders.items() if count > 15] == []


def test_no_class_name_means_two_things(classes):
    assert [name for name, count in Counter(n.name for n in classes).items() if count > 1] == []


def test_every_module_and_class_says_what_it_is(trees, classes):
    assert [path.name for path, tree in trees.items() if not ast.get_docstring(tree)] == []
    assert [node.name for node in classes if not ast.get_docstring(node)] == []


def kinds_of(base):
    return [name for kind in base.__subclasses__() for name in (kind.__name__, *kinds_of(kind))]


A_TASK = "|".join(kinds_of(tasks.Task) + kinds_of(Layer))
A_METRIC = f"""["'](?:{"|".join(METRICS.names)})["']"""
ASKS_THE_TASK = re.compile(
    r"\btask(?:\.name)? (?:==|!=|(?:not )?in [(\[{A-Z])"
    r"|(?:==|!=|\bmatch) [\w.]*\btask(?:\.name)?\b(?!\.)"
    r"|(?<!TASKS)(?:\[|\.get\()[\w.]*\.task(?:\.name)?[\]),]"
    rf"|isinstance\([^()]*\b(?:{A_TASK})\b"
)
LISTS_METRICS = re.compile(rf"{A_METRIC}(?:,\s+|\) or [\w.]+\(| if .* else ){A_METRIC}")


def places(pattern, *allowed):
    """Where it occurs in the code and the templates, outside the allowed folders."""
    folders = [PACKAGE / folder for folder in allowed]
    files = (p for p in (*MODULES, *TEMPLATES.rglob("*.j2")) if not set(folders) & set(p.parents))
    return [f"{p.name}: {hit}" for p in files for hit in pattern.findall(p.read_text("utf-8"))]


def test_only_tasks_and_readers_ask_which_task_this_is():
    assert places(ASKS_THE_TASK, "analysis/tasks", "read") == []


def test_only_the_metrics_list_metrics_by_name():
    assert places(LISTS_METRICS, "metrics") == []


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        (ASKS_THE_TASK, 'if study.task == "spans":'),
        (ASKS_THE_TASK, '{% if results.task.name in ("tokens", "dependencies") %}'),
        (ASKS_THE_TASK, 'if "senses" != self.study.task:'),
        (ASKS_THE_TASK, "match study.task:"),
        (ASKS_THE_TASK, "noun = NOUNS[study.task]"),
        (ASKS_THE_TASK, "if isinstance(found.layer, TreeLayer | SpanLayer):"),
        (LISTS_METRICS, 'LOWER_IS_BETTER = {\n    "mae",\n    "rmse",\n}'),
        (LISTS_METRICS, "{% for name in ('precision', 'recall') %}"),
        (LISTS_METRICS, 'scores.get("cohen_kappa") or scores.get("fleiss_kappa")'),
        (LISTS_METRICS, '"mae" if scheme.numeric else "accuracy"'),
    ],
)
def test_the_usual_ways_to_do_either_are_noticed(pattern, code):
    assert pattern.search(code)
