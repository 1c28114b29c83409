"""Simulated studies. Each has its coders' columns, then gold, then a better and a worse model."""

from dataclasses import astuple, dataclass

import numpy as np
from scipy import special

from reportgen.model.arrays import MISSING
from reportgen.model.scheme import Scheme
from tests.metrics.studies import Study, of_probabilities, random_forecasts, scheme_of

SHARES = {
    "equal": [1 / 3] * 3,
    "90/10": [0.1, 0.9],
    "95/5": [0.05, 0.95],
    "80/15/5": [0.15, 0.8, 0.05],
    "uneven": [0.2, 0.4, 0.25, 0.1, 0.05],
    "12 labels": list(1 / np.arange(1, 13) / (1 / np.arange(1, 13)).sum()),
    "bell": [0.1, 0.2, 0.4, 0.2, 0.1],
    "top-heavy": [0.03, 0.07, 0.1, 0.2, 0.6],
    "4 labels": [0.3, 0.5, 0.15, 0.1],
}
POPULATION = 200_000


@dataclass(frozen=True)
class Design:
    """`reliability` is the coders' κ, or on an ordered scale their underlying correlation.

    In a `crowd` an item has two ratings or more, mostly few, and some coders do most of the work.
    With `bias`, coders differ in skill and each leans its own way, as do the models.
    """

    level: str
    shape: str
    coders: int
    reliability: float
    missing: float = 0.0
    groups: int = 0
    crowd: bool = False
    bias: float = 0.0

    def __str__(self):
        parts = [self.level, self.shape, f"{self.coders} coders", f"{self.reliability}"]
        parts += [f"{self.missing:.0%} missing"] * bool(self.missing)
        parts += ["uneven crowd"] * self.crowd + [f"bias {self.bias}"] * bool(self.bias)
        return ", ".join(parts + [f"{self.groups} groups"] * bool(self.groups))

    def study(self, items, random):
        groups = np.arange(items) % self.groups if self.groups else None
        return self._draw(np.arange(items) if groups is None else groups, random).but(groups=groups)

    def population(self):
        """So many items that its values stand for the true ones."""
        return self._draw(np.arange(POPULATION), np.random.default_rng(0))

    def _draw(self, group, random):
        # A rater's skill is their correlation with the truth.
        coder = self.reliability**0.5
        skill = np.tile([*[coder] * self.coders, 1, coder - 0.05, coder - 0.15], (len(group), 1))
        if self.groups:
            # Some groups are harder for all, and some for one rater.
            size = group.max() + 1
            shift = random.normal(0, 0.5, (size, 1)) + random.normal(0, 0.25, (size, len(skill.T)))
            skill = special.ndtr(special.ndtri(skill) + shift[group])
        skill[:, : self.coders] **= 1 + self.bias * np.cos(np.arange(self.coders))
        draw = {"nominal": self._categories, "set": self._sets}.get(self.level, self._scale)
        table, scheme = draw(skill, random)
        coders = table[:, : self.coders]
        coders[random.random(coders.shape) < self.missing] = MISSING
        if self.crowd:
            turn = (random.exponential(size=coders.shape) * np.arange(1, self.coders + 1)).argsort()
            coders[turn.argsort() > random.geometric(0.3, (len(coders), 1))] = MISSING
        return Study(table, scheme)

    def _leanings(self):
        """How far each rater leans; gold does not."""
        return self.bias * np.array([*np.linspace(-1, 1, self.coders), 0, 1, -1])

    def _categories(self, skill, random):
        shares = SHARES[self.shape]
        table = _copied_or_guessed(shares, skill, random)
        if self.bias:
            lean = self._leanings()
            favourite = np.where(lean > 0, 0, len(shares) - 1)
            table = np.where(random.random(table.shape) < np.abs(lean) / 4, favourite, table)
        return table, scheme_of("nominal", len(shares))

    def _sets(self, skill, random):
        shares = SHARES[self.shape]
        flags = [_copied_or_guessed([1 - share, share], skill, random) for share in shares]
        return sum(f << bit for bit, f in enumerate(flags)), scheme_of("set", 2 ** len(shares))

    def _scale(self, skill, random):
        truth, noise = random.normal(size=(len(skill), 1)), random.normal(size=skill.shape)
        seen = skill * truth + np.sqrt(1 - skill**2) * noise + self._leanings()
        if self.shape in SHARES:
            shares = SHARES[self.shape]
            table = np.searchsorted(np.cumsum(shares)[:-1], special.ndtr(seen))
            return table, Scheme(tuple(str(n + 1) for n in range(len(shares))), self.level, True)
        measured = np.exp(seen / 2) if self.shape == "lognormal" else seen
        values, codes = np.unique(measured.round(2), return_inverse=True)
        return codes.reshape(seen.shape), Scheme(tuple(map(str, values)), self.level)


@dataclass(frozen=True)
class Forecaster:
    """Items whose true shares follow a Dirichlet `prior`, which a model sharpens or flattens."""

    prior: tuple[float, ...]
    sharpness: float
    coders: int = 5
    decimals: int | None = None

    def __str__(self):
        rounded = f", {self.decimals} decimals" * bool(self.decimals)
        return f"shares {self.prior}, sharpness {self.sharpness}, {self.coders} coders{rounded}"

    def study(self, items, random):
        return of_probabilities(*random_forecasts(items, *astuple(self), random))

    def population(self):
        return self.study(POPULATION, np.random.default_rng(0))


def _copied_or_guessed(shares, skill, random):
    truth = random.choice(len(shares), (len(skill), 1), p=shares)
    guess = random.choice(len(shares), skill.shape, p=shares)
    return np.where(random.random(skill.shape) < skill, truth, guess)
