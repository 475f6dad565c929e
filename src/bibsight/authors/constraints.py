"""What is known for certain, and outranks every method."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from bibsight.authors.bylines import Bylines, firsts
from bibsight.groups import Groups

Marks = dict[Hashable, Hashable]
"""Authorships that have different values under one key are different people."""


class Ruling(NamedTuple):
    """A user's decision: each side is one person, and the sides are one person or different."""

    same: bool
    sides: Sequence[Sequence[int]]


class Constraints:
    def __init__(self, bylines: Bylines, rulings: Sequence[Ruling]) -> None:
        self._bylines = bylines
        self.pins: dict[int, int] = {}
        """The user made the authorships that have one pin one person."""
        self._sides: defaultdict[int, Marks] = defaultdict(dict)
        pins, merged = count(), Groups[int]()
        for number, (same, sides) in enumerate(rulings):
            together = next(pins)
            for side, members in enumerate(sides):
                pin = together if same else next(pins)
                for member in members:
                    if same:
                        merged.join(pin, self.pins.get(member, pin))
                    else:
                        self._sides[member]["ruling", number] = side
                    self.pins[member] = pin
        self.pins = {member: merged.find(pin) for member, pin in self.pins.items()}
        place = firsts(bylines.rows * len(bylines.blocks) + bylines.block_numbers)
        self._has_namesake = np.bincount(place, minlength=len(place))[place] > 1

    def marks(self, authorship: int, *, across_blocks: bool = False) -> Marks:
        """Within a block, only a paper with two authors in that block needs marking."""
        bylines = self._bylines
        marks = dict(self._sides.get(authorship, ()))
        if across_blocks or self._has_namesake[authorship]:
            marks[int(bylines.rows[authorship])] = authorship
        if across_blocks and (chinese := bylines.name(authorship).chinese):
            marks["chinese"] = chinese
        if orcid := bylines.authors[authorship].orcid:
            marks["orcid"] = orcid
        return marks


class MarkedGroups:
    """Disjoint sets of numbers that do not join against their marks."""

    def __init__(self, marks_of: Callable[[int], Marks]) -> None:
        self._groups, self._marks_of = Groups[int](), marks_of
        self._marks: dict[int, Marks] = {}
        self.find = self._groups.find

    def can_join(self, first: int, second: int) -> bool:
        fewer, more = sorted((self._of(first), self._of(second)), key=len)
        return all(more.get(key, value) == value for key, value in fewer.items())

    def join(self, first: int, second: int, *, force: bool = False) -> bool:
        """Whether the two are now in one group."""
        if self.find(first) == self.find(second):
            return True
        if not (force or self.can_join(first, second)):
            return False
        fewer, more = sorted((self._of(first), self._of(second)), key=len)
        more.update(fewer)
        del self._marks[self.find(first)], self._marks[self.find(second)]
        self._groups.join(first, second)
        self._marks[self.find(first)] = more
        return True

    def _of(self, item: int) -> Marks:
        name = self.find(item)
        if name not in self._marks:
            self._marks[name] = dict(self._marks_of(name))
        return self._marks[name]
