import json
import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pytest import approx

from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.site.pages import render_report
from reportgen.render.tasks import browser
from reportgen.render.tasks.arcs import drawing
from reportgen.teach.lessons import accompanying
from tests.read.texts import conllu, jsonl, put, scored

DATA = Path(__file__).parents[2] / "data"
HOSTILE = '<img&src="x">*a*'


pytestmark = pytest.mark.usefixtures("write")


def cards_of(results):
    script = render_report(results, accompanying).files["texts-data.js"]
    return json.loads(script.partition("reportCards =")[2].rstrip(";\n"))


@pytest.mark.parametrize("name", ["dependencies", "stance-spans", "word-senses"])
@pytest.mark.slow
def test_each_working_ends_in_its_estimate_and_withheld_text_changes_no_number(name):
    results = compute([DATA / name], Options())
    own = [e for e in results.estimates if e.scope.variable not in ("upos", "lemma", "deprel")]
    known = [e for e in own if e.value is not None]
    assert [float(e.steps[-1]) for e in known] == approx([e.value for e in known])
    assert all(e.interval.low <= e.value <= e.interval.high for e in known if e.interval)
    hidden = compute([DATA / name], Options(anonymous=True, withhold_text=True))
    assert [e.value for e in hidden.estimates] == [e.value for e in results.estimates]


def test_arcs_mark_the_differences_and_keep_words_as_text():
    gold, said = (conllu(f"<b>&/2/{r} buy/0/root books/{h}/obj") for r, h in (("a", 2), ("b", 1)))
    layer = scored(gold, said, "conllu").main[0].layer
    svg = ElementTree.fromstring(drawing(layer, (0, 1), 0)).find(".//svg")
    words = [(text.text, text.get("class")) for text in svg.find("g")]
    assert words == [("<b>&", "relation"), ("buy", None), ("books", "head")]
    marks = sorted(path.get("class", "") for path in svg.iter("path"))
    assert marks == ["", "", "head", "head", "relation", "relation"]


def test_overlapping_spans_are_highlighted_on_the_unchanged_text():
    text = f"one two {HOSTILE}"
    gold, said = jsonl((text, (0, 7, "<a>"), (4, 12, "b"))), jsonl((text, (0, 7, "<a>")))
    (card,) = cards_of(scored(gold, said, "jsonl"))
    line = ElementTree.fromstring(card["html"]).find("dd")
    assert "".join(line.itertext()) == '[one [two]<a> <img]b not in m&src="x">*a*'
    assert [mark.text for mark in line.findall("mark/mark")] == ["two"]
    assert card["facts"] == [
        ["0-1", "exact", "<a>", "<a>", [0, 2]],
        ["0-1", "first", "b", None, [1]],
    ]


def test_a_full_view_keeps_the_sentences_that_differ(monkeypatch):
    same = [f"w{n}/0 x/1" for n in range(9)]
    results = scored(conllu(*same, "a/0 b/1"), conllu(*same, "a/2 b/0"), "conllu")
    monkeypatch.setattr(browser, "MOST_BYTES", 4000)
    cards = cards_of(results)
    assert cards[0]["text"] == "a b"
    assert len(cards) < 10


@pytest.mark.parametrize("withheld", [False, True])
def test_pages_show_the_text_as_text_or_not_at_all(withheld):
    text = f"Secret {HOSTILE}"
    gold, said = jsonl((text, (0, 6, "x")), ("b",)), jsonl((text, (0, 11, "x")), ("b",))
    files = render_report(scored(gold, said, "jsonl", withhold_text=withheld), accompanying).files
    written = {name: own if isinstance(own, str) else own.decode() for name, own in files.items()}
    showing = {name for name, own in written.items() if "Secret" in unescape(own)}
    assert showing == (
        set() if withheld else {"includes/spans/on-the-text.html", "texts-data.js", "ratings.csv"}
    )
    assert not any("<img" in written[name] for name in written if name.endswith((".md", ".html")))
    links = {link for own in written.values() for link in re.findall(r"\]\(([\w-]+)\.md", own)}
    assert {"spans", "texts"} <= links <= {name.removesuffix(".md") for name in files}


def test_spans_and_their_attributes_are_downloaded_a_row_each():
    marked = "T1\tHedge 3 6\tmay\nA1\tForce T1 {}\n"
    put({f"{coder}/{name}.txt": "It may be." for coder in "AB" for name in "de"})
    put({"A/d.ann": marked.format("low"), "B/d.ann": marked.format("high")})
    put({"A/e.ann": "", "B/e.ann": ""})
    files = render_report(compute(["A", "B"], Options()), accompanying).files
    spans = files["ratings.csv"].decode("utf-8-sig").splitlines()
    labels = files["labels.csv"].decode("utf-8-sig").splitlines()
    assert spans[:3] == [
        "id,rater,role,round,run,start,end,label,text",
        "d,A,coder,,,3,6,Hedge,may",
        "e,A,coder,,,,,,",
    ]
    assert labels == [
        "variable,id,text,rater,role,round,run,label",
        "Force,d:3-6,It [may] be.,A,coder,,,low",
        "Force,d:3-6,It [may] be.,B,coder,,,high",
    ]


def test_stats_and_init_know_the_structured_tasks(run):
    names = put({"a.conllu": conllu("a/0 b/1 c/1"), "b.conllu": conllu("a/0 b/1 c/2")})
    assert run("init", *names).exit_code == 0
    assert "LAS is 0.667" in " ".join(run("stats", "study.yml").stdout.split())
