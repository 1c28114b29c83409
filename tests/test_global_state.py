"""A program that calls the library finds its process as it left it."""

import subprocess
import sys

import pytest

# A new process, since a library may change something only when it is first imported.
PROGRAM = """
import csv, gc, logging, os, pathlib, sys
import reportgen
from reportgen.publish.report import build_report
from reportgen.read import Options

def state():
    loggers = [logging.getLogger(name) for name in ("", "mkdocs", "reportgen")]
    return {
        "gc": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "csv": csv.field_size_limit(),
        "environment": dict(os.environ),
        "loggers": [(log.level, log.handlers[:], log.propagate) for log in loggers],
        "process": (os.getcwd(), sys.getrecursionlimit(), sys.stdout.encoding, sys.stdout.errors),
    }

before = state()
build_report(["long.csv"], Options(), pathlib.Path("report"))
try:
    build_report(["broken.csv"], Options(), pathlib.Path("report"))
except ValueError:
    print("changed:", [name for name, now in state().items() if now != before[name]])
"""


@pytest.mark.slow
def test_neither_a_build_nor_a_refusal_leaves_global_state_changed(write, monkeypatch):
    monkeypatch.delenv("NO_MKDOCS_2_WARNING", raising=False)
    write("long.csv", f"text,A,B\n{'word ' * 40_000},x,x\nShort one,x,y\nAnother one,y,y\n")
    write("broken.csv", 'text,A,B\n"a, b",x,x\n"Open,x,y\n"c, d",y,y\n')
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout == "changed: []\n", done.stderr
