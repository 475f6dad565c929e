"""Invented journals, each with words, cited sources and authors of its own."""

import random

from bibsight.records import Authorship, Paper, Reference

TOPICS = {
    "Tea Letters": "oolong leaf brewing kettle infusion plantation caffeine blend",
    "Glacier Review": "moraine crevasse melting icefall snowpack ablation firn serac",
    "蜜蜂学报": "蜂巢 花粉 蜂王 采蜜 蜂蜡 分蜂 工蜂 蜂箱",
}
TEA, GLACIER, BEES = TOPICS
FILLER = "method result sample model effect theory survey change measure pattern".split()  # noqa: SIM905


def text(topic, rng, words=12):
    return " ".join(rng.choices(TOPICS[topic].split(), k=words) + rng.choices(FILLER, k=4))


def papers(journal, count, *, topic=None, years=range(2015, 2025), cites=(), **fields):
    """`cites` names a source for each reference of each paper."""
    rng = random.Random(f"{journal} {topic} {years}")
    return [
        Paper(
            title=f"{text(topic or journal, rng, 4)} {rng.getrandbits(40):x}",
            abstract=text(topic or journal, rng),
            journal=journal,
            year=years[number % len(years)],
            authors=(Authorship(f"{journal.split()[0]}er, Ann"),),
            references=references(cites),
            **fields,
        )
        for number in range(count)
    ]


def references(sources):
    return tuple(
        Reference(f"Writer{'abcdefgh'[at]} A, {1990 + at}, {source.upper()}, V{at + 1}, P1")
        for at, source in enumerate(sources)
    )


def manuscript(topic, **fields):
    rng = random.Random(topic)
    return Paper(title=text(topic, rng, 4), abstract=text(topic, rng), **fields)


def three_journals():
    """Papers on tea cite Glacier Review twice, so under S3 it suits them too."""
    return papers(TEA, 50, cites=[GLACIER] * 2) + papers(GLACIER, 40) + papers(BEES, 30)
