"""How common each name is, judged from the library's other names."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bibsight.authors.names import Name, fit

_RAREST = 3e-5
_AN_INITIAL = 0.06
_PINYIN_SURNAME, _PINYIN_SYLLABLE = 3e-3, 2e-3
"""Least shares, for libraries with too few Chinese names to show how common these are."""


def commonness(names: Sequence[Name]) -> NDArray[np.float32]:
    """Two columns: the logarithm of the share of people with each surname, and each given name.

    Distinct names stand in for people, so that writing much does not make a name common.
    """
    parts = [
        (True, name.chinese[0], name.chinese[1:])
        if name.chinese
        else (False, name.surname, name.first or name.initials)
        for name in names
    ]
    distinct = set(parts)
    everyone = Counter(script for script, _, _ in distinct)
    surnames = Counter((script, surname) for script, surname, _ in distinct)
    given_names = Counter((script, given) for script, _, given in distinct)
    shares = np.empty((len(names), 2), np.float32)
    for at, (name, (script, surname, given)) in enumerate(zip(names, parts, strict=True)):
        family = (surnames[script, surname] - 1) / everyone[script]
        own = (given_names[script, given] - 1) / everyone[script]
        if not name.first:
            own = _AN_INITIAL ** min(len(name.initials), 2)
        elif not name.chinese and name.is_pinyin:
            family = max(family, _PINYIN_SURNAME)
            own = max(own, _PINYIN_SYLLABLE * (len(name.initials) == 1))
        shares[at] = family, own
    return np.log(shares + _RAREST)


def rivals(names: Sequence[Name]) -> NDArray[np.float32]:
    """For each name, how many different fuller names it could stand for.

    Initials stand for given names, and pinyin for Chinese characters.
    """
    given: defaultdict[str, dict[str, Name]] = defaultdict(dict)
    characters: defaultdict[str, set[str]] = defaultdict(set)
    for name in names:
        if name.first:
            given[name.block].setdefault(name.first, name)
        if name.chinese:
            characters[name.short].add(name.chinese)

    def count(name: Name) -> int:
        if name.first:
            return 0 if name.chinese else len(characters.get(name.short, ()))
        fuller = [other for other in given.get(name.block, {}).values() if fit(name, other)]
        return sum(len(characters.get(other.short, "?")) for other in fuller)

    return np.array([count(name) for name in names], np.float32)
