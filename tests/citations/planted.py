"""An invented field with worldwide yearly counts whose law is known."""

import numpy as np

from bibsight import Authorship, Paper, Reference

FIRST, LAST = 2005, 2020
AGEING = [0.3, 1.0, 1.3, *(1.2 * 0.88**age for age in range(30))]


def field(per_year=25, seed=0, counted_from=FIRST):
    """Papers, and the mean that each gains in the five years after `LAST`.

    The Journal of Comets, Ada Lovell and the topic of quasars each bring more citations.
    """
    rng, papers, means = np.random.default_rng(seed), [], []
    for number in range(per_year * (LAST - FIRST + 1)):
        year = FIRST + number // per_year
        good_journal, good_author, good_topic = rng.random(3) < (0.5, 0.2, 0.3)
        merit = 2.5**good_journal * 2**good_author * 2**good_topic * rng.lognormal(0, 0.5)
        counts = {y: int(rng.poisson(merit * AGEING[y - year])) for y in range(year, LAST + 1)}
        earlier = number - number % per_year
        papers.append(
            Paper(
                id=f"p{number}",
                title=f"Survey {number} of {'distant quasars' if good_topic else 'lunar dust'}",
                journal="Journal of Comets" if good_journal else "Meteor Notes",
                year=year,
                authors=(Authorship("Lovell, Ada" if good_author else "Brandt, Otto"),),
                citations_by_year={y: n for y, n in counts.items() if y >= counted_from},
                references=tuple(
                    Reference(id=f"p{cited}") for cited in rng.permutation(earlier)[:2]
                ),
            )
        )
        means.append(merit * sum(AGEING[LAST + 1 - year : LAST + 6 - year]))
    return papers, np.array(means)


def cites(number, year, *cited, **fields):
    references = tuple(Reference(id=f"p{other}") for other in cited)
    return Paper(
        id=f"p{number}", title=f"Paper {number}", year=year, references=references, **fields
    )
