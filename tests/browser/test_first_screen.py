import pytest


@pytest.mark.parametrize("name", ["hedging", "fifty-sentences", "stance-spans", "dependencies"])
def test_every_verdict_is_on_a_laptops_first_screen(page, example_site, name):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((example_site(name) / "index.html").as_uri())
    box = page.locator(".verdicts").bounding_box()
    assert box["y"] + box["height"] <= 800
    assert page.locator(".verdict").first.inner_text().startswith("Are the coders reliable?")


def test_the_first_screen_sets_like_beside_like_and_names_the_chief_limit(page, example_site):
    page.goto((example_site("hedging") / "index.html").as_uri())
    verdicts = page.locator(".verdicts").inner_text()
    assert "agrees with the coders at 0.409, and they with each other at 0.798" in verdicts
    assert "0.675" not in verdicts, "accuracy against gold must not stand beside the coders' α"
    # The invalid replies are another model's, and do not bear on the verdicts.
    assert "Several models on the test split" in verdicts and "Invalid" not in verdicts
