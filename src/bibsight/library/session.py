"""What the parts of an open library share: its database and the snapshot last read from it."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from bibsight.corpus import Corpus
from bibsight.errors import InputError, NotEnoughDataError
from bibsight.methods import Workspace
from bibsight.records import Paper
from bibsight.store import snapshots
from bibsight.store.database import Database


class Session:
    def __init__(self, folder: Path, device: str) -> None:
        self.db = Database(folder)
        self.workspace = Workspace(device=device, encodings=folder / "encodings")
        self.in_background: Callable[[str, Callable[[], object]], None] | None = None
        """Set by the server: takes a job's name and the job, and runs it on another thread."""
        self._lock = threading.Lock()
        self._latest: tuple[dict[str, int], Corpus] | None = None

    def corpus(self, as_of: int | None = None) -> Corpus:
        """The library without its notices: all of it, or as it stood at the end of a year."""
        if as_of is not None:
            if not 1000 <= as_of <= 2999:
                raise InputError(f"{as_of} is not a year. Give one such as 2015.")
            corpus = snapshots.of_library(self.db, as_of)
            if not corpus and self.corpus():
                raise NotEnoughDataError(
                    f"The library has no papers published by {as_of}. Choose a later year."
                )
            return corpus
        with self._lock, self.db.reading():
            revision = self.db.revision("papers")
            if not self._latest or self._latest[0] != revision:
                self._latest = None  # two snapshots of a large library need not fit in memory
                self._latest = revision, snapshots.of_library(self.db, None)
            corpus = self._latest[1]
        if not corpus:
            raise NotEnoughDataError(
                "The library is empty. Add papers with `bibsight import FILE` or `bibsight fetch`."
            )
        return corpus

    def manuscripts(self, papers: Sequence[Paper]) -> Corpus:
        """Papers from outside, with their references linked to the library's papers."""
        return snapshots.of_manuscripts(self.db, papers)
