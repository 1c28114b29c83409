import json
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

CODING = "id,A,B\n1,x,x\n2,x,y\n3,y,y\n4,y,y\n"


def kappa(text):
    return next(e for e in json.loads(text)["estimates"] if e["id"] == "label.cohen_kappa")


def test_stats_prints_results_and_puts_the_account_on_standard_error(run, write):
    done = run("stats", write("c.csv", CODING))
    assert "Cohen’s κ is 0.500" in " ".join(done.stdout.split())
    assert "c.csv: 8 labels from 4 rows. Columns: id; A and B as coder" in done.stderr
    assert "[small-sample]" in done.stderr


def test_json_stands_alone_and_is_the_same_every_time(run, write):
    first, second = (run("stats", write("c.csv", CODING), "--json").stdout for _ in range(2))
    assert first == second
    found = kappa(first)
    assert (found["value"], found["n"], found["coders"]) == (0.5, 4, ["A", "B"])
    assert found["low"] < 0.5 < found["high"]


def test_an_undefined_value_is_null_with_its_reason(run, write):
    found = kappa(run("stats", write("c.csv", "id,A,B\n1,x,x\n2,x,x\n"), "--json").stdout)
    assert found["value"] is None
    assert "only one label" in found["undefined"]


@pytest.mark.parametrize(("reply", "status"), [("y", 0), ("maybe", 1)])
def test_strict_fails_on_a_warning_and_not_on_a_remark(run, write, reply, status):
    write("gold.csv", "id,label\n1,x\n2,y\n")
    write("m.csv", f"id,label\n1,x\n2,{reply}\n")
    assert run("stats", "--gold", "gold.csv", "--pred", "m.csv", "--strict").exit_code == status


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["build", "absent.csv"], "absent.csv"),
        (["build", "c.csv", "--labels", "x,z"], "c.csv, row"),
        (["stats", "c.csv", "--level", "ordnial"], "ordinal"),
        (["build", "c.csv", "-o", "."], "not a folder that reportgen made"),
        (["serve", "absent.csv"], "absent.csv"),
    ],
)
def test_bad_input_gets_one_message_and_status_two(run, write, words, says):
    write("c.csv", CODING)
    done = run(*words)
    assert (done.exit_code, done.stdout, done.stderr.count("error: ")) == (2, "", 1)
    assert says in done.stderr
    assert [path.name for path in Path().iterdir()] == ["c.csv"]


def test_users_text_cannot_steer_the_terminal(run, write):
    done = run("stats", write("c.csv", CODING.replace("x", "[red]\x1b[2Jx")))
    assert "[red]" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


def test_a_worksheet_reads_back_as_gold(run, write):
    write("m.csv", "id,label\n1,x\n2,y\n3,x\n4,y\n")
    assert "1 open" in run("adjudicate", write("c.csv", CODING), "-o", "sheet.xlsx").stderr
    done = run("stats", "c.csv", "--gold", "sheet.xlsx", "--pred", "m.csv")
    assert "3 of 4 items with gold" in " ".join(done.stdout.split())


@pytest.mark.slow
def test_serve_rebuilds_after_a_change_and_outlives_a_bad_one(write):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "reportgen", "serve", write("c.csv", CODING), f"--port={port}"]
    opener = build_opener(ProxyHandler({}))

    def wait_for(value):
        for _ in range(600):
            try:
                with opener.open(f"http://127.0.0.1:{port}/results.json") as reply:
                    if kappa(reply.read())["value"] == value:
                        return True
            except OSError:
                pass
            time.sleep(0.2)
        return False

    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert wait_for(0.5)
            write("c.csv", "")
            assert any("empty" in line for line in server.stderr)
            write("c.csv", CODING.replace("2,x,y", "2,x,x"))
            assert wait_for(1)
        finally:
            server.terminate()
