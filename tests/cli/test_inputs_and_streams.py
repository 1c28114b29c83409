"""Which files a command takes, and what it writes into a pipe."""

import json
import os
import subprocess
import sys

import pytest


def test_with_no_input_the_study_file_is_taken(run, write):
    assert run("stats").exit_code == 2
    write("c.csv", "id,A,B\n1,x,x\n2,x,y\n3,y,y\n")
    write("study.yml", "annotations: c.csv")
    assert run("stats", "--json").stdout == run("stats", "study.yml", "--json").stdout != ""


def test_gold_can_be_repeated(run, write):
    write("dev.csv", "id,label\n1,a\n2,b\n")
    write("test.csv", "id,label\n3,a\n4,b\n")
    write("m.csv", "id,label\n1,b\n2,b\n3,a\n4,b\n")
    done = run("stats", "--gold", "dev.csv", "--gold", "test.csv", "--pred", "m.csv", "--json")
    accuracy = next(e for e in json.loads(done.stdout)["estimates"] if e["metric"] == "accuracy")
    assert (accuracy["value"], accuracy["n"]) == (0.75, 4)


@pytest.mark.slow
def test_a_pipe_with_a_legacy_code_page_gets_utf_8(write):
    command = [sys.executable, "-m", "reportgen", "stats", write("c.csv", "A,B\nx,x\nx,y\ny,y\n")]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True
    )
    assert "κ" in done.stdout.decode("utf-8")
