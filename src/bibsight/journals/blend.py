"""The default: ridge regression, naive Bayes, centroids and neighbours, blended by calibration.

The text gives a first answer. References, and on request authors, each revise it in a stage of
their own, so that a manuscript without them is still calibrated. The label sets come from the
text alone, because references made the labels.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from bibsight.corpus import Corpus
from bibsight.journals.calibration import Calibration, log
from bibsight.journals.examples import Batch, Examples, Rows
from bibsight.journals.labels import Matrix
from bibsight.journals.method import Chances, Method
from bibsight.journals.profiles import Profiles, ridge
from bibsight.journals.settings import CommonSettings
from bibsight.journals.views import VIEWS
from bibsight.methods import State
from bibsight.text.features import Tfidf

_REGRESSED = 40
"""Ridge weights are dense, so only this many of the largest journals have them."""
_OWN_PENALTY, _LABEL_PENALTY = 6.0, 1.5
_MIN_FOR_A_STAGE = 50


class Blend(Method):
    @dataclass(frozen=True, kw_only=True)
    class Settings(CommonSettings):
        references: bool = True
        authors: bool = False
        """Off, so that the advice does not depend on who asks."""

    def _learn(self, examples: Examples) -> tuple[Rows, Chances]:
        rows = examples.latest()
        weights, labelled = examples.weights[rows], examples.strategy != "own"
        self._coefficients, signals = _cross_fit(examples, examples.features, rows, labelled)
        own, label = self._signals(signals, self.index.held_out_votes(examples, rows))
        self._own = Calibration.fit(own, examples.own_labels[rows].toarray() > 0, weights)
        scores = self._own(own)
        self._label = None
        if labelled:
            self._label = Calibration.fit(label, examples.marks(rows), weights, exclusive=False)
        chances = Chances(scores, self._label(label) if self._label else scores)
        self._stages: list[_Stage] = []
        for view in VIEWS:
            if getattr(self.settings, view) and (fitted := _Stage.fit(view, examples, scores)):
                stage, scores = fitted
                self._stages.append(stage)
        return rows, chances

    def _chances(self, batch: Batch) -> Chances:
        signals = _linear_signals(batch.features, self._coefficients, self.terms.profiles)
        own, label = self._signals(signals, self.index.votes(batch.similarities))
        scores = self._own(own)
        for stage in self._stages:
            scores = stage.revise(scores, batch.corpus)
        return Chances(scores, self._label(label) if self._label else scores)

    def _signals(
        self, linear: list[Matrix], votes: tuple[Matrix, Matrix]
    ) -> tuple[list[Matrix], list[Matrix]]:
        """Those for the own journal, and those for the labels."""
        regression, bayes, centroid, *for_labels = linear
        bayes, centroid = (each - each.mean(axis=1, keepdims=True) for each in (bayes, centroid))
        own = [regression, bayes, centroid, log(votes[0], 0.02)]
        return own, [*for_labels, log(votes[1], 0.02), *own]

    def state(self) -> State:
        return super().state() | {
            "coefficients": self._coefficients,
            "own": self._own.state(),
            "label": self._label and self._label.state(),
            "stages": [stage.state() for stage in self._stages],
        }

    def restore(self, state: State) -> None:
        super().restore(state)
        self._coefficients, self._own = state["coefficients"], Calibration(**state["own"])
        self._label = state["label"] and Calibration(**state["label"])
        self._stages = [_Stage.restore(stage) for stage in state["stages"]]


@dataclass(frozen=True, eq=False)
class _Stage:
    """Revises scores by one of the `VIEWS`."""

    view: str
    tfidf: Tfidf
    coefficients: NDArray[np.float32]
    profiles: Profiles
    calibration: Calibration
    enough_terms: float
    """A manuscript with fewer known terms, such as two references, is revised only in part."""

    @classmethod
    def fit(cls, view: str, examples: Examples, scores: Matrix) -> tuple[Self, Matrix] | None:
        """The stage and the latest examples' revised `scores`, if enough of them have the view."""
        tfidf, features = Tfidf.fit(VIEWS[view](examples.corpus), longest=1, max_terms=100_000)
        terms = np.diff(features.indptr)[: len(scores)]
        rows = np.flatnonzero(terms)
        if len(rows) < _MIN_FOR_A_STAGE:
            return None
        coefficients, signals = _cross_fit(examples, features, rows, labelled=False)
        signals.append(log(scores[rows]))
        true = examples.own_labels[rows].toarray() > 0
        calibration = Calibration.fit(signals, true, examples.weights[rows])
        revised = scores.copy()
        revised[rows] = calibration(signals)
        profiles = Profiles.of(features, examples.own_labels, examples.weights)
        enough = float(np.median(terms[rows])) / 2
        return cls(view, tfidf, coefficients, profiles, calibration, enough), revised

    def revise(self, scores: Matrix, manuscripts: Corpus) -> Matrix:
        features = self.tfidf.transform(VIEWS[self.view](manuscripts))
        signals = _linear_signals(features, self.coefficients, self.profiles)
        trust = (np.diff(features.indptr) / self.enough_terms).clip(max=1).astype(np.float32)
        return scores + trust[:, None] * (self.calibration([*signals, log(scores)]) - scores)

    def state(self) -> State:
        parts = {name: getattr(self, name).state() for name in ("tfidf", "profiles", "calibration")}
        return vars(self) | parts

    @classmethod
    def restore(cls, state: State) -> Self:
        parts = {
            "tfidf": Tfidf.restore(state["tfidf"]),
            "profiles": Profiles(**state["profiles"]),
            "calibration": Calibration(**state["calibration"]),
        }
        return cls(**state | parts)


def _cross_fit(
    examples: Examples, features: csr_array, rows: Rows, labelled: bool
) -> tuple[NDArray[np.float32], list[Matrix]]:
    """Ridge coefficients, and the signals of `rows` from models that did not see them.

    Each fold holds out a fifth of all papers at most. The folds' mean serves as the final model.
    """
    own = examples.own_labels
    kinds = [own, examples.labels] if labelled else [own]
    targets = np.hstack([kind[:, :_REGRESSED].toarray() for kind in kinds])
    penalties = np.float32([_OWN_PENALTY, _LABEL_PENALTY][: len(kinds)])
    penalties = penalties.repeat(targets.shape[1] // len(kinds))
    folds = max(2, -(-5 * len(rows) // len(examples)))
    by_journal = np.argsort(examples.own[rows], kind="stable")
    mean = np.zeros((features.shape[1], targets.shape[1]), np.float32)
    signals = np.zeros((2 + len(kinds), len(rows), own.shape[1]), np.float32)
    for fold in range(folds):
        held = by_journal[fold::folds]
        weights = examples.weights.copy()
        weights[rows[held]] = 0
        coefficients = ridge(features, targets, weights, penalties)
        profiles = Profiles.of(features, own, weights)
        signals[:, held] = _linear_signals(features[rows[held]], coefficients, profiles)
        mean += coefficients / folds
    return mean, list(signals)


def _linear_signals(
    features: csr_array, coefficients: NDArray[np.float32], profiles: Profiles
) -> list[Matrix]:
    """Ridge for the own journal, naive Bayes, centroid, and ridge for the labels if fitted."""
    journals = len(profiles.totals)
    width = min(journals, _REGRESSED)
    parts = np.hsplit(features @ coefficients, coefficients.shape[1] // width)
    own, *labels = (np.pad(part, ((0, 0), (0, journals - width))) for part in parts)
    return [own, *profiles.signals(features), *labels]
