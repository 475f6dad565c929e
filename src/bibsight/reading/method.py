"""What a recommendation method does, and the arrays that it takes and gives."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from bibsight.corpus import Corpus
from bibsight.methods import Storable
from bibsight.reading.lists import Lists

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]

T = TypeVar("T")

_SCORES_AT_ONCE = 2**21
_TIED_AT_ONCE = 60
_MOST_THREADS = 4


class Ranking(NamedTuple):
    """A row for each profile, best first.

    A score is 0 if nothing speaks for the paper, and -inf where too few papers are allowed.
    """

    papers: Rows
    scores: Floats


class Method(Storable, Protocol):
    """Papers are known by their row in the fitted corpus, and readers only by what they saved.

    So a new save or a new reader needs no training: it is just another profile.
    """

    def fit(self, corpus: Corpus, lists: Lists) -> None: ...

    def including(self, papers: Corpus) -> Self:
        """A copy that also knows these papers, after its own, as papers that nobody has saved."""

    def top(self, profiles: csr_array, allowed: Mask, k: int) -> Ranking:
        """The best `k` allowed papers (columns) for each profile (row) of saved papers."""

    def ties(self, papers: Rows, saved: Rows) -> Floats:
        """How much each saved paper (column) speaks for each of `papers` (row); 0 if not at all."""


def best(scores: Floats, allowed: Mask, k: int) -> Ranking:
    """The `k` highest allowed scores of each row."""
    costs = np.where(allowed, -scores, np.float32(np.inf))
    k = min(k, costs.shape[1])
    papers = np.sort(np.argpartition(costs, k - 1, axis=1)[:, :k], axis=1)
    costs = np.take_along_axis(costs, papers, axis=1)
    order = np.argsort(costs, axis=1, kind="stable")
    return Ranking(np.take_along_axis(papers, order, 1), -np.take_along_axis(costs, order, 1))


def blocks(profiles: int, papers: int) -> list[slice]:
    """The profiles in parts whose scores for all papers take a few megabytes."""
    size = max(4, _SCORES_AT_ONCE // max(1, papers))
    return [slice(start, start + size) for start in range(0, profiles, size)]


def ties_of_each(
    ties: Callable[[Rows, Rows], Floats], pairs: Sequence[tuple[Rows, Rows]]
) -> Iterator[Floats]:
    """`ties` for many readers, a few at a time, since a call costs more than its arithmetic."""
    size = max(1, _TIED_AT_ONCE // max([1, *(len(papers) for papers, _ in pairs)]))
    for start in range(0, len(pairs), size):
        group = pairs[start : start + size]
        together, top, left = ties(*map(np.concatenate, zip(*group, strict=True))), 0, 0
        for papers, saved in group:
            yield together[top : top + len(papers), left : left + len(saved)]
            top, left = top + len(papers), left + len(saved)


def on_all_cores(function: Callable[[slice], T], parts: Sequence[slice]) -> Iterator[T]:
    """`map` on threads, which pays because NumPy and SciPy let go of the interpreter's lock."""
    yield from map(function, parts[:1])  # alone, since it fills the caches
    if len(parts) > 1:
        threads = min(_MOST_THREADS, os.cpu_count() or 1)
        with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
            yield from pool.map(function, parts[1:])


def unit(vectors: Floats) -> Floats:
    """Each row scaled to length one; zero rows stay zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / lengths.clip(1e-12)[:, None])
