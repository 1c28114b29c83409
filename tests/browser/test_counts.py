"""In generated studies of every task, each linked count opens exactly what it counts."""

import json
import random
import re
from pathlib import Path

import pytest

from reportgen.publish.report import build_report
from reportgen.read import Options
from tests.read import studies
from tests.read.formats.exports import annotation, choice, region, task
from tests.read.texts import conllu, jsonl

TEXT = "It may well rain today. " * 5 + "Or it may not."
# A link is a count itself, or a matrix's cell, or the name in a row whose `column` has the count.
LINKS = """() => [...document.querySelectorAll('article a')].map((link) => {
  const row = link.closest('tr');
  const heads = row?.closest('table').querySelectorAll('thead th') ?? [];
  const titles = [...heads].map((th) => th.textContent);
  const column = ['Errors', 'Items'].map((title) => titles.lastIndexOf(title)).find((n) => n > 0);
  const said = link.querySelector('title')?.textContent ?? link.getAttribute('aria-label');
  const inRow = row?.children[column]?.textContent;
  return [link.getAttribute('href') ?? '', said ?? link.textContent, inRow ?? ''];
})"""
# Starting the page's script again for each address is many times faster than loading the page.
STATUSES = """([script, addresses]) => {
  const root = document.getElementById('browser');
  const blank = root.innerHTML;
  return addresses.map((address) => {
    root.innerHTML = blank;
    history.replaceState(null, '', address.slice(address.indexOf('?')));
    (0, eval)(script);
    return root.querySelector('.status').textContent;
  });
}"""
SCRIPTS = {"items.html": "items.js", "texts.html": "texts.js"}
SPLITS = ("dev", "test")
COUNT = re.compile(r"(?:.*Count: |See all )?([\d,.]+)(?: repl\w+)?")


def study_file(files, suffix, more=""):
    coders = [name for name in files if name.startswith("coder")]
    gold = f"gold: gold.{suffix}\n" * (f"gold.{suffix}" in files)
    runs = [{"file": name, "name": "m", "run": name[3]} for name in files if name.startswith("run")]
    listed = f"annotations: {json.dumps(coders)}\npredictions: {json.dumps(runs)}\n"
    return files | {"study.yml": listed + gold + more}


def names(rng, coders):
    return [*(f"coder{n}" for n in range(coders)), *["gold"][: coders % 2], "run1", "run2"][
        : rng.choice([-1, None])
    ]


def categories(rng, coders, more=""):
    def table(name):
        labels = ["x", "x", "y", "z", "what" if name.startswith("run") else ""]
        rows = (f"{n},{SPLITS[n % 2]},w{n % 3},{rng.choice(labels)}\n" for n in range(40))
        return "id,split,subset,label\n" + "".join(rows)

    return study_file({f"{name}.csv": table(name) for name in names(rng, coders)}, "csv", more)


def senses(rng, coders):
    return categories(rng, coders, "task: senses\n")


def spans(rng, coders):
    def record(n):
        starts = (rng.choice([3, 7, 12, 27, 126]) for _ in range(rng.randrange(5)))
        marked = [[start, start + rng.choice([3, 8]), rng.choice("ab")] for start in starts]
        return {"id": n, "split": SPLITS[n % 2], "text": f"{TEXT} {n}", "label": marked}

    files = {
        f"{name}.jsonl": [record(n) for n in range(12) if rng.random() < 0.9]
        for name in names(rng, coders)
    }
    return study_file(files, "jsonl")


def attributes(rng, coders):
    def work(who):
        marked = [start for start in (3, 7, 12) if rng.random() < 0.8]
        tones = (choice("tone", rng.choice("pq"), start=n, end=n + 3) for n in marked)
        return annotation(
            who,
            choice("stance", rng.choice("xy")),
            *(region(n, n + 3, "a") for n in marked),
            *tones,
        )

    tasks = [
        task(n, *map(work, range(coders)), text=f"{TEXT} {n}") | {"predictions": [work(0)]}
        for n in range(12)
    ]
    return {
        "e.json": tasks,
        "study.yml": "annotations: e.json\npredictions: {file: e.json, name: m}",
    }


