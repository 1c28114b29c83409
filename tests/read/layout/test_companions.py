"""What stands beside the labels in ordinary files, and must not be taken for them or be lost."""

import pytest

from reportgen.publish.report import compute
from reportgen.read import Options
from tests.read.layout.simulated import Project, alpha, as_csv, as_rows
from tests.read.layout.test_traps import figures
from tests.read.layout.test_untidy_studies import (
    CODING,
    IDS,
    KAI,
    PROJECT,
    SCORING,
    SPELT,
    UTE,
    table,
    warning,
)
from tests.read.studies import given, read, write

SCORED = [" ".join(UTE), " ".join(KAI)]


def test_remarks_headed_by_a_coders_name_are_no_coders():
    remarks = [
        [text * (n % 9 == start) for n, text in enumerate(PROJECT.texts())] for start in (0, 4)
    ]
    columns = {"rater_1": UTE, "rater_1 why": remarks[0], "rater_2": KAI, "rater_2 why": remarks[1]}
    assert list(given(read({"c.csv": table(id=IDS, **columns)}))) == ["rater_1", "rater_2"]


def test_a_sheet_that_defines_the_labels_is_no_coders():
    legend = {"Kode": PROJECT.labels, "Sinn": PROJECT.texts()[: len(PROJECT.labels)]}
    assert given(read({"c.xlsx": {"Daten": as_rows(CODING), "Buch": as_rows(legend)}})) == SPELT


@pytest.mark.parametrize("with_texts", ["g.csv", "m.csv"])
def test_whole_documents_are_matched_by_their_ids_beside_texts(with_texts):
    columns = {
        "g.csv": {"doc_id": IDS, "label": UTE},
        "m.csv": {"doc_id": IDS[::-1], "label": KAI[::-1]},
    }
    columns[with_texts]["text"] = PROJECT.texts()
    files = {name: table(**cells) for name, cells in columns.items()}
    assert list(given(read(files, **SCORING)).values()) == SCORED


def test_probabilities_may_share_any_first_word():
    rest = 0.1 / (len(PROJECT.labels) - 1)
    shares = {f"wert_{x}": [0.9 if x == y else rest for y in KAI] for x in PROJECT.labels}
    files = {"g.csv": table(id=IDS, label=UTE), "m.csv": table(id=IDS, **shares)}
    assert list(given(read(files, **SCORING)).values()) == SCORED


def test_listed_ratings_are_found_whatever_their_fields_are_called():
    records = [
        {"id": item, "urteile": [{"wer": "Ute", "was": ute}, {"wer": "Kai", "was": kai}]}
        for item, ute, kai in zip(IDS, UTE, KAI, strict=True)
    ]
    assert given(read({"c.jsonl": records})) == SPELT


def test_a_listed_dialogue_is_no_list_of_ratings():
    turns = [[{"role": role, "content": text + role} for role in "AB"] for text in PROJECT.texts()]
    rows = zip(IDS, turns, UTE, KAI, strict=True)
    records = [dict(zip(("id", "turns", "Ute", "Kai"), row, strict=True)) for row in rows]
    assert given(read({"c.jsonl": records})) == SPELT


@pytest.mark.parametrize("marked", ["g.csv", "m.csv"])
def test_scored_items_that_are_marked_for_training_are_doubted(marked):
    columns = {"g.csv": {"id": IDS, "label": UTE}, "m.csv": {"id": IDS, "label": KAI}}
    columns[marked]["Teil"] = ["Train"] * 70 + ["Test"] * 50
    notice = warning({name: table(**cells) for name, cells in columns.items()}, **SCORING)
    accuracy = sum(map(str.__eq__, UTE[70:], KAI[70:])) / 50
    assert (notice.file, notice.count, notice.otherwise) == (marked, 70, pytest.approx(accuracy))


def test_a_setting_beside_the_replies_is_doubted():
    gold, replies = ([PROJECT.labels.index(x) % 2 for x in labels] for labels in (UTE, KAI))
    files = {"g.csv": table(id=IDS, label=gold), "m.csv": table(id=IDS, T=[0] * 120, Aus=replies)}
    notice = warning(files, **SCORING)
    assert (notice.model, notice.others, notice.constant) == ("T", ["Aus"], True)


