"""Studies with more in their files than labels: each is read right, or its cause is named."""

from pathlib import Path

import pytest

from reportgen.publish.report import compute
from reportgen.publish.starter import write_study_file
from reportgen.read import Options
from tests.read.layout.simulated import Project, alpha, as_csv, as_rows
from tests.read.layout.test_traps import figures
from tests.read.studies import advice, given, read, refusal, write

PROJECT = Project(5, coders=2, kind="words", items=120)
IDS = [f"s{n}" for n in range(120)]
UTE, KAI = PROJECT.coders.values()
OTHER = PROJECT.draw()
CODING = {"Nr": IDS, "Ute": UTE, "Kai": KAI}
SPELT = {"Ute": " ".join(UTE), "Kai": " ".join(KAI)}
SCORING = {"gold": "g.csv", "predictions": ("m.csv",)}


def table(**columns):
    return as_csv(as_rows(columns))


def warning(files, **options):
    write(files)
    (notice,) = compute([] if options else list(files), Options(**options)).warnings
    return notice


def test_a_legend_beside_the_table_is_doubted():
    legend = PROJECT.labels + [""] * (120 - len(PROJECT.labels))
    notice = warning({"c.csv": table(**CODING, Legende=legend)})
    assert (notice.coders, notice.otherwise) == (["Legende"], pytest.approx(alpha([UTE, KAI])))


def test_two_tables_side_by_side_are_refused():
    rows = [
        ["Nr", "Ute", "", "Nr", "Kai"],
        *zip(IDS, UTE, [""] * 120, IDS[::-1], KAI[::-1], strict=True),
    ]
    assert '2 columns are called "Nr"' in refusal({"c.csv": as_csv(rows)})


def test_a_figure_below_one_coder_is_doubted():
    notice = warning({"c.csv": table(**CODING) + "Anteil,78%,\n"})
    assert (notice.code, notice.labels) == ("maybe-summary-row", ["78%"])


def test_a_sheet_of_counts_is_no_coding():
    counts = [["", "Ute", "Kai"], *([x, UTE.count(x), KAI.count(x)] for x in PROJECT.labels)]
    assert given(read({"c.xlsx": {"Daten": as_rows(CODING), "Auswertung": counts}})) == SPELT


def test_columns_that_name_who_rated_are_doubted():
    first, second = zip(*(PROJECT.rng.sample("PQRS", 2) for _ in IDS), strict=True)
    columns = {"Wer 1": first, "Urteil 1": UTE, "Wer 2": second, "Urteil 2": KAI}
    notice = warning({"c.csv": table(Nr=IDS, **columns)})
    assert (notice.code, notice.where["variable"]) == ("never-agreeing", "wer")


def test_a_word_for_no_rating_that_one_coder_alone_uses():
    marked, empty = ([cell if n % 12 == 0 else x for n, x in enumerate(KAI)] for cell in ("nk", ""))
    notice = warning({"c.csv": table(**CODING | {"Kai": marked})})
    assert (notice.labels, notice.otherwise) == (["nk"], pytest.approx(alpha([UTE, empty])))


def test_batches_whose_ids_restart_are_doubted_and_can_be_stated():
    halves = {"1": slice(60), "2": slice(60, None)}
    pieces = {
        (who, n): labels[rows]
        for who, labels in (("u", UTE), ("k", KAI))
        for n, rows in halves.items()
    }
    files = {f"{who}{n}.csv": table(Nr=IDS[:60], Kat=labels) for (who, n), labels in pieces.items()}
    assert warning(files).code == "maybe-several-variables"
    sources = (f"{{file: {who}{n}.csv, name: {who}, subset: {n}}}" for who, n in pieces)
    study = read({}, f"annotations: [{', '.join(sources)}]")
    assert list(given(study).values()) == list(SPELT.values())


