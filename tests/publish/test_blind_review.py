"""Over drawn studies of every shape: no name gets out, no word is harmed, no number changes.

All the names are invented.
"""

import json
import random
import re
from pathlib import Path

import pytest

from reportgen.analysis.sharing.redaction import as_shared
from reportgen.publish.report import compute
from reportgen.read import Options, read_study
from tests.publish.outputs import everything_in
from tests.read.texts import put

GIVEN = ["Ingrith", "Oluwasegun", "Zbyszek", "Thandeka", "Wanjiru", "Pradyumna"]
FAMILY = ["Brandvold", "Okonkwo", "Vasquelle", "Szczerba", "Huayllas", "Mwangangi"]
HEADINGS = ["{0}", "{0}{1}", "coder{1}", "{0} {1}", "{2}_{3}", "{2}.{3}@uni-nowhere.org"]
ORDINARY = "long essays by young Danish writers"
SECRET = "Zztext"
STUDY = """
title: On {ordinary}
intervals: {{resamples: 100}}
pages: [results.md.j2]
about:
  authors: Mary Long, Tom Young and {4[0]} {4[1]} (University of Zzyrmont)
  coders: "{0[0]} {0[1]} ({0[2]}@uni-nowhere.org), {1[0]} {1[1]} and {2[0]} {2[1]}, of Zzyrmont"
  training: We left {3[0]} {3[1]} out. {0[1]} was away, and {1[3]} took over.
  adjudication: Dr {4[1]} decided; see https://uni-nowhere.org/~{4[3]}/notes.
"""


def wide(headings, ratings, people):
    rows = [
        [f"{people[0][2]}{n}", f"{SECRET} {n}", f"{SECRET}: ask {people[1][0]}" * (n < 3), *given]
        for n, given in enumerate(ratings)
    ]
    scores = [[row[0], row[3], 0.8 if row[3] == "y" else 0.3] for row in rows]
    scores = [[name, label, p, round(1 - p, 1)] for name, label, p in scores]
    files = {
        f"{people[0][1]}.csv": [["id", "text", "note", *headings], *rows],
        f"run {people[1][1]}.csv": [["id", "label", "p_y", "p_n"], *scores],
    }
    return files, "annotations: {}\npredictions: {}".format(*files)


def long(headings, ratings, people):
    rows = [
        [n, f"{SECRET} {n}", who, label]
        for n, given in enumerate(ratings)
        for who, label in zip(headings, given, strict=True)
    ]
    return {"c.csv": [["id", "text", "coder", "label"], *rows]}, "annotations: c.csv"


def spans(headings, ratings, people):
    files = {}
    for n, given in enumerate(ratings[:12]):
        for who, label in zip(headings, given, strict=True):
            stem = f"{who}/{people[2][1]}-{n}"
            files[f"{stem}.txt"] = f"{SECRET} number {n}"
            files[f"{stem}.ann"] = f"T1\thedge 0 {len(SECRET)}\t{SECRET}\nA1\tforce T1 {label}\n"
    return files, f"annotations: {json.dumps(headings)}"


def draw(shape, heading, seed=0):
    """Writes a study with four coders and one more author. Returns the coders and all the names."""
    chance = random.Random(f"{shape.__name__} {heading} {seed}")
    names = zip(chance.sample(GIVEN, 5), chance.sample(FAMILY, 5), strict=True)
    people = [(*name, *map(str.lower, name)) for name in names]
    headings = [heading.format(*person) for person in people[:4]]
    truths = chance.choices("yn", k=40)
    ratings = [
        [t if chance.random() < 0.8 else chance.choice("yn") for _ in "abcd"] for t in truths
    ]
    files, sources = shape(headings, ratings, people)
    for name, rows in files.items():
        text = rows if isinstance(rows, str) else "\n".join(",".join(map(str, r)) for r in rows)
        put({name: text})
    put({"study.yml": STUDY.format(*people, ordinary=ORDINARY) + sources})
    put({"results.md.j2": f"# By {people[0][0]}\n\n{{{{ 1 + 1 }}}} of {ORDINARY}."})
    hidden = [name for person in people for name in person[:2]]
    return headings, [*hidden, "uni-nowhere", "Zzyrmont", "Mary", "Tom Young"]


def leaks(names, outputs):
    near = re.compile(f".{{0,30}}\\b(?:{'|'.join(names)}).{{0,30}}", re.IGNORECASE)
    holding = (
        file for file, text in outputs.items() if any(n.lower() in text.lower() for n in names)
    )
    found = {file: near.search(outputs[file].replace("coder", " ")) for file in holding}
    return {file: place[0] for file, place in found.items() if place}


