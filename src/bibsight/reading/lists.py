"""Sets of papers that somebody found to belong together: readers' saves and reference lists."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from bibsight.corpus import Corpus


def matrix_of(rows: Sequence[Collection[int]], width: int) -> csr_array:
    """1 at each row's distinct columns."""
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    matrix = csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width))
    matrix.sort_indices()
    return matrix


def lengths(matrix: csr_array) -> NDArray[np.intp]:
    """How many entries each row has."""
    return np.asarray(np.diff(matrix.indptr), np.intp)


def entries(matrix: csr_array) -> list[NDArray[np.intp]]:
    """Each row's columns."""
    return np.split(matrix.indices.astype(np.intp), matrix.indptr[1:-1])[: matrix.shape[0]]


def scaled(matrix: csr_array, by_column: NDArray[np.float32]) -> csr_array:
    return csr_array(
        (matrix.data * by_column[matrix.indices], matrix.indices, matrix.indptr), matrix.shape
    )


def dense_product(first: csr_array, second: csr_array) -> NDArray[np.float32]:
    """`(first @ second).toarray()` in half the time: `toarray` adds up repeated columns itself."""
    rows = second[first.indices]
    rows.data *= np.repeat(first.data, lengths(rows))
    parts = rows.data, rows.indices, rows.indptr[first.indptr]
    return np.asarray(csr_array(parts, (first.shape[0], second.shape[1])).toarray())


@dataclass(frozen=True, eq=False)
class Lists:
    matrix: csr_array
    """1 where a list (row) holds a paper (column)."""
    readers: int
    """The first rows are readers' saves; the rest stand in for readers."""

    @classmethod
    def of(cls, corpus: Corpus, saves: csr_array) -> Self:
        """The saves, then for each paper that cites the corpus, itself with what it cites."""
        citing = np.flatnonzero(lengths(corpus.citations))
        own = matrix_of(citing[:, None].tolist(), len(corpus))
        return cls(vstack([saves, corpus.citations[citing].maximum(own)], "csr"), saves.shape[0])

    def sample(self, size: int, shortest: int, rng: np.random.Generator) -> NDArray[np.intp]:
        """Up to `size` rows with `shortest` papers or more: readers, then stand-ins."""
        rows = rng.permutation(np.flatnonzero(lengths(self.matrix) >= shortest))
        return np.sort(rows[np.argsort(rows >= self.readers, kind="stable")[:size]])

    def one_of_each(self, rows: NDArray[np.intp], rng: np.random.Generator) -> NDArray[np.intp]:
        """A random paper from each of these lists."""
        places = self.matrix.indptr[rows] + rng.integers(lengths(self.matrix)[rows])
        return np.asarray(self.matrix.indices[places], np.intp)

    def without(self, rows: NDArray[np.intp], papers: NDArray[np.intp]) -> Self:
        """The lists without these entries, which they must have."""
        entries = csr_array((np.ones(len(rows), np.float32), (rows, papers)), self.matrix.shape)
        return type(self)(self.matrix - entries, self.readers)

    def without_papers(self, papers: NDArray[np.bool_]) -> Self:
        rows, columns = self.matrix.nonzero()
        return self.without(rows[papers[columns]], columns[papers[columns]])
