"""Papers that use the same words."""

import copy
from dataclasses import dataclass
from typing import Self

from scipy.sparse import csr_array, vstack

from bibsight.corpus import Corpus
from bibsight.methods import State, Workspace
from bibsight.reading.lists import Lists
from bibsight.reading.method import Floats, Mask, Ranking, Rows, best
from bibsight.text.features import Tfidf
from bibsight.text.tokens import text_of


class Content:
    @dataclass(frozen=True)
    class Settings:
        encoder: str = ""

    def __init__(self, settings: Settings, workspace: Workspace) -> None:
        self.settings = settings

    def fit(self, corpus: Corpus, lists: Lists) -> None:
        self.tfidf, self.words = Tfidf.fit([text_of(paper) for paper in corpus.papers])

    def including(self, papers: Corpus) -> Self:
        wider = copy.copy(self)
        wider.words = vstack([self.words, self._words(papers)], "csr")
        return wider

    def top(self, profiles: csr_array, allowed: Mask, k: int) -> Ranking:
        return best((self.words @ (profiles @ self.words).T.toarray()).T, allowed, k)

    def ties(self, papers: Rows, saved: Rows) -> Floats:
        return (self.words[papers] @ self.words[saved].T).toarray()

    def closeness(self, papers: Corpus) -> Floats:
        return (self.words @ self._words(papers).T.toarray()).T

    def _words(self, papers: Corpus) -> csr_array:
        return self.tfidf.transform([text_of(paper) for paper in papers.papers])

    def state(self) -> State:
        return {"tfidf": self.tfidf.state(), "words": self.words}

    def restore(self, state: State) -> None:
        self.tfidf, self.words = Tfidf.restore(state["tfidf"]), state["words"]
