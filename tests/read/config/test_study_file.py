"""The study file, the options over it, and the files that it depends on."""

import pickle
from pathlib import Path

import pytest

from reportgen.model.settings import IntervalSettings, Plan, Settings
from reportgen.read import Options, input_paths, is_study_file, read_study
from tests.read.studies import given, read, refusal, write

CODING = {"c.csv": "id,A,B\n1,x,x\n2,x,y\n"}


def test_settings():
    study = read(
        CODING,
        """
        title: 2024
        annotations: c.csv
        gold:
        about: {authors: [A, B], blind: true, unit: sentence}
        labels: {x: A hedge, y: }
        plan: {metric: cohen_kappa, target: .8}
        consensus: unanimous
        intervals: {method: analytic, confidence: 0.9, seed: 010}
        benchmark: {epsilon: 0.2}
        share: {anonymous: yes}
        """,
    )
    assert (study.title, study.about) == (
        "2024",
        {"authors": "A, B", "blind": "yes", "unit": "sentence"},
    )
    assert study.settings == Settings(
        "unanimous", IntervalSettings("analytic", 0.9, 2000, 10), 0.2, True
    )
    assert study.variables[0].plan == Plan("cohen_kappa", 0.8)
    assert study.variables[0].scheme.definitions == {"x": "A hedge"}


def test_options_override_the_study_file_and_start_from_the_working_folder():
    study_file = "annotations: c.csv\ngold: absent.csv\nlabels: {x: A hedge, y: }"
    write({"s/study.yml": study_file, "s/c.csv": CODING["c.csv"], "g.csv": "id,label\n2,z\n"})
    options = Options(gold="g.csv", labels=("z", "y", "x"), level="ordinal", withhold_text=True)
    study = read_study(["s"], options)
    scheme = study.variables[0].scheme
    assert (scheme.labels, scheme.level) == (("z", "y", "x"), "ordinal")
    assert scheme.definitions == {"x": "A hedge"}
    assert given(study)["gold"] == ". z"
    assert study.settings.withhold_text
    assert [source.file for source in study.sources] == ["c.csv", "g.csv"]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "annotations: c.csv\nlables: [x]",
            'line 2: there is no key "lables". Did you mean "labels"',
        ),
        (
            "annotations:\n  file: c.csv\n  shet: a",
            'line 3: there is no key "shet" under "annotations"',
        ),
        ("annotations: c.csv\nabout: {license: MIT}", 'Did you mean "licence"'),
        ("annotations: c.csv\nlevel: ordered", "line 2: \"level\" should be 'nominal', 'ordinal'"),
        ("annotations: c.csv\nintervals: {confidence: 95}", "should be less than 1"),
        ("annotations: c.csv\nlabels: [x, x]", '"x" is listed twice'),
        ("annotations: {sheet: a}", '"annotations.file" is needed'),
        ("annotations: {file: c.csv, format: tabel}", 'Did you mean "table"'),
        ("annotations: c.csv\nannotations: d.csv", 'line 2: "annotations" is given twice'),
        ("annotations: c.csv\ntitle: a: b", "line 2: this is not valid YAML"),
        ("annotations: cc.csv", 'cc.csv: there is no such file. Did you mean "c.csv"'),
        ("annotations: '*.tsv'", "no file matches"),
        ("annotations: c.csv\npages: absent.md", "absent.md: there is no such file"),
        ("predictions: c.csv", "no labels by people"),
        ("", "holds keys and values"),
        ("title: &a [*a]", "nested more than"),
        ("title: " + "[" * 5000, "nested more than"),
        (BOMB, "aliases expand"),
    ],
    ids=lambda value: value[-30:],
)
@pytest.mark.slow
def test_mistakes(text, message):
    assert message in refusal(CODING, text)


def test_mistakes_in_options():
    assert "'nominal', 'ordinal'" in refusal(CODING, level="ordered")
    assert "given alone" in refusal(CODING | {"study.yml": "annotations: c.csv"})


PAGE = "![Plot](img/a%20b.png) [next](b.md) [web](https://example.org) [up](#top) `[x](code.png)`"


def test_prose_brings_the_files_that_it_links():
    files = CODING | {"text/intro.md": PAGE, "text/img/a b.png": b"image", "rules.md": "# Rules"}
    study = read(files, "annotations: c.csv\npages: text/intro.md\nabout: {guidelines: rules.md}")
    assert study.pages[0].attachments == {"img/a%20b.png": b"image"}
    assert (study.guidelines.markdown, study.about) == ("# Rules", {})


@pytest.mark.parametrize("link", ["absent.png", "../outside.png"])
def test_a_link_must_lead_to_a_file_in_the_study(link):
    study_file = "annotations: c.csv\npages: p.md"
    files = {"s/study.yml": study_file, "s/c.csv": CODING["c.csv"], "s/p.md": f"Hi\n![]({link})"}
    write(files | {"outside.png": b"image"})
    with pytest.raises(ValueError, match=f'p.md, line 2: it links to "{link}"'):
        read_study(["s"])


def test_a_study_holds_no_absolute_path(tmp_path):
    write(CODING | {"m.json": ["x", "y"], "p.md": "Hello"})
    study = read(
        {},
        f"""
        annotations: {tmp_path}/c.*
        pages: {tmp_path}/p.md
        predictions: {{file: {tmp_path}/m.json, about: {{prompt: {tmp_path}/p.md}}}}
        """,
    )
    assert [source.file for source in study.sources] == ["c.csv", "m.json"]
    assert tmp_path.name.encode() not in pickle.dumps(study)


def test_input_paths():
    study_file = "annotations: ['*.csv', later.csv, '*.tsv']\npages: p.md"
    write(CODING | {"study.yml": study_file, "p.md": "![](a.png)"})
    found = input_paths(["."], Options(predictions=("m=m.json",)))
    assert set(map(str, found)) == {"study.yml", "p.md", "a.png", "c.csv", "later.csv", "m.json"}
    write({"study.yml": "annotations: ["})
    assert input_paths(["study.yml"], Options(gold="g.csv")) == [Path("study.yml"), Path("g.csv")]


def test_is_study_file():
    write({"s/study.yml": "", "t/c.csv": ""})
    assert list(map(is_study_file, ["s", "a.YAML", "t", "t/c.csv"])) == [True, True, False, False]
