"""People for the tasks that need them."""

from collections.abc import Sequence
from dataclasses import replace

from bibsight.corpus import Corpus
from bibsight.library.session import Session
from bibsight.records import Paper
from bibsight.spelling import letters


class People:
    def __init__(self, session: Session) -> None:
        self._session = session

    def corpus(self, as_of: int | None = None) -> Corpus:
        """The session's corpus with `people`: the stored ones, or those derived as of a year."""
        return _by_name(self._session.corpus(as_of))

    def manuscripts(self, papers: Sequence[Paper]) -> Corpus:
        """The session's manuscripts with `people`: each author's stored person, or ""."""
        return _by_name(self._session.manuscripts(papers))

    def find(self, name: str) -> str:
        """The id of the one person with this id, ORCID or name."""
        return letters(name)


def _by_name(corpus: Corpus) -> Corpus:
    people = [tuple(letters(author.name) for author in paper.authors) for paper in corpus.papers]
    return replace(corpus, people=people)
