def test_a_count_of_disagreements_leads_to_its_passages(page, example_site):
    page.goto((example_site("stance-spans") / "spans.html").as_uri())
    page.locator("a[href*='show=label'][href*='first=booster']").first.click()
    page.wait_for_selector(".sought")
    assert page.locator("#browser [role=status]").inner_text() == "1 span in 1 passage"
    assert page.locator("#browser dd mark").all_inner_texts() == ["must"] * 2

    page.get_by_role("button", name="Show all").click()
    assert page.locator("#browser [role=status]").inner_text() == "14 passages"
    page.get_by_label("Search").last.fill("teachers")
    assert page.locator("#browser .found > li").count() == 1
