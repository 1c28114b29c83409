import json
import zipfile
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from reportgen.analysis.driver import analyse
from reportgen.publish import archive
from reportgen.publish.bundle.data import data_files, load_study
from reportgen.publish.bundle.verifying import verify
from reportgen.publish.export import export_appendix
from reportgen.read import Options, read_study
from reportgen.render.downloads import results_json
from reportgen.resources import EXAMPLES
from tests.publish.outputs import members
from tests.read.texts import jsonl

KAPPA = "label.cohen_kappa"


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    target = tmp_path_factory.mktemp("bundle") / "a.zip"
    export_appendix([EXAMPLES / "fifty-sentences"], Options(), target, pytest.fail)
    return members(target)


@pytest.fixture
def verified(run, packed):
    """Verifies the bundle with some files changed, or left out, and the checksums to match."""

    def verified(changes, *, cover_up=True):
        files = {**packed, "appendix.html": None, **changes}
        files = {name: data for name, data in files.items() if data is not None}
        if cover_up and "bundle.json" not in changes:
            manifest = json.loads(files.pop("bundle.json"))
            manifest["sha256"] = {name: sha256(data).hexdigest() for name, data in files.items()}
            files["bundle.json"] = json.dumps(manifest).encode()
        Path("b.zip").write_bytes(archive.zipped(files))
        return run("verify", "b.zip")

    return verified


@pytest.mark.slow
def test_a_bundle_verifies_and_is_the_same_each_time(run, packed):
    assert run("appendix", EXAMPLES / "fifty-sentences", "-o", "a.zip").exit_code == 0
    assert Path("a.zip").read_bytes() == archive.zipped(packed)
    done = run("verify", "a.zip")
    assert done.exit_code == 0 and done.stdout.startswith("Verified: 15 estimates")


def test_it_verifies_after_being_unpacked_and_zipped_again(run, packed):
    Path("a.zip").write_bytes(archive.zipped({f"a/{name}": data for name, data in packed.items()}))
    assert run("verify", "a.zip").exit_code == 0


@pytest.mark.parametrize("task", ["categories", "trees", "spans"])
@pytest.mark.slow
def test_bundles_of_format_1_still_open_and_give_their_values(task):
    """These files are never made again: a later release may only add estimates to them."""
    outcome = verify(Path(__file__).parent / "format-1" / f"{task}.zip")
    allowed = (": low is", ": high is", ": interval is")
    assert outcome.estimates > 5
    assert [d for d in outcome.differences if not any(words in d for words in allowed)] == []


@pytest.mark.parametrize("task", ["categories", "spans", "trees"])
def test_the_data_of_format_1_are_written_again_with_every_key_and_cell(task):
    def holds(new, old):
        if isinstance(old, dict):
            return all(key in new and holds(new[key], old[key]) for key in old)
        if isinstance(old, list):
            return len(new) == len(old) and all(map(holds, new, old))
        return new == old

    stored = members(Path(__file__).parent / "format-1" / f"{task}.zip")
    written = data_files(load_study(stored))
    settings = "data/settings.json"
    assert holds(json.loads(written.pop(settings)), json.loads(stored[settings]))
    # Texts are not read back, since no number depends on them.
    del written["data/items.csv"]
    assert written and written == {name: stored[name] for name in written}


@pytest.mark.parametrize(
    ("study", "labels"),
    [
        ("level: set", ["a|b", "b", "a", "=c|a"]),
        ("level: ratio", ["1", "2.5", "-0", "10"]),
        ("labels: [NA, None, '+', \"'-\"]", ["NA", "None", "+", "''-"]),
        ("task: senses", ["1", "2", "3", "4"]),
    ],
)
@pytest.mark.slow
def test_the_data_give_back_the_very_same_results(write, study, labels):
    rows = [
        (
            n,
            f"g{n // 3}",
            "uv"[n % 2],
            labels[n % 4],
            labels[n % 3] * (n > 1),
            [*labels, "?"][n % 5],
        )
        for n in range(24)
    ]
    write("coding.csv", [("id", "group", "subset", "A", "B", "pred"), *rows])
    read = read_study([write("study.yml", f"annotations: coding.csv\n{study}")])
    loaded = load_study(data_files(read))
    first, second = (json.loads(results_json(analyse(one))) for one in (read, loaded))
    assert first["estimates"] == second["estimates"] and first["matrices"] == second["matrices"]


