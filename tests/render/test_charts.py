import random
import re

import pytest

from reportgen.render import charts
from reportgen.render.addresses import Addresses
from reportgen.render.charts import views
from reportgen.render.charts.names import shown_names
from reportgen.render.sections.agreement import labels_by_round


@pytest.fixture
def results(analysed):
    return analysed("level: ordinal", round="11112222", A="11231123", B="12231133", pred="1q231233")


def test_every_kind_of_chart_is_valid_vega_lite(results):
    own = results.variables[0]
    made = [
        charts.matrix(own.agreement.matrix),
        charts.label_shares(own.findings["data"], own.variable.scheme),
        charts.intervals(views.of_table(labels_by_round(own))),
        charts.estimates([own.agreement.headline], "title", line=("target", 0.8)),
    ]
    assert all(chart.altair.to_dict(validate=True)["layer"] for chart in made)


def test_a_matrix_shows_its_margins_and_links_each_cell_that_has_items(analysed):
    results = analysed(A="x" * 17 + "y" * 30, B="x" * 11 + "y" * 36)
    svg = charts.matrix(results.variables[0].agreement.matrix, Addresses(results)).svg()
    counts = sorted(map(int, re.findall(r">(\d+)</text>", svg)))
    assert counts == sorted([11, 6, 0, 30, 17, 30, 11, 36, 47])
    assert svg.count('<a href="items.html?cell=') == 3


def test_an_estimate_without_a_value_is_not_drawn(analysed):
    headline = analysed(A="xx", B="xx").variables[0].agreement.headline
    assert charts.estimates([headline], "title") is None


@pytest.mark.parametrize("seed", range(30))
def test_no_two_names_are_cut_to_the_same_words(seed):
    draw, words = random.Random(seed), ["epistemic", "hedge", "modal", "verb", "a", "b", "1", "2"]
    start = " ".join(draw.choices(words, k=draw.randrange(8)))
    names = sorted({" ".join([start, *draw.choices(words, k=3)]).strip() for _ in range(8)})
    shown = shown_names(names, 16)
    assert len(set(shown)) == len(names)
    assert sum(len(name) <= 16 for name in shown) >= len(names) // 2
