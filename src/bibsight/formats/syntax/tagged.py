"""Tagged lines: a tag starts a line, and its value runs to the next tag."""

import re
from collections.abc import Iterator
from itertools import accumulate, compress, count, repeat
from typing import NamedTuple

from bibsight.formats.syntax.record import Record, tag_key


class Layout(NamedTuple):
    """How one family of exports writes its tags. Tags here are as `tag_key` spells them."""

    mark: str
    """A pattern for a line that only this family has."""
    tag: str
    """A pattern for what starts a line, with the tag as its one group."""
    first: str | None
    """The tag that opens a record; None if that is whichever opens the file."""
    title: str
    """Where the opening tags are missing, a second title shows the next record."""
    last: str | None = None
    """The tag that closes a record."""
    banner: tuple[str, ...] = ()
    """Tags that belong to the file."""


def records(text: str, layout: Layout) -> Iterator[Record]:
    # Whole-list steps, so that Python's loop runs for each record rather than for each tag.
    parts = re.split("\n" + layout.tag, "\n" + text)
    tags = list(map(tag_key, parts[1::2]))
    pairs = list(zip(tags, parts[2::2], strict=True))
    breaks_before = list(accumulate(map(str.count, parts[::2], repeat("\n"))))
    outside = {layout.last, *layout.banner}
    first = layout.first or next(iter(tags), "")
    special = {first, layout.title, *outside}
    start, titled = 0, False
    for end in [*compress(count(), map(special.__contains__, tags)), len(tags)]:
        tag = tags[end] if end < len(tags) else first
        if tag != layout.title or tag == first or (titled and tags[start] != first):
            # Stray lines between records can look like a tag or two.
            if titled or end - start > 2 or (end > start and tags[start] == first):
                yield Record(breaks_before[start] + start + 1, pairs[start:end])
            start, titled = end + (tag in outside), False
        titled = titled or tag == layout.title
