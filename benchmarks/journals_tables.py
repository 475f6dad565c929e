"""The measured tables of docs/journals.md, as JSON Lines.

python benchmarks/journals_tables.py DATA WORK [--table NAME]...

DATA holds the folders wos-polisci and cnki-lis. Libraries are made in WORK, and reused.
"""

import argparse
import functools
import random
from itertools import combinations
from pathlib import Path

import msgspec

from bibsight import Library
from bibsight.journals.labels import STRATEGIES
from bibsight.library.session import Session
from bibsight.text.tokens import FIELDS
from bibsight.text.word2vec import WordVectors

ENGLISH, CHINESE, SUBSET = "wos-polisci", "cnki-lis", "cnki-lis-subset"
NETWORKS = ["textcnn", "textrnn", "textrnn-att", "textrcnn", "dpcnn"]
COMBINATIONS = ["+".join(some) for size in (1, 2, 3) for some in combinations(FIELDS, size)]
SMALL_BERT = {"max_length": 128, "learning_rate": 2e-4, "max_minutes": 3.5}
ENCODERS = {
    ENGLISH: {"encoder": "sentence-transformers/all-MiniLM-L6-v2", "layers": 3},
    SUBSET: {"encoder": "google-bert/bert-base-chinese", "layers": 1},
}

# Each table's runs: a library, and the arguments of `evaluate`.
TABLES = {
    "time": [
        (ENGLISH, {"test_from": 2017, "per_journal": True}),
        (CHINESE, {"test_from": 2016, "per_journal": True}),
    ],
    "switches": [
        (name, {"test_from": year, "settings": {switch: True}})
        for name, year in [(ENGLISH, 2017), (CHINESE, 2016)]
        for switch in ("keep_style", "authors")
    ],
    "networks": [
        (name, {"methods": method, "protocol": "paper", "settings": {"max_minutes": 1}})
        for name in (ENGLISH, SUBSET)
        for method in NETWORKS
    ],
    "bert": [
        (name, {"methods": "bert", "protocol": "paper", "settings": SMALL_BERT | encoder})
        for name, encoder in ENCODERS.items()
    ],
    "fields": [(name, {"protocol": "paper", "fields": COMBINATIONS}) for name in (ENGLISH, SUBSET)],
    "labels": [(ENGLISH, {"protocol": "paper", "labels": STRATEGIES})],
}


def subset(whole):
    """8,000 random research papers with abstracts from the eight largest journals."""
    sizes = sorted(whole.journal_names.all(), key=lambda journal: -journal.papers)
    largest = {journal.journal for journal in sizes[:8]}
    corpus = Session(whole.folder, "cpu").corpus()
    papers = [p for p in corpus.take(corpus.is_research).papers if p.abstract]
    return random.Random(0).sample([p for p in papers if p.journal in largest], 8000)


@functools.cache
def library_of(name, data, work):
    is_new = not (work / name).exists()
    library = Library(work / name)
    if is_new and name == SUBSET:
        library.imports.records(subset(library_of(CHINESE, data, work)))
    elif is_new:
        library.imports.files(data / name)
    return library


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--table", action="append", choices=TABLES)
    arguments = parser.parse_args()
    # The five networks would each train the same word vectors.
    train = functools.cache(WordVectors.train)
    WordVectors.train = lambda texts, **options: train(tuple(texts), **options)
    for table in arguments.table or TABLES:
        for name, options in TABLES[table]:
            library = library_of(name, arguments.data, arguments.work)
            for row in library.journals.evaluate(**options):
                found = {"table": table, "library": name, "settings": options.get("settings", {})}
                print(msgspec.json.encode(found | msgspec.to_builtins(row)).decode(), flush=True)


if __name__ == "__main__":
    main()
