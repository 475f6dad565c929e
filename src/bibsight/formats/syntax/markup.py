"""XML, one record at a time.

A malformed record spoils no other, and since a file's DTD is never read, no entity is ever loaded
or expanded.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from xml.etree import ElementTree
from xml.parsers import expat

from bibsight.formats.syntax.record import Record, Rejection, tag_key

_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_PREFIX = re.compile(r"<(/?)[a-z]+:")
_MAX_DEPTH = 3


def records(text: str, element: str, wanted: Collection[str]) -> Iterator[Record | Rejection]:
    """Each `element`. A tag is `parent/child`, or `parent/child@attribute`."""
    text = _FORBIDDEN.sub(" ", text)
    if "xmlns:" in text[:2000]:
        text = _PREFIX.sub(r"<\1", text)
    before, *chunks = re.split(rf"<{element}(?:[ \t][^<>\n]*)?>", text)
    line = before.count("\n") + 1
    for chunk in chunks:
        body, closing, _ = chunk.partition(f"</{element}>")
        try:
            root = ElementTree.fromstring(f"<{element}>{body}{closing}")
        except ElementTree.ParseError as error:
            yield Rejection(line, f"the XML is malformed ({expat.ErrorString(error.code)})")
        else:
            pairs: list[tuple[str, str]] = []
            _collect(root, wanted, pairs, 0)
            yield Record(line, pairs)
        line += chunk.count("\n")


def _collect(
    parent: ElementTree.Element, wanted: Collection[str], pairs: list[tuple[str, str]], depth: int
) -> None:
    for child in parent:
        tag = _path(parent.tag, child.tag)
        if tag in wanted:
            pairs.append((tag, "".join(child.itertext()).replace("\r", "\n")))
            continue
        for attribute, value in child.items():
            pairs.append((f"{tag}@{attribute}", value))
        if depth < _MAX_DEPTH:
            _collect(child, wanted, pairs, depth + 1)


@lru_cache(maxsize=1024)
def _path(parent: str, child: str) -> str:
    return tag_key(f"{parent}/{child}")
