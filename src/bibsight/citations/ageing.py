"""How often the typical paper is cited: an ageing curve times the level of each calendar year."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag

from bibsight.citations.history import SPAN, Floats, History

OLDEST = 30
"""Papers of this age and over are alike."""

_DAMPING = 0.95

Vector = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Ageing:
    cutoff: int
    curve: Vector
    """The log rate at each age."""
    levels: Vector
    """The log level of each year to the cut-off, which rises as the field grows."""

    @classmethod
    def fit(cls, history: History) -> Self:
        """Poisson regression on age and year, smoothed where there are few citations."""
        cited, papers = _by_age_and_year(history)
        penalty = _roughness()
        curve = np.full(OLDEST + 1, np.log((cited.sum() + 1) / (papers.sum() + 1)))
        levels = np.zeros(SPAN)
        for _ in range(30):  # Newton's method
            fitted = papers * np.exp(curve[:, None] + levels)
            excess, effects = cited - fitted, np.r_[curve, levels]
            gradient = np.r_[excess.sum(axis=1), excess.sum(axis=0)] - penalty @ effects
            by_age, by_year = np.diag(fitted.sum(axis=1)), np.diag(fitted.sum(axis=0))
            hessian = np.block([[by_age, fitted], [fitted.T, by_year]]) + penalty
            effects += np.linalg.solve(hessian, gradient).clip(-1, 1)
            curve, levels = np.split(effects, [OLDEST + 1])
        return cls(history.cutoff, curve, levels)

    def typical(self, published: NDArray[np.int32], first: int, last: int) -> Floats:
        """The rate in each year `first` to `last` (columns) of papers published in these years."""
        years = np.arange(first, last + 1)
        cohorts, cohort_of = np.unique(published, return_inverse=True)
        ages = years - cohorts[:, None]
        rates = np.exp(self.curve[ages.clip(0, OLDEST)] + self._levels_in(years)) * (ages >= 0)
        typical: Floats = rates.astype(np.float32)[cohort_of]
        return typical

    def _levels_in(self, years: NDArray[np.int64]) -> Vector:
        """As fitted up to the cut-off; after it, half of ten years' trend goes on, fading."""
        back = np.arange(10)
        recent = self.levels[-1 - back]
        trend = -np.polyfit(back, recent, 1)[0] / 2
        # One year alone misleads, as where the large conferences meet every other year.
        now = np.average(recent + trend * back, weights=0.6**back)
        ahead = years - self.cutoff
        growing_for = _DAMPING * (1 - _DAMPING ** ahead.clip(min=0)) / (1 - _DAMPING)
        fitted = self.levels[(ahead + SPAN - 1).clip(0, SPAN - 1)]
        levels: Vector = np.where(ahead > 0, now + trend * growing_for, fitted)
        return levels


def _by_age_and_year(history: History) -> tuple[Vector, Vector]:
    """Citations and papers, with earlier years counting for less since ageing changes."""
    cited, papers = np.zeros((2, OLDEST + 1, SPAN))
    for column, year in enumerate(range(history.cutoff - SPAN + 1, history.cutoff + 1)):
        rows = history.known_in(year)
        ages = (year - history.corpus.years[rows]).clip(max=OLDEST)
        weight = 0.85 ** min(history.cutoff - year, 15)
        counts = history.window(rows, year, year)[:, 0]
        cited[:, column] = weight * np.bincount(ages, counts, OLDEST + 1)
        papers[:, column] = weight * np.bincount(ages, minlength=OLDEST + 1)
    return cited, papers


def _roughness() -> Vector:
    """The penalty on bends in the curve, the more the older, and on steps between years."""
    ages = np.eye(OLDEST + 1)
    bends = 3 * np.diff(ages, 2, axis=0) * np.arange(OLDEST - 1).clip(min=0.3)[:, None]
    slopes = 3 * np.diff(ages, axis=0)[3:]
    steps = 5 * np.diff(np.eye(SPAN), axis=0)
    penalty: Vector = block_diag(bends.T @ bends + slopes.T @ slopes, steps.T @ steps)
    return penalty + 1e-3 * np.eye(len(penalty))
