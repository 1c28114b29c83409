"""How numbers are written."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache

from reportgen.model.rounding import rounded

UNDEFINED = "undefined"
LONGEST_DENOMINATOR = 999
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def decimal(value: float | None, places: int = 3) -> str:
    """
    >>> decimal(0.8125), decimal(-1234.5, 1), decimal(None)
    ('0.813', '−1,234.5', 'undefined')
    """
    if value is None or not math.isfinite(value):
        return UNDEFINED
    return f"{rounded(value, places):,f}".replace("-", "−")


def signed(value: float) -> str:
    return "+" * (rounded(value, 3) > 0) + decimal(value)


def percent(share: float | None) -> str:
    """Never 0% or 100% unless it is.

    >>> percent(0.8), percent(0.996), percent(0.0004), percent(1)
    ('80%', '99.6%', '0.04%', '100%')
    """
    if share is None or not math.isfinite(share):
        return UNDEFINED
    places = 0
    while places < 6 and 1e-12 < share < 1 - 1e-12 and rounded(100 * share, places) in (0, 100):
        places += 1
    return decimal(100 * share, places) + "%"


def p_value(value: float) -> str:
    return "< 0.001" if value < 0.0005 else decimal(value)


def places_for(value: float, digits: int = 4) -> int:
    """So many decimals for a share; fewer for a large number, and more for a tiny one."""
    size = math.floor(math.log10(abs(value))) if value and math.isfinite(value) else -1
    return max(digits - 3, min(digits, digits - 1 - size), digits - 3 - size)


def approximate(value: float, digits: int = 4) -> float:
    """
    >>> approximate(0.016101), approximate(0.00011234), approximate(1234.567)
    (0.0161, 0.00011, 1234.6)
    """
    return float(rounded(value, places_for(value, digits))) if math.isfinite(value) else value


def is_exact(value: float) -> bool:
    """Whether a pencil can note it without rounding."""
    return is_short(value) or fraction(value) is not None


def number(value: float) -> str:
    """With all its digits and no trailing zero.

    >>> number(7453), number(0.25), number(4.6e-13)
    ('7,453', '0.25', '4.6 × 10⁻¹³')
    """
    if not math.isfinite(value):
        return UNDEFINED
    if value and abs(value) < 1e-6:
        mantissa, exponent = f"{value:.12e}".split("e")
        return f"{number(float(mantissa))} × 10{str(int(exponent)).translate(_RAISED)}"
    places = max(0, 13 - math.floor(math.log10(abs(value)))) if value else 0
    text = decimal(value, places)
    return text.rstrip("0").rstrip(".") if "." in text else text


def is_short(value: float) -> bool:
    """Whether it has at most four decimals."""
    return math.isfinite(value) and math.isclose(value, round(value, 4), rel_tol=1e-13, abs_tol=0)


@lru_cache(maxsize=4096)
def fraction(value: float) -> Fraction | None:
    """The short fraction that a float stands for, if there is one."""
    if not math.isfinite(value) or abs(value) > 1000:
        return None
    near = Fraction(value).limit_denominator(LONGEST_DENOMINATOR)
    is_near = abs(near.numerator) < 10_000 and math.isclose(near, value, rel_tol=1e-12)
    return near if is_near else None


def pencil(value: float) -> str:
    """As someone working by hand would note it.

    >>> pencil(0.3), pencil(1 / 3), pencil(0.123456789)
    ('0.3', '1/3 ≈ 0.333', '0.1235')
    """
    if not is_short(value) and (exact := fraction(value)):
        return f"{exact} ≈ {decimal(value)}".replace("-", "−")
    return number(round(value, 4) if is_short(value) else approximate(value))
