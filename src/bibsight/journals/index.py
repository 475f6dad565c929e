"""The library's papers by their terms, to find those that a manuscript resembles."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from bibsight.journals.examples import Batch, Examples, Rows
from bibsight.journals.labels import Matrix
from bibsight.methods import State
from bibsight.records import paper_id
from bibsight.text.features import unit_rows

NEIGHBOURS = 50
PAPERS_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Index:
    postings: csr_array
    """A row for each term, a column for each paper."""
    numbers: NDArray[np.int64]
    own: csr_array
    labels: csr_array

    @classmethod
    def of(cls, examples: Examples) -> Self:
        postings = _salient(examples.features).T.tocsr()
        return cls(postings, examples.corpus.numbers, examples.own_labels, examples.labels)

    def similarities(self, features: csr_array) -> NDArray[np.float32]:
        """The cosine of each row with each paper."""
        found: NDArray[np.float32] = (_salient(features) @ self.postings).toarray()
        return found

    def votes(self, similarities: NDArray[np.float32]) -> tuple[Matrix, Matrix]:
        """Each journal's share of the nearest papers' similarity: as their own, and as a label."""
        size = min(NEIGHBOURS, similarities.shape[1])
        # Partitioning is slow on the many equal zeros unless they lie beyond the pivot.
        nearest = np.argpartition(-similarities, size - 1, axis=1)[:, :size]
        shares = np.take_along_axis(similarities, nearest, axis=1)
        shares /= shares.sum(axis=1, keepdims=True).clip(min=1e-9)
        starts = np.arange(len(shares) + 1) * size
        voters = csr_array((shares.ravel(), nearest.ravel(), starts), similarities.shape)
        return (voters @ self.own).toarray(), (voters @ self.labels).toarray()

    def held_out(self, examples: Examples, rows: Rows) -> Batch:
        """Papers of the index as if they were manuscripts: none is similar to itself."""
        features = examples.features[rows]
        similarities = self.similarities(features)
        similarities[np.arange(len(rows)), rows] = 0
        texts = [examples.texts[row] for row in rows]
        return Batch(examples.corpus.take(rows), texts, features, similarities)

    def held_out_votes(self, examples: Examples, rows: Rows) -> tuple[Matrix, Matrix]:
        blocks = np.array_split(rows, len(rows) // PAPERS_AT_ONCE + 1)
        votes = [self.votes(self.held_out(examples, block).similarities) for block in blocks]
        own, labels = np.concatenate(votes, axis=1)
        return own, labels

    def closest(
        self, similarities: NDArray[np.float32], journal: int, k: int
    ) -> list[tuple[str, float]]:
        """The ids and similarities of a journal's papers that are nearest to one manuscript."""
        starts = self._by_journal.indptr
        papers = self._by_journal.indices[starts[journal] : starts[journal + 1]]
        if len(papers) > k:
            papers = papers[np.argpartition(-similarities[papers], k)[:k]]
        ranked = sorted(zip(similarities[papers].tolist(), papers, strict=True), reverse=True)
        return [(paper_id(self.numbers[paper]), cosine) for cosine, paper in ranked if cosine > 0]

    def state(self) -> State:
        return {name: getattr(self, name) for name in ("postings", "numbers", "own", "labels")}

    @cached_property
    def _by_journal(self) -> csr_array:
        return self.own.T.tocsr()


def _salient(features: csr_array) -> csr_array:
    """Each row's terms of about its mean weight or more. The rest are common and costly."""
    lengths = np.diff(features.indptr)
    means = features.sum(axis=1) / lengths.clip(min=1)
    salient = features.copy()
    salient.data[salient.data < 0.8 * np.repeat(means, lengths)] = 0
    salient.eliminate_zeros()
    return unit_rows(salient)
