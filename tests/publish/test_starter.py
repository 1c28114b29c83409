import random
from pathlib import Path

import pytest

from reportgen.model.errors import InputError
from reportgen.publish.starter import copy_example, example_names, write_study_file
from reportgen.read import Options, read_study
from tests.read.studies import given, write

OWN = [["id", "label"], [1, "no"], [2, "yes"]]
FILES = {
    "wide #1.csv": 'ID;Text;"A: ""x""";[B];Genre;Final\n1;One;no;no;news;\n2;Two;no;yes;blog;yes\n',
    "long.csv": "item,coder,label\n1,Ann,no\n1,Bo,yes\n2,Bo,yes\n",
    "cy.csv": "id,Cy\n1,no\n2,yes\n",
    "bare.csv": "1,no,no\n2,yes,no\n3,yes,yes\n",
    "book.xlsx": {"Ann": OWN, "Bo": OWN},
    "m.json": ["no", "no"],
}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("inputs", "options"),
    [
        (["wide #1.csv"], Options()),
        (["long.csv", "cy.csv"], Options(predictions=("zero=m.json",))),
        (["bare.csv"], Options(labels=("yes", "no"), level="ordinal", anonymous=True)),
        (["book.xlsx"], Options()),
        ([], Options(gold="cy.csv", predictions=("m.json",))),
    ],
)
def test_the_study_file_reads_as_the_files_did(inputs, options, tmp_path):
    write(FILES)
    target = Path("elsewhere/study.yml")
    write_study_file([tmp_path / name for name in inputs], options, target)
    before, after = read_study(inputs, options), read_study([target])
    assert given(after) == given(before)
    assert (after.variables[0].scheme, after.settings) == (
        before.variables[0].scheme,
        before.settings,
    )
    assert str(tmp_path) not in target.read_text()


def test_it_shows_what_was_detected():
    write(FILES)
    write_study_file(["wide #1.csv"], Options(), Path("study.yml"))
    text = Path("study.yml").read_text()
    assert "      gold: Final\n" in text
    assert "# Not used: [Genre]" in text
    assert "# labels: [no, yes]" in text


def test_a_study_file_is_never_overwritten():
    write(FILES | {"study.yml": "mine"})
    with pytest.raises(InputError, match="never overwritten"):
        write_study_file(["cy.csv"], Options(), Path("study.yml"))
    assert Path("study.yml").read_text() == "mine"


@pytest.fixture
def examples(monkeypatch):
    write({"data/small/study.yml": "annotations: in/c.csv", "data/small/in/c.csv": FILES["cy.csv"]})
    write({"data/small/report/mkdocs.yml": "", "data/notes/README.md": ""})
    monkeypatch.setattr("reportgen.publish.starter.EXAMPLES", Path("data"))


def test_an_example_is_copied_whole(examples):
    assert example_names() == ["small"]
    assert copy_example("small", Path("mine")) == [Path("mine/in/c.csv"), Path("mine/study.yml")]
    assert given(read_study(["mine"])) == {"Cy": "no yes"}


def test_an_example_is_not_copied_over_anything(examples):
    write({"mine/study.yml": "mine"})
    with pytest.raises(InputError, match="never overwritten"):
        copy_example("small", Path("mine"))
    assert list(Path("mine").iterdir()) == [Path("mine/study.yml")]
    with pytest.raises(InputError, match='Did you mean "small"'):
        copy_example("smal", Path("mine"))


def test_any_label_comes_back_from_the_study_file_that_was_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("c.csv").write_text("id,A,B\n1,x,x\n2,x,x\n")
    draw = random.Random(0)
    for n in range(20):
        odd = ("".join(draw.choices("a:#,[]{}'\"&*!|>%@`-? é", k=3)).strip() for _ in range(5))
        labels = tuple(dict.fromkeys(["x", *filter(None, odd)]))
        write_study_file(["c.csv"], Options(labels=labels), Path(f"{n}.yml"))
        assert read_study([f"{n}.yml"]).variables[0].scheme.labels == labels
