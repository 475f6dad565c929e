"""JSON files of papers: native records, OpenAlex works or CSL items."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

import msgspec

from bibsight.formats import limits
from bibsight.formats.source import NO_TITLE, TOO_LARGE, Reading, Source
from bibsight.formats.sources import managers, native, openalex
from bibsight.formats.syntax import objects
from bibsight.formats.syntax.objects import Encoded
from bibsight.formats.syntax.record import Record, Rejection
from bibsight.records import Paper


def read(name: str, text: str) -> Reading:
    """The first sound object decides what all of them are."""
    found = objects.objects(name, text)
    top = list(islice(found, 10))
    first = next(filter(None, (_as_object(encoded) for _, encoded in top)), {})
    found = chain(top, found)
    if openalex.is_work(first):
        return "openalex-json", _each(found, partial(_mapped, openalex.SOURCE, openalex.from_json))
    if managers.is_csl(first):
        return "csl-json", _each(found, partial(_mapped, managers.CSL, managers.from_csl))
    return "jsonl", _each(found, _native)


def _as_object(encoded: Encoded) -> dict[str, Any]:
    try:
        return msgspec.json.decode(encoded, type=dict[str, Any])
    except objects.FAULTS:
        return {}


def _each(
    found: Iterable[tuple[int, Encoded]], read_one: Callable[[int, Encoded], Paper | Rejection]
) -> Iterator[Paper | Rejection]:
    for line, encoded in found:
        try:
            too_large = len(encoded) > limits.MAX_RECORD_CHARACTERS
            yield Rejection(line, TOO_LARGE) if too_large else read_one(line, encoded)
        except objects.FAULTS as fault:
            yield Rejection(line, objects.reason(fault))


def _native(line: int, encoded: Encoded) -> Paper | Rejection:
    paper = native.from_json(encoded)
    return paper if paper.title.strip() else Rejection(line, NO_TITLE)


def _mapped(
    source: Source, flatten: Callable[[int, dict[str, Any]], Record], line: int, encoded: Encoded
) -> Paper | Rejection:
    return source.read(flatten(line, msgspec.json.decode(encoded, type=dict[str, Any])))