def edited(packed, edit):
    results = json.loads(packed["results.json"])
    edit(results, next(e for e in results["estimates"] if e["id"] == KAPPA))
    return {"results.json": json.dumps(results).encode()}


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (lambda _, kappa: kappa.update(value=0.5239), f"{KAPPA}: value is stated as 0.5239"),
        (lambda _, kappa: kappa.update(value=None), f"{KAPPA}: value is stated as none"),
        (lambda _, kappa: kappa.update(n=500), f"{KAPPA}: n is stated as 500"),
        (lambda _, kappa: kappa.update(low=0.4), f"{KAPPA}: low is stated as 0.4"),
        (lambda _, kappa: kappa.update(metric="scott_pi"), f"{KAPPA}: metric is stated"),
        (lambda every, kappa: every["estimates"].remove(kappa), f"{KAPPA}: the data give"),
        (lambda every, kappa: every["estimates"].append({**kappa, "id": "x"}), "x: stated, but"),
        (lambda every, kappa: every["estimates"].append(kappa), f"{KAPPA}: stated, but"),
        (lambda every, _: every["matrices"][0]["counts"].reverse(), "matrix 1 (variable label)"),
        (lambda every, _: every["matrices"][0]["counts"][0].pop(), "matrix 1"),
        (lambda every, _: every["matrices"].clear(), "matrix 1"),
    ],
)
@pytest.mark.slow
def test_each_number_that_differs_is_named(verified, packed, edit, named):
    done = verified(edited(packed, edit))
    assert done.exit_code == 1 and named in done.stdout and "1 difference," in done.stdout


def test_a_number_changed_in_the_spreadsheet_alone_is_named(verified, packed):
    done = verified({"estimates.csv": packed["estimates.csv"].replace(b"0.5238", b"0.9238", 1)})
    assert done.exit_code == 1 and f"estimates.csv, {KAPPA}: value is stated as 0.92" in done.stdout


def test_a_models_span_with_an_invalid_label_comes_back(write):
    write("g.jsonl", jsonl(("It may rain", (3, 6, "hedge"))))
    write("m.jsonl", jsonl(("It may rain", (3, 6, "hedge"), (7, 11, "weather"))))
    study = write("study.yml", "labels: [hedge]\ngold: g.jsonl\npredictions: m.jsonl")
    assert load_study(data_files(read_study([study]))).spans.markings[1].label.tolist() == [0, 1]


def test_a_changed_rating_shows_in_the_numbers(verified, packed):
    ratings = packed["data/ratings.csv"].replace(b",yes,no", b",no,no", 1)
    done = verified({"data/ratings.csv": ratings})
    assert done.exit_code == 1 and f"{KAPPA}: value is stated as 0.5238095238" in done.stdout


def test_changed_added_and_removed_files_are_named(verified):
    done = verified({"appendix.pdf": b"%PDF", "x\x1b": b"", "methods.txt": None}, cover_up=False)
    assert done.exit_code == 1 and "\x1b" not in done.stdout
    assert all(s in done.stdout for s in ("pdf: changed", "x : added", "methods.txt: removed"))


