"""A format takes part in everything by its registration alone."""

from reportgen.read.content.table import RawTable
from reportgen.read.content.texts import AnnotatedTexts, Passage, Span, StatedRater
from reportgen.read.formats import FORMATS, Format, register
from tests.read.studies import given, read, refusal, write
from tests.read.texts import spans_read


def letters(file, setting):
    cells = list(file.text.strip())
    ids = [str(n) for n in range(1, len(cells) + 1)]
    return [RawTable.of(file.place, {"id": ids, "label": cells}, range(1, len(cells) + 1))]


def capitals(file, setting):
    spans = [Span(((n, n + 1),), "capital", 1) for n, c in enumerate(file.text) if c.isupper()]
    content = AnnotatedTexts(file.place, rows=1)
    content.passages[StatedRater()] = [Passage(content, "d", file.text.lower(), 1, spans=spans)]
    return content


def test_a_format_of_tables_is_found_in_a_folder_and_can_be_stated():
    write({"x/ann.abc": "xyx", "x/bo.abc": "xyy", "cy.dat": "yyy"})
    study_file = "annotations: [x, {file: cy.dat, format: letters}]"
    with register(Format("letters", (".abc",), read_tables=letters)):
        study = read({}, study_file)
    assert given(study) == {"ann": "x y x", "bo": "x y y", "cy": "y y y"}
    assert {source.format for source in study.sources} == {"letters"}
    assert "letters" not in FORMATS.names
    assert "no file of annotations" in refusal({}, study_file)


def test_a_format_of_texts_makes_a_study_of_spans():
    write({"ann.caps": "Ab Cd", "bo.caps": "Ab cd"})
    with register(Format("capitals", (".caps",), read_texts=capitals)):
        found = spans_read("ann.caps", "bo.caps")
    assert found == {"ann": [("a", "capital"), ("c", "capital")], "bo": [("a", "capital")]}


def test_a_file_without_spans_joins_a_study_that_a_later_file_makes_one_of_spans():
    write({"a.jsonl": [{"text": "It may", "label": []}]})
    write({"b.jsonl": [{"text": "It may", "label": [[3, 6, "hedge"]]}]})
    assert spans_read("a.jsonl", "b.jsonl") == {"a": [], "b": [("may", "hedge")]}


def test_a_format_of_the_wrong_kind_is_refused_by_name():
    files = {"a.csv": "id,x,y\n1,2,0\n"}
    message = refusal(files, "task: spans\nannotations: {file: a.csv, format: counts}")
    assert 'words and spans cannot be read in the format "counts"' in message
