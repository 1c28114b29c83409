"""Finds where the items' texts could be read back although they are withheld."""

from __future__ import annotations

import re
from collections.abc import Iterable

from reportgen.model.study import Items, Study

# Such as 17, s-17, doc3:12 or a hash: a digit, and no run of letters long enough to say much.
_CODE = re.compile(r"(?=.*\d)(?!.*[A-Za-z]{6})[A-Za-z\d_.:#/-]{1,40}|[a-f\d-]{16,64}")


def are_codes(ids: Iterable[str]) -> bool:
    return all(map(_CODE.fullmatch, ids))


def ids_hold_their_texts(items: Items) -> bool:
    """As in s1_2_loved. An id's own letter, as in a17, does not make it the text "a"."""
    pairs = () if items.texts is None else zip(items.ids, items.texts, strict=True)
    return any(
        text == name or (len(text) > 1 and text.lower() in name.lower()) for name, text in pairs
    )


def variables_that_spell_words(study: Study) -> set[str]:
    """Such as lemmas, in a study whose items are words."""
    if study.items.texts is None:
        return set()
    words = {text.casefold() for text in study.items.texts if text.isalpha()}
    return {
        one.name
        for one in study.variables
        if "lemma" in one.name.casefold()
        or 4 * sum(label.casefold() in words for label in one.scheme.labels) > len(one.scheme)
    }