def numbers(results):
    return [(e.metric, e.value, e.n, e.interval) for e in results.estimates]


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("shape", [wide, long, spans])
@pytest.mark.slow
def test_the_shared_study_holds_no_name_however_the_coders_are_headed(write, shape, heading):
    coders, names = draw(shape, heading)
    study = as_shared(read_study(["study.yml"], Options(coders=coders[:3], anonymous=True)))
    assert leaks(names, {"study": repr(study)}) == {}
    assert study.title == f"On {ORDINARY}" and ORDINARY in study.pages[0].markdown
    plain = read_study(["study.yml"], Options(coders=coders[:3]))
    alias = {real.name: shown.name for real, shown in zip(plain.raters, study.raters, strict=True)}
    said = "{} ([e-mail]), {} and {}, of [affiliation]".format(*map(alias.get, coders[:3]))
    assert study.about["coders"] == said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "heading", "flags"),
    [
        (wide, "{0}{1}", ["--anonymous"]),
        (wide, "coder{1}", ["--anonymous", "--withhold-text"]),
        (long, HEADINGS[-1], ["--anonymous"]),
        (spans, "{0}", ["--anonymous", "--withhold-text"]),
    ],
)
def test_no_output_holds_a_name_and_no_number_changes(run, shape, heading, flags):
    coders, names = draw(shape, heading)
    outputs, words = {}, ["study.yml", "--coders", ",".join(coders[:3]), *flags, "-o"]
    for command, target in (
        ("build", "out/site"),
        ("appendix", "out/a.zip"),
        ("appendix", "out/a.md"),
    ):
        done = run(command, *words, target)
        assert done.exit_code == 0, done.output
    outputs = {name: text for name, text in everything_in("out").items() if "/assets/" not in name}
    assert leaks(names + [SECRET] * ("--withhold-text" in flags), outputs) == {}
    assert "out/site/site/coders.html" in outputs or shape is spans
    for name in ("site/site/index.html", "site/site/page-1.html", "a.zip/appendix.pdf", "a.md"):
        assert ORDINARY in outputs[f"out/{name}"]
    plain = numbers(compute(["study.yml"], Options(coders=coders[:3])))
    options = Options(coders=coders[:3], anonymous=True, withhold_text=True)
    assert numbers(compute(["study.yml"], options)) == plain
    assert run("verify", "out/a.zip").exit_code == 0


@pytest.mark.slow
@pytest.mark.parametrize("shape", [wide, long, spans])
def test_without_any_flag_no_coder_is_called_by_an_address(run, shape):
    coders, _ = draw(shape, "{2}@mail-nowhere.org")
    done = run("build", "study.yml", "--coders", ",".join(coders[:3]))
    assert re.search(rf"Coder \d is {coders[1]}", done.stderr)
    assert leaks(["mail-nowhere"], everything_in("report")) == {}
    Path("study.yml").write_text(Path("study.yml").read_text() + "\nshare: {emails: true}")
    assert coders[1] in run("stats", "study.yml", "--json").stdout


@pytest.mark.slow
def test_each_replacement_and_each_clue_is_printed_with_its_place_and_can_be_settled(run, write):
    write("c.csv", "id,text,Ingrith,B\n1,Ingrith wrote to z@example.org,x,y\n2,No.,y,y\n")
    write("g.md", "# Rules\n\nAs Okonkwo says,\nsee www.example.org/x, or ask Ingrith Brandvold.")
    about = "about: {authors: Bo Brown, source: From the Brown corpus, guidelines: g.md}"
    study = f"annotations: c.csv\n{about}\n"
    said = run("appendix", write("s.yml", study), "--anonymous", "-o", "a.html").stderr
    for line in (
        "“Ingrith” → Coder 1 (coders)",
        "“Ingrith Brandvold” → Coder 1 (g.md, line 4)",
        "“Brown” → [author] in “From the Brown corpus” (about.source)",
        "name “Okonkwo” (g.md, line 3)",
        "link “www.example.org/x” (g.md, line 4)",
        "(text of item 1)",
        "address “z@example.org”",
    ):
        assert line in said
    share = "share: {anonymous: true, keep: [Brown corpus], hide: [Okonkwo, www.example.org/x]}"
    shared = as_shared(read_study([write("s.yml", study + share)]))
    assert shared.about["source"] == "From the Brown corpus"
    assert "As [name] says,\nsee [name], or ask Coder 1." in shared.guidelines.markdown


@pytest.mark.slow
def test_a_page_that_quotes_a_coder_or_a_model_by_name_still_finds_them(run, write):
    write("c.csv", "id,Mark,B,C\n1,x,x,x\n2,y,y,x\n3,y,y,y\n4,x,y,x\n")
    write("llm.csv", "id,label\n1,x\n2,y\n3,y\n4,y\n")
    asked = ["'cohen_kappa', coders=['Mark', 'B']", '"accuracy", model="llm"']
    write("p.md.j2", " and ".join(f"{{{{ estimate({one}).value }}}}" for one in asked))
    write("study.yml", "annotations: c.csv\npredictions: llm.csv\npages: [p.md.j2]")
    assert run("build", "study.yml", "--anonymous").exit_code == 0
    assert re.search(r"0\.5\d* and 0\.75", Path("report/site/page-1.html").read_text("utf-8"))