def test_a_models_reasoning_is_not_the_items_text():
    gold = table(Nr=IDS, Satz=PROJECT.texts(), label=UTE)
    files = {"g.csv": gold, "m.csv": table(Aus=KAI, Warum=PROJECT.texts(), Nr=IDS)}
    assert list(given(read(files, **SCORING)).values()) == SCORED


def test_a_row_per_answer_about_whole_documents():
    rows = [
        [item, coder, variable, labels[n]]
        for n, item in enumerate(IDS)
        for coder, labels in (("Ute", UTE), ("Kai", KAI))
        for variable in ("tone", "topic", "frame")
    ]
    study = read({"c.csv": as_csv([["doc_id", "rater", "what", "value"], *rows])})
    assert [given(study, n) for n in range(3)] == [SPELT] * 3


@pytest.mark.parametrize("seed", range(12))
def test_partial_sheets_share_their_items_wherever_their_keys_stand(seed):
    project = Project(seed, coders=5, items=100)
    rng, links = project.rng, [f"https://example.org/{n}" for n in range(100)]
    about = {"Nr": [f"s{n}" for n in range(100)], "Was": project.texts() if seed % 2 else links}
    files, kept = {}, []
    for name, labels in project.coders.items():
        rows, columns = rng.sample(range(100), 75), [*about.items(), ("Kat", labels)]
        shuffled = rng.sample(columns, 3)
        files[f"{name}.csv"] = table(**{key: [cells[n] for n in rows] for key, cells in shuffled})
        kept.append([label * (n in rows) for n, label in enumerate(labels)])
    assert list(figures(read(files), "krippendorff_alpha")) == pytest.approx([alpha(kept)])


