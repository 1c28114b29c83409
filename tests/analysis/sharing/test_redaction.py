import pytest

from reportgen.analysis.sharing.redaction import as_shared
from reportgen.read import Options, read_study
from tests.read.texts import put


@pytest.mark.parametrize(
    ("ids", "option", "kept"),
    [
        (["s-17", "doc3:12"], "withhold_text", True),
        (["3f2a9c1e5b7d4f60", "abcdefabcdefabcd"], "withhold_text", True),
        (["s-17", "It rained in 1999."], "withhold_text", False),
        (["rain", "snow"], "withhold_text", False),
        (["第1文です", "第2文です"], "withhold_text", False),
        (["rain", "snow"], "anonymous", True),
        (["firstname-1", "firstname-2"], "anonymous", False),
        (["coderFirstname1", "x2"], "anonymous", False),
        (["a@example.org 1", "x2"], "anonymous", False),
        (["batch:1", "batch:2"], "anonymous", False),
    ],
)
def test_ids_stay_unless_they_give_something_away(write, ids, option, kept):
    write("batch.csv", [("id", "Firstname", "B"), (ids[0], "x", "y"), (ids[1], "y", "y")])
    study = as_shared(read_study(["batch.csv"], Options(**{option: True})))
    assert study.items.ids.tolist() == (ids if kept else ["1", "2"])


def test_the_column_of_a_coder_who_was_not_chosen_is_not_named(write):
    write("coding.csv", [("id", "A", "B", "Firstname"), (1, "x", "x", "y"), (2, "y", "y", "y")])
    study = as_shared(read_study(["coding.csv"], Options(coders=("A", "B"), anonymous=True)))
    assert "Firstname" not in str([study.sources, study.notices])


def test_a_model_keeps_a_name_that_the_authors_gave_but_not_its_files(write):
    for name in ("gold", "one", "two"):
        write(f"{name}.csv", [("id", "label"), (1, "x"), (2, "y")])
    options = Options(gold="gold.csv", predictions=("one=one.csv", "two.csv"), anonymous=True)
    study = as_shared(read_study([], options))
    assert [model.name for model in study.models] == ["one", "Model 1"]


def test_ids_that_hold_their_word_are_numbered(write):
    write("c.csv", [("id", "text", "A", "B"), ("s1_my", "My", "x", "y"), ("s2_ex", "ex", "y", "y")])
    study = as_shared(read_study(["c.csv"], Options(withhold_text=True)))
    assert study.items.ids.tolist() == ["1", "2"]


@pytest.mark.parametrize(
    ("heading", "tags", "kept"),
    [("Lemma", "cat be", False), ("tag", "cats be", False), ("tag", "NOUN VERB", True)],
)
def test_tags_that_spell_the_words_are_withheld_whatever_their_name(write, heading, tags, kept):
    content = "token\t{}\nCats\t{}\nare\t{}\n".format(heading, *tags.split())
    files = f"annotations: [{write('a.tsv', content)}, {write('b.tsv', content)}]"
    study = read_study([write("study.yml", f"task: tokens\n{files}")], Options(withhold_text=True))
    assert (set(as_shared(study).variables[0].scheme.labels) == set(tags.split())) == kept


def test_rounds_named_after_folders_are_numbered(write):
    folders = ("round1_firstname", "round2_firstname")
    files = put({f"{folder}/c.csv": "id,A,B\n1,x,y\n2,y,y\n" for folder in folders})
    assert as_shared(read_study(files, Options(anonymous=True))).rounds == ("1", "2")


@pytest.mark.parametrize("path", ["/home/First Last/c.txt", r"C:\Users\First Last\c.txt"])
def test_a_path_with_a_space_is_cut_to_its_name(write, path):
    write("c.csv", "id,A,B\n1,x,y\n2,y,y\n")
    study = write("study.yml", f"annotations: c.csv\nabout: {{source: '{path}'}}")
    assert as_shared(read_study([study])).about == {"source": "c.txt"}
