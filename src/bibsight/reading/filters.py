"""Which papers a reader wants to be shown."""

from collections.abc import Sequence

from bibsight.records import Paper
from bibsight.spelling import letters
from bibsight.text.tokens import text_of, tokens


class Filter:
    """From `since` on, in any of `journals`, with any of `keywords`. False if it lets all pass."""

    def __init__(self, since: int | None, journals: Sequence[str], keywords: Sequence[str]) -> None:
        self._since = since
        self._journals = {letters(name) for name in journals}
        self._phrases = [_spaced(keyword) for keyword in keywords]

    def __bool__(self) -> bool:
        return self._since is not None or bool(self._journals or self._phrases)

    def __call__(self, paper: Paper) -> bool:
        if self._since is not None and (paper.year or 0) < self._since:
            return False
        if self._journals and letters(paper.journal) not in self._journals:
            return False
        return not self._phrases or any(map(_spaced(text_of(paper)).__contains__, self._phrases))


def _spaced(text: str) -> str:
    """A phrase matches from the start of a word: "art" finds "arts" but not "part"."""
    return " " + " ".join(tokens(text))
