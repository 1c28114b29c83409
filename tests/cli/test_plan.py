"""The command that says how many items to code."""

import json

import pytest

import reportgen

ASSUMED = ("plan", "--shares", "0.7,0.3", "--expected", 0.8)


def needed(done):
    estimates = json.loads(done.stdout)["estimates"]
    return {e.get("variant"): e["value"] for e in estimates if e["metric"] == "items_needed"}


def pilot(write, study=""):
    """Each coder gives x to half of the items, and κ is 0.6."""
    rows = [("x", "x")] * 20 + [("y", "y")] * 20 + [("x", "y"), ("y", "x")] * 5
    write("pilot.csv", [("id", "A", "B"), *((n, *row) for n, row in enumerate(rows))])
    return write("study.yml", f"annotations: pilot.csv\n{study}")


def test_assumed_shares_give_bloch_and_kraemers_number_every_time(run):
    done = run(*ASSUMED, "--margin", 0.1, "--json")
    assert needed(done)[None] == pytest.approx(166, rel=0.1)
    assert needed(done)["margin-0.05"] == pytest.approx(666, rel=0.1)
    assert reportgen.items_needed([0.7, 0.3], 0.8, margin=0.1).value == needed(done)[None]


@pytest.mark.slow
def test_a_third_coder_saves_items_and_a_rare_label_gets_a_word(run):
    assert needed(run(*ASSUMED, "--per-item", 3, "--json"))[None] < 140
    done = run("plan", "--shares", "60%,37%,3%", "--labels", "a,b,irony", "--expected", 0.8)
    assert "“irony” (3%)" in " ".join(done.stdout.split())
    assert "For 30 of them, code 1,000" in " ".join(done.stdout.split())


@pytest.mark.slow
def test_a_pilot_gives_the_shares_and_the_value(run, write):
    # Bloch and Kraemer: 0.64 × (1.96 / 0.1)² with κ = 0.6, and 0.36 × as much with κ = 0.8.
    assert needed(run("plan", pilot(write), "--json"))[None] == pytest.approx(246, rel=0.1)
    assert needed(run("plan", "--expected", 0.8, "--json"))[None] == pytest.approx(138, rel=0.1)


def test_the_report_and_the_command_agree_on_what_settles_a_target(run, write):
    pilot(write, "plan: {target: 0.5}")
    # 0.64 × ((1.96 + 0.84) / 0.1)², and a little more as the bound strays further than the value.
    for command in ("plan", "stats"):
        assert 480 < needed(run(command, "study.yml", "--json"))[None] < 620


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (("--shares", "0.7,0.7"), "add up to 1.4"),
        (("--shares", "a,b"), "takes numbers"),
        (("--shares", "nan,0"), "above 0"),
        (("--expected", 80), "from 0 to below 1"),
        (("--expected", "nan"), "from 0 to below 1"),
        (("--margin", 10), "out of reach"),
        (("--margin", 0), "out of reach"),
        (("--target", 0.8), "No study can settle"),
        (("--per-item", 1), "from 2 to"),
        (("--labels", "a,b,c"), "3 labels but 2 shares"),
    ],
)
def test_bad_input_is_refused(run, options, says):
    done = run(*ASSUMED, *options)
    assert done.exit_code == 2
    assert says in done.stderr


def test_a_perfect_pilot_is_no_ground_for_a_plan(run, write):
    done = run("plan", write("pilot.csv", "A,B\nx,x\ny,y\nx,x\n"))
    assert (done.exit_code, "--expected" in done.stderr) == (2, True)


@pytest.mark.slow
def test_an_interval_that_only_more_coders_would_narrow_is_not_promised(run, write):
    rows = [(n, n % 5, n % 5 + 2 + n % 2, n % 5 + 4 + n % 3) for n in range(30)]
    write("ratings.csv", [("id", "A", "B", "C"), *rows])
    write("study.yml", "annotations: ratings.csv\nlevel: interval\nplan: {metric: icc_2_1}\n")
    done = run("plan", "--margin", 0.05)
    assert (done.exit_code, "needs more coders" in done.stderr) == (2, True)
