"""Names are found in running text, and ordinary words are not. All the names are invented."""

import pytest

from reportgen.analysis.sharing.names import AFFILIATION, AUTHOR, NameFinder


def shown(text, coders=(), authors=(), keep=()):
    people = {name: f"Coder {n}" for n, name in enumerate(coders, 1)}
    finder = NameFinder(people | dict.fromkeys(authors, AUTHOR), {}, keep)
    finder.learn([text])
    return finder.replaced(text)


@pytest.mark.parametrize(
    ("coder", "text", "expected"),
    [
        ("Ines Okonkwo", "okonkwo’s turn; Ines Okonkwo", "Coder 1’s turn; Coder 1"),
        ("ines@example.org", "Ines, for example", "Coder 1, for example"),
        ("ines@example.org", "Write to INES@example.org.", "Write to Coder 1."),
        ("Ines", "Ines (i.okonkwo+x@mail.example.org) left", "Coder 1 ([e-mail]) left"),
        ("Ines", "ines [at] example [dot] org, {a,b}@example.org", "[e-mail], [e-mail]"),
        ("Ines", "Ines Okonkwo coded. Okonkwo left.", "Coder 1 coded. Coder 1 left."),
        ("Ines", "by Ines M. van Dam-Okonkwo, twice", "by Coder 1, twice"),
        ("Ines", "Ask Ines. Then ask ines again.", "Ask Coder 1. Then ask Coder 1 again."),
        ("Okonkwo", "Tom Okonkwo and I. Okonkwo", "Coder 1 and Coder 1"),
        ("coderOkonkwo", "coder Okonkwo, coderokonkwo, OKONKWO", "Coder 1, Coder 1, Coder 1"),
        ("InesOkonkwo", "Ines, ines_okonkwo, inesokonkwo", "Coder 1, Coder 1, Coder 1"),
        ("Ines", "InesOkonkwo and Okonkwo", "Coder 1 and Coder 1"),
        ("label_ines", "_Ines_ and **Ines**", "_Coder 1_ and **Coder 1**"),
        ("Müller", "Muller, Mueller, Mu\u0308ller", "Coder 1, Coder 1, Coder 1"),
        ("Иванов", "у Иванова", "у Coder 1"),
        ("mark", "Mark would remark on marks", "Coder 1 would remark on marks"),
        ("mark", "mark was away; see coder_mark", "Coder 1 was away; see Coder 1"),
        ("Mark", "Mark labels the rest.", "Coder 1 labels the rest."),
        ("Danish", "Danish chose; we thank Danish.", "Coder 1 chose; we thank Coder 1."),
        ("rater_2", "each rater: rater_2, rater_23", "each rater: Coder 1, rater_23"),
        ("Coder B", "Coder B, not Coder Bee", "Coder 1, not Coder Bee"),
        ("甲乙", "甲乙が分類した", "Coder 1が分類した"),
        ("山田太郎", "山田さん", "Coder 1さん"),
        ("Prénom", "PRÉNOM, prénom2", "Coder 1, Coder 1"),
        ("A", "Prof. Brandvold decided", "Prof. [name] decided"),
        ("Ines", "See https://example.org/~ines/x.", "See [link]."),
        ("Ines", "[Code](https://github.com/ines/x)", "[Code](#)"),
    ],
)  # fmt: skip
def test_a_coders_name_goes_however_it_is_written(coder, text, expected):
    assert shown(text, [coder]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr Xu settled it, with Li.", "Dr [author] settled it, with [author]."),
        ("Tom Young chose long essays.", "[author] chose long essays."),
        ("Young chose them, as did Long.", "[author] chose them, as did [author]."),
        ("As tom young says (Young 2020)", "As [author] says ([author] 2020)"),
        ("T. Young and Mary Long-Okonkwo", "[author] and [author]"),
        ("the Young lab", "the [author] lab"),
    ],
)
def test_an_authors_name_goes(text, expected):
    assert shown(text, authors=["Bo Xu", "Wei Li", "Mary Long", "Tom Young"]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Essays by young Danish writers",
        "Young Danish writers hedge a lot.",
        "Hedges of Young Writers",
        "Long sentences are split, however long. See long_essays.",
        "The essays are in Danish, and date from May 2024.",
        "Mark each one that may be a hedge. Will the reader mind?",
        "“May” gives permission here.",
        "First, read it. Pass over the title.",
        "A sentence, as McHugh and Cohen say, at https://example.org/corpus",
        "He bowed, and was lifted. Marketing is a longing.",
    ],
)
def test_ordinary_words_stay(text):
    coders = ["Danish", "May", "Mark", "Will", "A", "first pass", "McDonald"]
    assert shown(text, coders, ["Mary Long", "Tom Young", "Bo He", "Wei Li"]) == text


def test_a_word_that_two_coders_share_is_put_down_to_neither():
    coders = ["Ines Okonkwo", "Bo Okonkwo"]
    assert shown("Okonkwo, Bo Okonkwo, Ines-Bo", coders) == "[name], Coder 2, Coder 1-Coder 2"


def test_what_all_coders_names_begin_with_is_no_name():
    assert shown("CEFR levels, by Ines", ["cefr_ines", "cefr_bo"]) == "CEFR levels, by Coder 1"


def test_a_phrase_to_keep_stays():
    assert shown("the Brown corpus, by Brown", authors=["Bo Brown"], keep=["Brown corpus"]) == (
        "the Brown corpus, by [author]"
    )


def test_an_affiliation_goes_whole_or_by_its_rare_words():
    finder, text = NameFinder({"University of Tromsø": AFFILIATION}, {}), "Tromso, a University"
    assert [text[start:end] for start, end, _ in finder.find(text)] == ["Tromso"]
    assert finder.find("the university of Tromsø") == [(4, 24, AFFILIATION)]
