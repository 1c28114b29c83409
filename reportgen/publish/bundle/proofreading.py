"""Checks the figures in a bundle's appendix, tables and charts against those of its data.

The documents are written afresh from the data. A statement whose wording recurs there must have
the same figures. Another release words things differently, so of any other statement only this is
asked: that each result in it is one that the data give.
"""

import io
import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from importlib.util import find_spec

from reportgen.publish.bundle.statements import NUMBER, Statement, statements
from reportgen.read.content.keys import grouped

PDF, HTML = "appendix.pdf", "appendix.html"
RESULT_PLACES = 3
"""Results are printed with three decimals or more. A shorter number may be anything."""
LEAST_LIKENESS = 0.5
LONGEST_QUOTE = 110


@dataclass
class Proof:
    """What proofreading found. A remark is on something that could not be checked."""

    compared: int = 0
    looked_up: int = 0
    differences: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def proofread(
    stated: Mapping[str, bytes],
    fresh: Mapping[str, bytes],
    results: Iterable[float],
    moved_ends: Sequence[tuple[float, float]],
) -> Proof:
    """`moved_ends` pairs stated and recomputed ends of intervals that other draws explain."""
    expected = grouped((statement.wording, statement) for statement in statements(fresh))
    printed = (figure for alike in expected.values() for one in alike for figure in one.figures)
    known = sorted({*results, *(_value(f) for f in printed if _places(f) >= RESULT_PLACES)})
    proof, claims = Proof(), list(statements(stated))
    for claim in claims:
        worded_so = expected.get(claim.wording, ())
        if alike := [one for one in worded_so if len(one.figures) == len(claim.figures)]:
            _compare(claim, alike, moved_ends, proof)
        else:
            _look_up(claim, known, expected, proof)
    if PDF in stated:
        _compare_pdf(stated[PDF], [claim for claim in claims if claim.file == HTML], proof)
    return proof


def _compare(
    claim: Statement,
    alike: Sequence[Statement],
    moved_ends: Sequence[tuple[float, float]],
    proof: Proof,
) -> None:
    def agree(said: str, found: str) -> bool:
        if said == found or not (NUMBER.fullmatch(said) and NUMBER.fullmatch(found)):
            # An end that moved may have crossed into another band.
            return said == found or bool(moved_ends and f"({said}" in claim.text)
        coarser, finer = sorted((said, found), key=_places)
        if _places(coarser) and _rounds_to(_value(finer), coarser):
            return True
        return _value(said) == _value(found) or any(
            _rounds_to(before, said) and _rounds_to(now, found) for before, now in moved_ends
        )

    pairs = (zip(claim.figures, one.figures, strict=True) for one in alike)
    wrong = min(([pair for pair in each if not agree(*pair)] for each in pairs), key=len)
    proof.compared += len(claim.figures)
    if wrong:
        said, found = (", ".join(side) for side in zip(*wrong, strict=True))
        proof.differences.append(f"{_quoted(claim)} has {said}, where the data give {found}")


def _look_up(
    claim: Statement, known: Sequence[float], wordings: Iterable[str], proof: Proof
) -> None:
    for figure in claim.figures:
        if _places(figure) < RESULT_PLACES:
            continue
        value = _value(figure)
        # A sentence may say "lower by 0.125" of a negative difference.
        places = [bisect_left(known, signed) for signed in (value, -value)]
        near = (one for place in places for one in known[max(0, place - 1) : place + 1])
        if any(_rounds_to(one, figure) or _rounds_to(-one, figure) for one in near):
            proof.looked_up += 1
        elif claim.stands_alone(figure) or any(_is_like(claim.wording, one) for one in wordings):
            proof.differences.append(f"{_quoted(claim)} has {figure}, which the data do not give")
        else:
            proof.remarks.append(
                f"{_quoted(claim)} has {figure}, which is no result of these data. It may be the "
                "authors’ own text."
            )


def _is_like(wording: str, other: str) -> bool:
    return SequenceMatcher(None, wording.split(), other.split()).ratio() >= LEAST_LIKENESS


def _compare_pdf(content: bytes, in_html: Sequence[Statement], proof: Proof) -> None:
    """Its text has lost its sentences and rows, but must hold the results that the HTML holds."""
    if not find_spec("pypdf"):
        proof.remarks.append(f"{PDF} was not read, since the extra “appendix” is not installed.")
        return
    from pypdf import PdfReader

    try:
        text = "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    # A damaged file can fail in any way.
    except Exception:
        proof.differences.append(f"{PDF}: its text cannot be read")
        return
    result = re.compile(rf"(?<![\d.])\d+\.\d{{{RESULT_PLACES}}}(?!\.?\d)")
    in_pdf = Counter(result.findall(text))
    proof.looked_up += in_pdf.total()
    extra = in_pdf - Counter(f for claim in in_html for f in result.findall(claim.text))
    proof.differences += [f"{PDF}: it has {figure} where {HTML} does not" for figure in extra]


def _value(figure: str) -> float:
    return float(figure.replace(",", "").replace("−", "-"))


def _places(figure: str) -> int:
    digits, _, exponent = figure.partition("e-")
    return len(digits.partition(".")[2]) + int(exponent[:3] or 0) if figure[-1].isdigit() else 0


def _rounds_to(value: float, figure: str) -> bool:
    room = 0.5 * 10.0 ** -_places(figure)
    return math.isclose(value, _value(figure), rel_tol=1e-9, abs_tol=room + 1e-12)


def _quoted(claim: Statement) -> str:
    return f"{claim.file}: “{claim.text[:LONGEST_QUOTE]}{'…' * (len(claim.text) > LONGEST_QUOTE)}”"