def test_a_key_of_two_columns_is_found_and_can_be_stated():
    keys = [[f"g{n // 20}", n % 20 + 1] for n in range(120)]
    rows = {
        "Ute.csv": zip(keys, UTE, strict=True),
        "Kai.csv": zip(keys[::-1], KAI[::-1], strict=True),
    }
    files = {
        n: as_csv([["Gespr", "Zug", "Akt"], *([*k, x] for k, x in r)]) for n, r in rows.items()
    }
    assert given(read(files)) == SPELT
    write_study_file(list(files), Options(), Path("study.yml"))
    assert given(read({}, Path("study.yml").read_text())) == SPELT


def form(columns, **about):
    rows = (
        [name, *(x[n] for x in about.values()), *(c[n] for c in columns.values())]
        for n, name in enumerate(SPELT)
    )
    return {"c.csv": as_csv([["coder", *about, *columns], *rows])}


def test_a_form_with_two_questions_for_each_item():
    answers = {"Klar": (UTE, KAI), "Stil": (OTHER, KAI)}
    columns = {f"Satz {n} [{q}]": (a[n], b[n]) for n in range(120) for q, (a, b) in answers.items()}
    apart, pooled = (read({}, text) for text in advice(refusal(form(columns))))
    assert given(apart, 0) == SPELT and given(apart, 1)["Ute"] == " ".join(OTHER)
    assert (len(pooled.variables), len(pooled.items)) == (1, 240)


