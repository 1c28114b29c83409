"""Which rows are about the same item."""

from tests.read.studies import given, notices, read, refusal

SPLIT = "id,split,label\n1,dev,x\n2,dev,y\n1,test,y\n3,test,x\n"


def scored(gold, predicted, attempt=read):
    return attempt({"g.csv": gold, "m.csv": predicted}, gold="g.csv", predictions=("m.csv",))


def test_ids_survive_a_spreadsheet():
    assert given(scored("id,label\n007,x\n8,y\n", "id,label\n8.0,y\n7,x\n"))["m"] == "x y"


def test_ids_that_differ_only_as_text_stay_apart():
    study = scored("id,label\n1.1,x\n1.10,y\n01,x\n1,y\n", "id,label\n1.10,y\n1,y\n")
    assert given(study)["m"] == ". y . y"


def test_repeated_texts_match_nth_with_nth():
    study = read(
        {"a.csv": "text,label\nYes,\nNo,x\nYes,y\n", "b.csv": "text,label\nNo,x\nYes,x\nYes,y\n"}
    )
    assert given(study) == {"a": ". x y", "b": "x x y"}
    assert not study.notices


def test_rows_without_ids_are_never_duplicates():
    rows = "text,A,B\nYes,x,x\nYes,x,x\n"
    assert len(read({"one.csv": rows, "two.csv": rows}).items) == 4


def test_a_file_without_ids_matches_by_text():
    study = scored("id,text,label\n1,One,x\n2,Two  words,y\n", "text,label\nTwo words,y\nOne,x\n")
    assert given(study)["m"] == "x y"


def test_ids_from_another_project_give_way_to_texts():
    study = scored("id,text,label\n1,One,x\n2,Two,y\n", "id,text,label\n8,Two,y\n9,One,x\n")
    assert given(study)["m"] == "x y"
    assert "matched-by-text" in notices(study)


def test_position_keeps_the_place_of_a_blank():
    study = scored("id,label\n1,x\n2,\n3,y\n4,x\n", "x\ny\n\nx\n")
    assert given(study) == {"gold": "x y x", "m": "x ! x"}
    assert notices(study)["matched-by-position"] == {
        "file": "m.csv",
        "count": 4,
        "followed": ["g.csv"],
    }


def test_a_list_of_labels_is_not_split_at_spaces():
    files = {"g.json": ["very good", "very bad"], "m.txt": "very bad\nvery good\n"}
    assert given(read(files, gold="g.json", predictions=("m.txt",)))["m"] == "very bad very good"


def test_position_needs_equal_lengths():
    message = scored("id,label\n1,x\n2,y\n3,y\n", "label\nx\ny\n", refusal)
    assert "m.csv: it has 2 labels, but g.csv has 3 items" in message


def test_position_within_a_split():
    study = read(
        {"g.csv": SPLIT, "m.json": ["y", "y"]},
        "gold: g.csv\npredictions: {file: m.json, split: test}",
    )
    assert given(study)["m"] == ". . y y"


def test_files_with_ids_match_by_id_though_a_bare_list_comes_first():
    files = {"a.json": ["x", "y"], "b.csv": "id,label\n1,x\n2,y\n", "c.csv": "id,label\n2,y\n1,x\n"}
    assert given(read(files)) == {"a": "x y", "b": "x y", "c": "x y"}
    assert given(read(files, "gold: a.json\npredictions: [b.csv, c.csv]"))["c"] == "x y"


def test_bare_lists_for_coders():
    assert given(read({"a.json": ["x", "y"], "b.json": ["x", None]})) == {"a": "x y", "b": "x ."}


def test_ids_restart_in_each_split():
    assert given(scored(SPLIT, "id,split,label\n1,test,x\n"))["m"] == ". . x ."
    assert given(scored(SPLIT, "id,label\n2,x\n3,x\n"))["m"] == ". x . x"
    message = scored(SPLIT, "id,label\n2,x\n1,x\n", refusal)
    assert 'm.csv, row 3: the id "1" fits several items, since ids restart in each split' in message


def test_only_the_predictions_may_know_the_split():
    study = scored("id,label\n1,x\n2,y\n", "id,split,label\n2,test,y\n1,dev,x\n")
    assert given(study) == {"gold": "x y", "m": "x y"}
    assert list(study.items.split.codes) == [0, 1]


def test_a_few_different_texts_warn_and_most_are_refused():
    gold = "id,text,label\n1,One,x\n2,Two,y\n3,Three,y\n"
    study = scored(gold, gold.replace("One", "ONE").replace("Two", "Too"))
    assert notices(study)["text-differs"] == {"file": "m.csv", "count": 1, "row": 3, "items": ["2"]}
    assert "2 of 3" in scored(gold, gold.replace("One", "Won").replace("Two", "Too"), refusal)


def test_predictions_for_unknown_items_are_counted():
    study = scored("id,label\n1,x\n", "id,label\n1,x\n9,x\n")
    assert (len(study.items), study.sources[1].skipped) == (1, {"unknown item": 1})
    assert notices(study)["unknown-items"]["count"] == 1
    assert "its ids are req-1, theirs 1" in scored(
        "id,label\n1,x\n", "id,label\nreq-1,x\n", refusal
    )


def test_a_repeated_rating_counts_once_and_a_changed_one_is_refused():
    rows = "item,coder,label,gold\n1,A,x,x\n1,B,y,x\n"
    assert not read({"c.csv": rows}).notices
    study = read({"c.csv": rows + "1,A,X,x\n"})
    assert notices(study)["duplicate-rows"] == {"file": "c.csv", "count": 1, "row": 4}
    assert 'row 4: A gave "y", but row 2 has "x"' in refusal({"c.csv": rows + "1,A,y,x\n"})


def test_an_item_is_in_one_group():
    assert "row 3" in refusal({"c.csv": "id,doc,A,B\n1,p,x,x\n1,q,x,x\n"})
