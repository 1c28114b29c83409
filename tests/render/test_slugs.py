import re

from hypothesis import given
from hypothesis import strategies as st

from reportgen.render.slugs import slugs

NAMES = st.lists(st.text() | st.text("aA -é?ヘ", max_size=4), unique=True, max_size=8)


@given(NAMES)
def test_addresses_differ_are_safe_and_do_not_depend_on_the_order(names):
    found = slugs(names, ["a"])
    assert found == slugs(reversed(names), ["a"])
    assert len(set(found.values()) - {"a"}) == len(names)
    for slug in found.values():
        assert 0 < len(slug.encode()) < 100
        assert not re.search(r"""[\s/\\.:?#%*"'<>|&]""", slug)


@given(st.text(st.characters(codec="ascii")))
def test_an_ascii_name_keeps_the_address_of_the_first_release(name):
    released = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40]
    assert not released or slugs([name]) == {name: released}


def test_other_names_can_be_read():
    names = ["Søren’s Straße", "Čeština", "Русский язык", "हिन्दी", "한국어 연구"]
    assert list(slugs(names).values()) == [
        *("soren-s-strasse", "cestina", "русский-язык", "हिन्दी", "한국어-연구")
    ]
