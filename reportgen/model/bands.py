"""The conventional words for how high a coefficient is."""

import math
from dataclasses import dataclass

from reportgen.model.rounding import rounded


@dataclass(frozen=True)
class Scale:
    """Each band is named with the lowest value in it, after rounding to `places` decimals.

    Where its author says how much agreement is needed, `enough` holds the least for any
    conclusion, and the least for a firm one.
    """

    author: str
    source: str
    bands: tuple[tuple[float, str], ...]
    places: int = 2
    enough: tuple[float, float] | None = None

    def band(self, value: float) -> str:
        shown = float(rounded(value, self.places))
        return [word for lowest, word in self.bands if shown >= lowest][-1]

    def spanned(self, low: float, high: float) -> list[str]:
        words = [word for _, word in self.bands]
        return words[words.index(self.band(low)) : words.index(self.band(high)) + 1]

    def edges(self, floor: float) -> list[tuple[float, float, str]]:
        """Where each band begins and ends on an axis that runs from `floor` to 1."""
        starts = [max(floor, lowest - 0.5 / 10**self.places) for lowest, _ in self.bands]
        ends = [*starts[1:], 1.0]
        spans = zip(starts, ends, (word for _, word in self.bands), strict=True)
        return [span for span in spans if span[1] > span[0]]


LANDIS_KOCH = Scale(
    "Landis and Koch",
    "landis1977",
    (
        (-math.inf, "poor"),
        (0.0, "slight"),
        (0.21, "fair"),
        (0.41, "moderate"),
        (0.61, "substantial"),
        (0.81, "almost perfect"),
    ),
)
MCHUGH = Scale(
    "McHugh",
    "mchugh2012",
    (
        (-math.inf, "none"),
        (0.21, "minimal"),
        (0.40, "weak"),
        (0.60, "moderate"),
        (0.80, "strong"),
        (0.91, "almost perfect"),
    ),
    enough=(0.6, 0.6),
)
KRIPPENDORFF = Scale(
    "Krippendorff",
    "krippendorff2004",
    ((-math.inf, "unreliable"), (0.667, "tentative"), (0.8, "reliable")),
    places=3,
    enough=(0.667, 0.8),
)
KOO_LI = Scale(
    "Koo and Li",
    "koo2016",
    ((-math.inf, "poor"), (0.5, "moderate"), (0.76, "good"), (0.91, "excellent")),
    enough=(0.5, 0.76),
)
