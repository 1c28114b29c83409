"""Every notice declares itself, marks its text, and has wording that uses only its fields."""

import importlib
import pkgutil
from dataclasses import MISSING, FrozenInstanceError, fields
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from jinja2 import UndefinedError

from reportgen.model import notices
from reportgen.model.notices.base import Notice
from reportgen.model.notices.checks import GoldTies, SplitLeak
from reportgen.render.wording import advice, finding, message


def declared():
    for found in pkgutil.iter_modules(notices.__path__, f"{notices.__name__}."):
        for kind in vars(importlib.import_module(found.name)).values():
            is_notice = isinstance(kind, type) and issubclass(kind, Notice)
            if is_notice and kind.__module__ == found.name and hasattr(kind, "code"):
                yield kind


def value_for(hint, size):
    if get_origin(hint) is Literal:
        return get_args(hint)[size % len(get_args(hint))]
    if type(None) in get_args(hint):
        return value_for(get_args(hint)[0], size)
    if get_args(hint):
        return [value_for(get_args(hint)[0], size)] * 2
    return {str: "secret", int: size, float: 0.5, bool: size == 1}[hint]


def example(kind, size, optional=True):
    hints = get_type_hints(kind)
    wanted = (f for f in fields(kind) if f.name != "where" and (optional or f.default is MISSING))
    return kind(
        where={"split": "secret"}, **{f.name: value_for(hints[f.name], size) for f in wanted}
    )


every_notice = pytest.mark.parametrize("kind", list(declared()), ids=lambda kind: kind.code)


def test_codes_are_not_shared():
    codes = [kind.code for kind in declared()]
    assert len(set(codes)) == len(codes) > 40


@every_notice
def test_redaction_reaches_every_text(kind):
    assert "secret" not in repr(example(kind, 2).rewritten(lambda mark, text: "hidden"))


@every_notice
@pytest.mark.parametrize(("size", "optional"), [(1, True), (2, True), (2, False)])
def test_wording_needs_only_declared_fields_and_survives_redaction(kind, size, optional):
    notice = example(kind, size, optional)
    assert kind.title
    assert finding(notice)
    assert message(notice) == f"{finding(notice)} {advice(notice)}".strip()
    assert "study.yml" not in finding(notice) or kind.audience == "author"
    emptied = notice.rewritten(lambda mark, text: None if mark in ("text", "item id") else "x")
    assert "secret" not in message(emptied)


def test_unmarked_text_is_refused():
    class Careless(Notice):
        names: list[str]

    with pytest.raises(TypeError, match=r"Careless\.names"):
        Careless(names=["Ann"]).rewritten(lambda mark, text: None)


def test_a_misspelt_field_is_an_error_in_python_and_in_wording():
    class Misspelt(Notice):
        code = GoldTies.code
        count: int
        totl: int

    with pytest.raises(TypeError):
        GoldTies(count=1, totl=2)
    with pytest.raises(UndefinedError):
        message(Misspelt(count=1, totl=2))
    with pytest.raises(FrozenInstanceError):
        GoldTies(count=1, total=2).count = 3


def test_what_was_found_stands_apart_from_the_advice():
    leak = SplitLeak(count=1, splits=["dev", "test"], texts=[])
    assert finding(leak).startswith("1 text occurs in more than one split (dev and test).")
    assert advice(leak) == "Keep each text in one split."