def test_a_forms_question_about_the_coder_is_no_item():
    columns = {f"Satz {n}": (n % 5 + 1, (n + n // 50) % 5 + 1) for n in range(120)}
    assert len(read(form(columns, Jahre=(2, 8))).items) == 120


def test_an_older_copy_of_gold_beside_the_replies_is_doubted():
    files = {"g.csv": table(Nr=IDS, Kat=PROJECT.truth), "m.csv": table(Nr=IDS, Kat=UTE, Aus=KAI)}
    notice = warning(files, **SCORING)
    assert (notice.code, notice.model) == ("maybe-copied-gold", "Kat")


def test_gold_and_replies_with_the_same_two_headings_are_a_codebook():
    replies = PROJECT.coded(OTHER)
    files = {
        "g.csv": table(Nr=IDS, Ton=UTE, Art=OTHER),
        "m.csv": table(Nr=IDS, Art=replies, Ton=KAI),
    }
    study = read(files, **SCORING)
    assert [v.name for v in study.variables] == ["ton", "art"]
    assert [given(study, n)["m"] for n in (0, 1)] == [" ".join(KAI), " ".join(replies)]


def test_a_column_that_the_replies_copy_from_gold_is_not_the_label():
    genres = PROJECT.rng.choices(["web", "news", "talk"], k=120)
    files = {n: table(Nr=IDS, Art=genres, Kat=x) for n, x in (("g.csv", UTE), ("m.csv", KAI))}
    assert list(given(read(files, **SCORING)).values()) == list(SPELT.values())


def test_several_models_in_rows_under_any_heading():
    rows = [
        [i, m, x]
        for m, replies in (("a", UTE), ("b", KAI))
        for i, x in zip(IDS, replies, strict=True)
    ]
    files = {
        "g.csv": table(Nr=IDS, Kat=PROJECT.truth),
        "m.csv": as_csv([["Nr", "Wer", "Aus"], *rows]),
    }
    assert list(given(read(files, **SCORING)).values())[1:] == list(SPELT.values())


def test_one_models_replies_in_two_files_are_joined_by_its_name():
    halves = {"m1.csv": slice(60), "m2.csv": slice(60, None)}
    files = {name: table(Nr=IDS[rows], Aus=KAI[rows]) for name, rows in halves.items()}
    files["g.csv"] = table(Nr=IDS, Kat=UTE)
    study = read(files, gold="g.csv", predictions=("m=m1.csv", "m=m2.csv"))
    assert given(study)["m"] == SPELT["Kai"]


@pytest.mark.parametrize(
    "left_out", [(slice(40), slice(40, 80), slice(80, 120)), (slice(0), slice(115, 116), slice(3))]
)
def test_a_shared_key_goes_before_running_numbers(left_out):
    columns, files = {"a": UTE[:], "b": KAI[:], "c": PROJECT.coded()}, {}
    for (name, labels), gap in zip(columns.items(), left_out, strict=True):
        labels[gap] = [""] * len(labels[gap])
        rows = [row for row in zip(IDS, labels, strict=True) if row[1]]
        files[f"{name}.csv"] = as_csv(
            [["lfd", "Beleg", "Kat"], *([n, *row] for n, row in enumerate(rows, 1))]
        )
    assert list(figures(read(files), "alpha")) == pytest.approx([alpha(list(columns.values()))])


def test_a_pivot_table_with_its_three_header_rows():
    head = [["", "Kat", "Kat"], ["Wer", "Ute", "Kai"], ["Nr", "", ""]]
    assert given(read({"c.csv": as_csv([*head, *zip(IDS, UTE, KAI, strict=True)])})) == SPELT


def test_a_second_header_with_other_names_is_doubted():
    rows = as_rows(CODING)
    notice = warning({"c.csv": as_csv([*rows[:60], ["Nr", "Kai", "Ole"], *rows[60:]])})
    assert (set(notice.labels), notice.otherwise) == (
        {"Ute", "Kai", "Ole"},
        pytest.approx(alpha([UTE, KAI])),
    )


def test_retries_below_the_replies_are_refused_as_such():
    replies = table(Nr=IDS + IDS[:20], Aus=["?"] * 20 + KAI[20:] + KAI[:20])
    assert "for the same item" in refusal(
        {"g.csv": table(Nr=IDS, Kat=UTE), "m.csv": replies}, **SCORING
    )


def test_a_label_with_a_remark_is_doubted():
    unsure = [f"{x} (duda)" if n % 10 == 0 and x == UTE[n] else x for n, x in enumerate(KAI)]
    notice = warning({"c.csv": table(**CODING | {"Kai": unsure})})
    assert notice.otherwise == pytest.approx(alpha([UTE, KAI]))


def test_labels_joined_by_a_plus_are_doubted():
    assert (
        warning({"c.csv": "id,A,B\n1,a + b,b + a\n2,a,a\n3,b,b\n"}).code == "maybe-several-labels"
    )


def test_rows_pasted_twice_and_numbered_afterwards():
    rows = list(zip(PROJECT.texts(), UTE, KAI, strict=True))
    numbered = ([n, *row] for n, row in enumerate(rows + rows[10:40]))
    notice = warning({"c.csv": as_csv([["id", "Satz", "Ute", "Kai"], *numbered])})
    assert (notice.code, notice.count) == ("maybe-pasted-twice", 30)


def test_a_stretch_copied_from_the_other_coder_is_doubted():
    notice = warning({"c.csv": table(**CODING | {"Kai": KAI[:60] + UTE[60:]})})
    assert notice.code == "maybe-odd-stretch" and 60 <= notice.count < 70
    assert notice.otherwise == pytest.approx(
        alpha([UTE[: 120 - notice.count], KAI[: 120 - notice.count]])
    )


def test_rows_sorted_by_agreement_are_no_copy():
    rows = sorted(as_rows(CODING)[1:], key=lambda row: row[1] == row[2])
    write({"c.csv": as_csv([list(CODING), *rows])})
    assert not compute(["c.csv"], Options()).warnings


def test_items_that_a_model_was_trained_on_are_doubted_until_they_are_a_split():
    gold = table(Nr=IDS, Teil=["lern"] * 70 + ["pruef"] * 50, label=UTE)
    notice = warning({"g.csv": gold, "m.csv": table(Nr=IDS, label=UTE[:70] + KAI[70:])}, **SCORING)
    accuracy = sum(map(str.__eq__, UTE[70:], KAI[70:])) / 50
    assert (notice.column, notice.otherwise) == ("Teil", pytest.approx(accuracy))
    for role in ("ignored", "split"):
        write(
            {"study.yml": f"gold: {{file: g.csv, columns: {{{role}: Teil}}}}\npredictions: m.csv"}
        )
        assert not (results := compute(["study.yml"], Options())).warnings
    assert results.get("accuracy", split="pruef").value == pytest.approx(accuracy)


def test_a_probability_beside_class_numbers_is_no_model():
    gold, replies = ([PROJECT.labels.index(x) % 2 for x in labels] for labels in (UTE, KAI))
    sure = [f"{PROJECT.rng.random():.3f}" for _ in IDS]
    files = {"g.csv": table(Nr=IDS, Kat=gold), "m.csv": table(Nr=IDS, Wert=sure, Aus=replies)}
    assert list(given(read(files, **SCORING))) == ["gold", "Aus"]


def test_codes_exchanged_in_one_batch_are_doubted():
    project = Project(5, coders=2, kind="digits", items=240)
    ute, kai = project.coders.values()
    turned = kai[:170] + [str(1 - int(x)) for x in kai[170:]]
    notice = warning({"c.csv": table(Nr=project.ids, Ute=ute, Kai=turned)})
    assert not notice.agreeing and abs(project.ids.index(notice.first) - 170) < 10


def test_scattered_rows_pasted_below_are_doubted():
    rows = list(zip(PROJECT.texts(), UTE, KAI, strict=True))
    disputed = [row for row in rows if row[1] != row[2]]
    notice = warning({"c.csv": as_csv([["Satz", "Ute", "Kai"], *rows, *disputed])})
    assert (notice.row, notice.count) == (122, len(disputed))


def test_ids_that_lack_their_prefix_are_doubted():
    rows = [[item, "Ute", x] for item, x in zip(IDS, UTE, strict=True)]
    rows += [[item[item.endswith("7") :], "Kai", x] for item, x in zip(IDS, KAI, strict=True)]
    notice = warning({"c.csv": as_csv([["Nr", "Wer", "Kat"], *rows])})
    assert (notice.items, notice.otherwise) == (["s7", "7"], pytest.approx(alpha([UTE, KAI])))


def test_texts_go_before_running_numbers_under_any_heading():
    texts = PROJECT.texts()
    gold = table(Nr=range(1, 121), Satz=texts, Kat=UTE)
    replies = table(Nr=range(1, 121), Satz=texts[::-1], Aus=KAI[::-1])
    study = read({"g.csv": gold, "m.csv": replies}, **SCORING)
    assert list(given(study).values()) == list(SPELT.values())


def test_the_same_coders_after_a_discussion_can_be_a_round():
    settled = PROJECT.settled()
    after = {name: settled[:100] + CODING[name][100:] for name in SPELT}
    sheets = {"vor": as_rows(CODING), "nach": as_rows(CODING | after)}
    assert given(read({}, advice(refusal({"c.xlsx": sheets}))[1]))["Kai/vor"] == SPELT["Kai"]


def test_scores_for_each_label_are_no_models():
    scores = {name: [f"{PROJECT.rng.random():.3f}" for _ in IDS] for name in ("wa", "wo", "wu")}
    files = {"g.csv": table(Nr=IDS, Kat=UTE), "m.csv": table(Nr=IDS, Aus=KAI, **scores)}
    assert list(given(read(files, **SCORING)).values()) == list(SPELT.values())


def test_batches_with_their_columns_in_another_order():
    header, *rows = as_rows(CODING)
    batches = {"a.csv": [header, *rows[:60]], "b.csv": [row[::-1] for row in (header, *rows[60:])]}
    assert given(read({name: as_csv(batch) for name, batch in batches.items()})) == SPELT


def test_ratings_sent_in_again_are_refused_as_such():
    rows = [[i, who, x] for who in SPELT for i, x in zip(IDS, CODING[who], strict=True)]
    again = [[item, "Ute", x] for item, x in zip(IDS[:16], OTHER, strict=False)]
    assert "for the same item" in refusal({"c.csv": as_csv([["Nr", "Wer", "Kat"], *rows, *again])})


def test_a_tally_below_the_table_makes_no_coder_of_the_ids():
    tally = as_csv([x, UTE.count(x), KAI.count(x)] for x in PROJECT.labels)
    notice = warning({"c.csv": table(**CODING) + tally})
    assert (notice.items, notice.otherwise) == (PROJECT.labels, pytest.approx(alpha([UTE, KAI])))
