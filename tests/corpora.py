"""Corpora for tests of methods, made the way the product makes them."""

import tempfile
from dataclasses import replace
from pathlib import Path

from bibsight.store import snapshots
from bibsight.store.database import Database
from bibsight.store.imports import Importer


def corpus_of(papers, *, people=False):
    """The snapshot of a library of these papers; with `people`, each name is one person."""
    with tempfile.TemporaryDirectory() as folder:
        db = Database(Path(folder))
        Importer(db, "test").add(list(papers), "native")
        corpus = snapshots.of_library(db, None)
        db.close()
    if not people:
        return corpus
    return replace(corpus, people=[tuple(a.name for a in p.authors) for p in corpus.papers])
