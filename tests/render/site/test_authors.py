import re

import pytest

from reportgen.model.errors import InputError
from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.document import blocks as b
from reportgen.render.outline import Outline
from reportgen.render.site.authors import filled_in
from reportgen.render.site.pages import exhibits_of, render_report
from reportgen.render.writers.markdown import GfmWriter
from reportgen.resources import EXAMPLES
from reportgen.teach.lessons import accompanying

# κ is 11/21, and the model is right on 40 of 50 items.
FIRST, SECOND = "y" * 15 + "n" * 35, "y" * 10 + "n" * 5 + "y" * 5 + "n" * 30
COLUMNS = {"Ann": FIRST, "Bo": SECOND, "gold": FIRST, "pred": SECOND}


@pytest.fixture
def quoted(analysed, write):
    def quoted(template, **columns):
        write("results.md.j2", template)
        results = analysed("pages: [results.md.j2]", **(columns or COLUMNS))
        page = results.study.pages[0]
        return filled_in(page, results, lambda: exhibits_of(results), GfmWriter("figures"))

    return quoted


@pytest.mark.parametrize(
    ("asked", "printed"),
    [
        ('estimate("cohen_kappa")', "0.524"),
        ('estimate("cohen_kappa")|decimal(2)', "0.52"),
        ('estimate("cohen_kappa").value', "0.524"),
        ('estimate("cohen_kappa").value|round(1)', "0.5"),
        ('estimate("cohen_kappa").value * 2', "1.048"),
        ('estimate("cohen_kappa").n * 2', "100"),
        ('estimate("cohen_kappa").band', "moderate"),
        ('estimate("accuracy", model="pred")|percent', "80%"),
        ('estimate("recall", label="y")', "0.667"),
        # Wilson's interval for 40 of 50.
        ('estimate("accuracy").interval', "95% interval 0.670 to 0.888"),
        ('estimate("accuracy").interval.low > 0.6', "True"),
    ],
)
def test_what_a_page_can_print(quoted, asked, printed):
    assert quoted(f"{{{{ {asked} }}}}") == printed


def test_an_undefined_estimate_is_never_a_number(quoted):
    template = '{% set k = estimate("cohen_kappa") %}{{ k }}, {{ k.value }}, {{ k|percent }}, '
    said = quoted(template + "{{ k.interval }}", A="xxx", B="xxx")
    assert said == "undefined, undefined, undefined, no interval"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{{ estimate("cohens_kappa") }}', 'Did you mean "cohen_kappa"'),
        ('{{ estimate("f1") }}', "label (n, y)"),
        ('{{ table("coeficients") }}', 'Did you mean "coefficients"'),
        ('{{ figure("coefficients") }}', "has a table of that name"),
        ('{{ estimate("cohen_kappa").intreval }}', "intreval"),
        ("{{ kappa }}", "kappa"),
        ("{{ estimate }}", "needs brackets"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{% if %}", "cannot be read"),
        ("{{ 1|nosuch }}", "nosuch"),
        ('{{ estimate("cohen_kappa")._estimate }}', "unsafe"),
        ("{{ estimate.__globals__ }}", "unsafe"),
        ('{% include "study.yml" %}', "no other file"),
        ('{{ "a" * 10**10 }}', "two numbers"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "turns"),
    ],
)
@pytest.mark.slow
def test_an_error_names_the_file_and_the_line(quoted, line, words):
    with pytest.raises(InputError) as raised:
        quoted(f"# Results\n\n{line}\n")
    assert str(raised.value).startswith("results.md.j2, line 3: ")
    assert words in str(raised.value)


@pytest.mark.slow
def test_a_page_of_the_site_links_its_numbers_and_holds_its_figures(analysed, write):
    write("plain.md", "# Notes\n\n{{ stay }} [more](results.md.j2#at)\n")
    write(
        "results.md.j2",
        '# At {{ estimate("cohen_kappa") }}\n\n{{ table("scores-pred") }} '
        '{{ figure("headline") }}\n'
        '--8<-- "ratings.csv"\n',
    )
    report = render_report(analysed("pages: [results.md.j2, plain.md]", **COLUMNS), accompanying)
    page = report.files["results.md"]
    assert page.startswith("# At [0.524](worked-kappa.md#label.cohen_kappa)")
    assert "| Accuracy | [0.800](" in page
    assert re.findall('(?m)^--8<-- "(.*)"', page) == ["includes/results/headline.html"]
    assert {"At 0.524": "results.md"} in report.navigation
    assert report.files["plain.md"] == "# Notes\n\n{{ stay }} [more](results.md#at)\n"


@pytest.mark.slow
@pytest.mark.parametrize("example", ["hedging", "dependencies", "stance-spans", "word-senses"])
def test_no_two_tables_or_figures_of_a_report_share_a_name(example):
    outline = Outline(compute([EXAMPLES / example], Options()))
    captions = {}
    for page in outline.pages():
        for node in b.walk(outline.composer.page(f"pages/{page.template}.md.j2", **page.context)):
            if isinstance(node, b.Figure):
                caption = b.text_of(node.children)
                assert captions.setdefault((node.kind, node.name), caption) == caption, node.name


def test_a_name_outlives_a_new_round(write):
    rows = [("id", "A", "B"), *zip(range(50), FIRST, SECOND, strict=True)]
    write("one.csv", rows), write("two.csv", rows[:41])
    rounds = "annotations: [{file: one.csv, round: pilot}, {file: two.csv, round: main}]"
    before = exhibits_of(compute(["one.csv"], Options()))
    after = exhibits_of(compute([write("study.yml", rounds)], Options()))
    assert set(before.names("table")) <= set(after.names("table"))
    assert "on 40 items" in b.text_of(after.get("table", "coefficients").children)
    assert "on 50 items" in b.text_of(after.get("table", "coefficients-pilot").children)


@pytest.mark.slow
def test_an_anonymous_page_finds_its_numbers_and_names_no_one(write):
    raters = ("Model", "Bo Lindqvist", "A")
    rows = zip(range(50), FIRST, SECOND, FIRST, strict=True)
    write("coding.csv", [("id", *raters), *rows])
    write("lindqvist-run.csv", [("id", "label"), *enumerate(SECOND)])
    write(
        "lindqvist.md.j2",
        '# By Bo Lindqvist\n\n{% set pair = ["A", "Bo Lindqvist"] %}\n'
        '{{ pair[1] }}: {{ estimate("cohen_kappa", coders=pair) }}, '
        '{{ estimate("accuracy", model="lindqvist-run") }}\n'
        '{{ table("scores-lindqvist-run") }} {{ figure("coder-matrix-bo-lindqvist-a") }}',
    )
    write("other.md", "See [it](lindqvist.md).")
    study = (
        "annotations: {file: coding.csv, columns: {coders: [Model, Bo Lindqvist, A]}}\n"
        "predictions: [lindqvist-run.csv]\npages: [lindqvist.md.j2, other.md]\n"
    )
    results = compute([write("study.yml", study)], Options(anonymous=True))
    files = render_report(results, accompanying).files
    assert re.search(r"Coder 2: \[0.524\]\(.*?\), \[0.800\]", files["page-1.md"])
    assert files["page-2.md"] == "See [it](page-1.md)."
    assert not [name for name, said in files.items() if "lindqvist" in f"{name}{said}".lower()]
    write("lindqvist.md.j2", '\n{{ estimate("x") }}')
    with pytest.raises(InputError, match=r"^lindqvist\.md\.j2, line 2"):
        render_report(compute(["study.yml"], Options(anonymous=True)), accompanying)