@pytest.mark.parametrize("method", ["bayesian", "percentile"])
@pytest.mark.slow
def test_intervals_from_other_random_draws_pass(verified, packed, method):
    study = read_study([EXAMPLES / "fifty-sentences"])

    def seeded(seed):
        intervals = replace(study.settings.intervals, method=method, seed=seed)
        return replace(study, settings=replace(study.settings, intervals=intervals))

    documents = (name for name in packed if name.startswith(("appendix", "meth", "tab", "fig")))
    data = dict.fromkeys(documents) | data_files(seeded(0))
    stated = {results_json(analyse(seeded(seed))).encode() for seed in range(1, 6)}
    assert [verified({**data, "results.json": one}).exit_code for one in stated] == [0] * 5


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("bundle.json", b'"format": 1', b'"format": 2', "a newer reportgen"),
        ("bundle.json", b"{", b"[" * 9999, "bundle.json is wrong"),
        ("results.json", b'"n": 50', b'"n": "many"', "results.json is wrong at estimates.0.n"),
        ("data/settings.json", b"2000", b"2000000000", "intervals.resamples"),
        ("data/settings.json", b'"nominal"', b'"interval"', "do not fit together"),
        ("data/settings.json", b'"role"', b'"part"', 'lacks the key "role"'),
        ("data/settings.json", b'"run"', b'"lap"', 'lacks the key "run"'),
        ("data/settings.json", b'"target"', b'"aim"', 'lacks the key "target"'),
        ("data/settings.json", b'"trees"', b'"woods"', "wrong at trees"),
        ("data/settings.json", b'"spans"', b'"ranges"', "wrong at spans"),
        ("data/items.csv", b"\n2,", b"\n1,", "row 3 is wrong"),
        ("data/ratings.csv", b"label,1,", b"label,99,", "its item is out of range"),
        ("data/ratings.csv", b"label,2,", b"label,1,", "has rated this item before"),
        ("data/ratings.csv", b",yes,", b",maybe,", "its label is not one"),
        ("data/ratings.csv", b",coder,", b",judge,", "its rater is not one"),
        ("data/ratings.csv", b"invalid", b"other", 'no column "invalid"'),
        ("data/ratings.csv", b"yes", b"\xff", "not CSV in UTF-8"),
    ],
)
def test_a_broken_file_is_refused(verified, packed, name, old, new, says):
    done = verified({name: packed[name].replace(old, new, 1)})
    assert done.exit_code == 2 and "b.zip" in done.stderr and says in done.stderr


@pytest.mark.parametrize("name", ["bundle.json", "results.json", "data/ratings.csv"])
def test_a_bundle_without_a_needed_file_is_refused(verified, name):
    done = verified({name: None})
    assert done.exit_code == 2 and f"holds no {name}" in done.stderr


@pytest.mark.parametrize("name", ["../outside.txt", "a\\..\\..\\outside.txt", "/outside.txt"])
def test_a_file_that_would_lie_outside_is_refused_and_nothing_is_written(verified, tmp_path, name):
    done = verified({name: b""})
    assert done.exit_code == 2 and "outside its folder" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["b.zip"]
    assert not (tmp_path.parent / "outside.txt").exists()


def test_too_large_an_archive_is_refused(verified, monkeypatch):
    assert "more than 2,000 files" in verified({str(n): b"" for n in range(2000)}).stderr
    monkeypatch.setattr(archive, "MOST_BYTES", 5_000_000)
    assert "unpacked, it would be larger than 5 MB" in verified({"zeros": bytes(5_000_000)}).stderr


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("name", "method", "says"),
    [("results.json", zipfile.ZIP_STORED, "two files"), ("x", zipfile.ZIP_BZIP2, "unusual way")],
)
def test_an_archive_that_cannot_be_read_safely_is_refused(run, packed, name, method, says):
    Path("a.zip").write_bytes(archive.zipped(packed))
    with zipfile.ZipFile("a.zip", "a", method) as opened:
        opened.writestr(name, "{}")
    done = run("verify", "a.zip")
    assert done.exit_code == 2 and says in done.stderr


@pytest.mark.parametrize("damage", [lambda z: z[:-200], lambda z: z[:99] + bytes(50) + z[149:]])
def test_a_damaged_archive_is_refused(run, packed, damage):
    Path("a.zip").write_bytes(damage(archive.zipped(packed)))
    done = run("verify", "a.zip")
    assert done.exit_code == 2 and "damaged" in done.stderr