def test_a_reply_of_0_or_1_is_not_one_more_probability():
    gold, replies = ([PROJECT.labels.index(x) % 4 // 3 for x in labels] for labels in (UTE, KAI))
    shares = {f"wert_{x}": [0.8 if x == y else 0.2 for y in replies] for x in (0, 1)}
    files = {"g.csv": table(id=IDS, label=gold), "m.csv": table(id=IDS, Aus=replies, **shares)}
    assert 0 < sum(replies) < 60
    assert given(read(files, **SCORING))["m"] == " ".join(map(str, replies))


def test_what_replies_keep_of_the_items_is_neither_gold_nor_a_reply():
    places = PROJECT.rng.choices(["Leeds", "Osaka", "Lyon"], k=120)
    files = {
        "g.csv": table(Nr=IDS, Soll=UTE, Ort=places),
        "m.csv": table(Nr=IDS, Ort=places, Aus=KAI),
    }
    assert list(given(read(files, **SCORING)).values()) == SCORED


def test_a_property_is_no_variable_though_one_sheet_was_sorted_and_renumbered():
    texts, places = PROJECT.texts(), PROJECT.rng.choices(["Leeds", "Osaka", "Lyon"], k=120)
    sheets = {"Ute": zip(texts, places, UTE, strict=True)}
    sheets["Kai"] = sorted(zip(texts, places, KAI, strict=True))
    files = {
        f"{name}.csv": as_csv(
            [["lfd", "Satz", "Ort", "Kat"], *([n + 1, *row] for n, row in enumerate(rows))]
        )
        for name, rows in sheets.items()
    }
    assert list(figures(read(files), "krippendorff_alpha")) == pytest.approx([alpha([UTE, KAI])])


def test_a_common_gold_label_that_no_model_gives_is_doubted_until_it_is_missing():
    gold = ["offen" if n % 6 == 0 else label for n, label in enumerate(UTE)]
    files = {"g.csv": table(id=IDS, label=gold), "m.csv": table(id=IDS, label=KAI)}
    assert warning(files, **SCORING).labels == ["offen"]
    write({"study.yml": "gold: g.csv\npredictions: m.csv\nmissing: [offen]"})
    right = sum(map(str.__eq__, gold, KAI))
    assert compute(["study.yml"], Options()).get("accuracy").value == pytest.approx(right / 100)


def test_items_that_all_coders_did_together_are_doubted():
    project = Project(3, coders=5, kind="binary", items=200)
    columns = {name: project.truth[:40] + labels[40:] for name, labels in project.coders.items()}
    notice = warning({"c.csv": table(id=project.ids, **columns)})
    assert notice.unanimous and notice.count >= 40
    rest = [labels[notice.count :] for labels in columns.values()]
    assert notice.otherwise == pytest.approx(alpha(rest))


def test_a_field_called_comments_does_not_make_an_export_of_doccano():
    records = [
        {"id": item, "coder": coder, "label": label, "Comments": "unsure"}
        for coder, labels in (("Ute", UTE), ("Kai", KAI))
        for item, label in zip(IDS, labels, strict=True)
    ]
    assert given(read({"c.jsonl": records})) == SPELT


def test_a_coder_who_writes_only_where_they_differ_is_doubted():
    changes = [kai * (kai != ute) for ute, kai in zip(UTE, KAI, strict=True)]
    assert warning({"c.csv": table(id=IDS, Ute=UTE, Kai=changes)}).code == "never-agreeing"


@pytest.mark.parametrize("ids", [IDS, range(1, 121)])
def test_a_tab_is_a_variable_wherever_its_ids_stand(ids):
    other = Project(6, coders=2, kind="words", items=120)
    ute, kai = other.coders.values()
    lengths = [n % 50 + 300 for n in range(120)]
    tabs = {
        "Ton": as_rows({"Zeile": ids, "Umfang": lengths, "Ute": UTE, "Kai": KAI}),
        "Thema": as_rows({"Ute": ute, "Umfang": lengths, "Zeile": ids, "Kai": kai}),
    }
    found = figures(read({"c.xlsx": tabs}), "krippendorff_alpha")
    assert sorted(found) == pytest.approx(sorted([alpha([UTE, KAI]), alpha([ute, kai])]))


def test_a_length_is_not_the_item_where_each_row_is_a_document():
    lengths = [n % 70 + 100 for n in range(120)]
    files = {
        f"{name}.csv": table(doc_id=IDS, Umfang=lengths, code=labels, rater=[name] * 120)
        for name, labels in (("Ute", UTE), ("Kai", KAI))
    }
    assert given(read(files)) == SPELT


def test_two_variables_that_go_together_on_one_sheet_stay_variables():
    tone, topic = (Project(seed, coders=4, kind="digits", items=120) for seed in (1, 2))
    columns = dict(
        zip("ABCD", zip(tone.coders.values(), topic.coders.values(), strict=True), strict=True)
    )
    columns["A"] = columns["A"][0], columns["A"][0][:70] + columns["A"][1][70:]
    files = {f"{name}.csv": table(id=IDS, Ton=a, Thema=b) for name, (a, b) in columns.items()}
    assert [variable.name for variable in read(files).variables] == ["ton", "thema"]


def test_each_coders_own_mark_for_no_label_is_doubted():
    project, marks = Project(2, coders=3, kind="words", items=150), ["frei", "offen", "nicht meins"]
    gaps = [
        [label * (n % 3 != nth) for n, label in enumerate(labels)]
        for nth, labels in enumerate(project.coders.values())
    ]
    columns = {f"coder{n}": [x or marks[n] for x in labels] for n, labels in enumerate(gaps)}
    notice = warning({"c.csv": table(id=project.ids, **columns)})
    assert (sorted(notice.labels), notice.otherwise) == (sorted(marks), pytest.approx(alpha(gaps)))


def test_a_long_ranking_of_few_items_is_doubted_for_never_agreeing():
    options = PROJECT.words(10)
    rows = [[item, *PROJECT.rng.sample(options, 10)] for item in IDS[:40]]
    assert warning({"c.csv": as_csv([["id", *PROJECT.words(10)], *rows])}).code == "never-agreeing"