def trees(rng, coders, more="variables: [upos]\n"):
    def sentence(n):
        choices = (["amod", "obj", "compound"], ["NOUN", "ADJ"])
        words = (
            "/".join([f"w{word}", str(rng.choice([1, word - 1])), *map(rng.choice, choices)])
            for word in range(2, 7)
        )
        return " ".join([f"s{n}/0/root/NOUN", *words])

    files = {f"{name}.conllu": conllu(*map(sentence, range(8))) for name in names(rng, coders)}
    return study_file(files, "conllu", more)


def tokens(rng, coders):
    return trees(rng, coders, "task: tokens\nvariables: [upos]\n")


def built(files):
    studies.write(files)
    build_report([Path("study.yml")], Options(), Path("report"))
    return Path("report/site").resolve()


def linked_counts(page, site):
    """By address, and by whether the link is a matrix's cell."""
    counts = {}
    for path in site.glob("*.html"):
        if re.search(r"href=\"?(items|texts)\.html\?", path.read_text(encoding="utf-8")):
            page.goto(path.as_uri())
            for address, said, in_row in page.evaluate(LINKS):
                found = COUNT.fullmatch(said.strip()) or COUNT.fullmatch(in_row.strip())
                # An item's id may be a number too.
                if found and re.match(r"(items|texts)\.html\?", address) and "item=" not in address:
                    counts[address, "Count: " in said] = float(found[1].replace(",", ""))
    return counts


def opened(page, site, links):
    """The number with which each link's view begins, or for a cell any coincidences."""
    numbers = {}
    for view, script in SCRIPTS.items():
        if asked := [link for link in links if link[0].startswith(view)]:
            page.goto((site / view).as_uri())
            source, addresses = (site / script).read_text("utf-8"), [link[0] for link in asked]
            for link, said in zip(asked, page.evaluate(STATUSES, [source, addresses]), strict=True):
                found = link[1] and re.search(r"cell says ([\d.]+)", said)
                numbers[link] = float((found or re.match(r"([\d,]+)", said))[1].replace(",", ""))
    return numbers


@pytest.mark.parametrize(
    ("study", "coders"),
    [
        (categories, 2),
        (categories, 3),
        (senses, 2),
        (tokens, 3),
        (attributes, 2),
        (spans, 2),
        (spans, 3),
        (spans, 4),
        (trees, 3),
        (trees, 4),
    ],
)
def test_each_linked_count_opens_what_it_counts(page, write, study, coders):
    site = built(study(random.Random(coders), coders))
    counts = linked_counts(page, site)
    assert len(counts) >= 3
    assert opened(page, site, counts) == pytest.approx(counts, abs=0.051)


def test_three_coders_are_named_and_each_difference_is_marked(page, write):
    marked = {"Ann": [], "Ben": [(3, 6, "h")], "Cat": [(3, 11, "h")]}
    files = {
        f"{name}.jsonl": jsonl(("It may well rain.", *found)) for name, found in marked.items()
    }
    site = built(files | {"study.yml": "annotations: [Ann.jsonl, Ben.jsonl, Cat.jsonl]"})
    page.goto((site / "spans.html").as_uri())
    assert {"Only Ann", "Only Ben", "Only Cat"} <= set(page.locator("th").all_text_contents())
    page.locator("a[href*='show=boundary']").click()
    page.wait_for_selector(".sought")
    assert page.locator("#browser dt").all_inner_texts() == ["Ben", "Cat"]
    assert page.locator(".sought i").all_inner_texts() == [
        "other boundary in Cat",
        "other boundary in Ben",
    ]


def test_a_relation_opens_the_sentences_where_it_is_wrong_scrolled_to_the_error(page, write):
    long = " ".join(["root/0/root", *(f"word{n}/1/dep" for n in range(40)), "last/{}/obj"])
    gold, said = (conllu("a/0/root b/1/obj", long.format(head)) for head in (1, 2))
    site = built(
        {"g.conllu": gold, "m.conllu": said, "study.yml": "gold: g.conllu\npredictions: m.conllu"}
    )
    page.goto((site / "parsing.html").as_uri())
    page.locator("td a[href*='label=obj']").click()
    page.wait_for_selector(".sought")
    assert page.locator("#browser [role=status]").inner_text() == "1 word in 1 sentence"
    word, frame = (
        page.locator(f"#browser {part}").bounding_box() for part in (".sought", ".scroll")
    )
    assert frame["x"] <= word["x"] < word["x"] + word["width"] <= frame["x"] + frame["width"] + 10
