"""Tagged lines: a tag starts a line, and its value runs to the next tag."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bibsight.formats.syntax.record import Record, tag_key


class Layout(NamedTuple):
    """How one family of exports writes its tags. Tags here are as `tag_key` spells them."""

    mark: str
    """A pattern for a line that only this family has."""
    tag: str
    """A pattern for what starts a line, with the tag as its one group."""
    first: str
    """The tag that opens a record."""
    title: str
    """A tag that comes once, so that a second one shows a record whose opening is missing."""
    last: str | None = None
    """The tag that closes a record."""
    banner: tuple[str, ...] = ()
    """Tags that belong to the file."""


def records(text: str, layout: Layout) -> Iterator[Record]:
    banner, *parts = re.split("\n" + layout.tag, "\n" + text)
    line = start = banner.count("\n") + 1
    pairs: list[tuple[str, str]] = []
    titled = False
    special = {layout.first, layout.title, layout.last, *layout.banner}
    for tag, value in zip(map(tag_key, parts[::2]), parts[1::2], strict=True):
        if tag in special:
            if tag != layout.title or titled or tag == layout.first:
                if _is_record(pairs, titled, layout):
                    yield Record(start, pairs)
                pairs, titled = [], False
            titled = titled or tag == layout.title
        if tag != layout.last and tag not in layout.banner:
            if not pairs:
                start = line
            pairs.append((tag, value))
        line += value.count("\n") + 1
    if _is_record(pairs, titled, layout):
        yield Record(start, pairs)


def _is_record(pairs: list[tuple[str, str]], titled: bool, layout: Layout) -> bool:
    """Stray lines between records can look like a tag or two."""
    return titled or len(pairs) > 2 or (len(pairs) > 0 and pairs[0][0] == layout.first)
