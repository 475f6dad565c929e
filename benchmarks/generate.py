"""Write a made-up library of any size, with the skew of a real one.

    python -m benchmarks.generate 100000 FOLDER

Words, surnames, productivity, journal sizes and citations all have long tails. Output grows by 6%
a year, a paper has 100 words of abstract, 3.5 authors and 20 references, and half of those cite
papers of the library.
"""

import sys
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

import numpy as np

from bibsight import Authorship, Paper, Reference
from bibsight.formats import write_papers

PAPERS_A_FILE = 10_000
YEARS = np.arange(1995, 2025)
SYLLABLES = ["".join(pair) for pair in product("bdfghklmnprstvwz", "aeiou")]
WORDS = np.array(["".join(parts) for parts in islice(product(SYLLABLES, repeat=3), 0, None, 5)])


def skewed(rng: np.random.Generator, below: int, size: int, head: float = 1.0) -> np.ndarray:
    """Numbers whose frequency falls as 1 / (rank + head): Zipf's law with a flattened top."""
    return (head * ((1 + below / head) ** rng.random(size) - 1)).astype(int)


def papers(size: int, seed: int = 0) -> Iterator[Paper]:
    rng = np.random.default_rng(seed)
    topics, teams = max(size // 2000, 4), max(size // 8, 10)
    years = np.sort(rng.choice(YEARS, size, p=(growth := 1.06 ** (YEARS - 1995)) / growth.sum()))
    team_of = skewed(rng, teams, size, head=teams / 30)
    # The commonest surname is 4% of authors, as Wang is of science's.
    surnames = WORDS[::-1][skewed(rng, 100_000, 6 * teams, head=2)]
    given = WORDS[rng.permutation(len(WORDS))][skewed(rng, 5000, 6 * teams, head=5)]
    places = WORDS[skewed(rng, 5000, teams, head=20)]
    citable: list[list[int]] = [[] for _ in range(topics)]
    for number, (year, team) in enumerate(zip(years.tolist(), team_of.tolist(), strict=True)):
        topic = team % topics
        ranks = skewed(rng, len(WORDS), 112)
        ranks[::3] = (1000 + 197 * topic + skewed(rng, 400, 38)) % len(WORDS)
        words = WORDS[ranks].tolist()
        members = [6 * team + at for at in rng.permutation(6)[: rng.integers(1, 6)].tolist()]
        members += rng.integers(0, 6 * teams, int(rng.random() < 0.5)).tolist()
        # Each citation is another ticket in the draw, and the oldest tickets expire.
        pool = citable[topic]
        cited = {pool[-1 - at] for at in rng.integers(0, len(pool) * 0.4 + 1, 11).tolist() if pool}
        pool += [*list(cited)[:5], *[number] * 4]
        outside = (topic * size + skewed(rng, 20_000, 10, head=20)).tolist()
        yield Paper(
            id=f"g{number}",
            title=" ".join(words[:9]),
            abstract=" ".join(words[9:109]) + ".",
            keywords=tuple(words[109:]),
            journal=f"Annals of {WORDS[7 * (4 * topic + int(skewed(rng, 8, 1)[0]))]}",
            year=year,
            doi=f"10.5555/g{number}",
            authors=tuple(
                Authorship(f"{surnames[m]}, {given[m]}".title(), (f"Univ {places[m // 6]}",))
                for m in dict.fromkeys(members)
            ),
            references=(
                *(Reference(id=f"g{other}") for other in sorted(cited)),
                *(Reference(_printed(work)) for work in outside),
            ),
        )


def _printed(work: int) -> str:
    author, source = WORDS[work % len(WORDS)].title(), WORDS[work % 997].upper()
    return f"{author} A, {1960 + work % 35}, J {source}, V{work % 89}, P{work % 1013}"


def write(size: int, folder: Path, held_back: int = 0) -> None:
    """`size` papers into `folder/papers`, and `held_back` more into `folder/more.jsonl`."""
    (folder / "papers").mkdir(parents=True, exist_ok=True)
    stream = papers(size + held_back)
    for start in range(0, size, PAPERS_A_FILE):
        with (folder / "papers" / f"{start:08}.jsonl").open("wb") as file:
            write_papers(islice(stream, min(PAPERS_A_FILE, size - start)), "jsonl", file)
    with (folder / "more.jsonl").open("wb") as file:
        write_papers(stream, "jsonl", file)


if __name__ == "__main__":
    write(int(sys.argv[1]), Path(sys.argv[2]))
