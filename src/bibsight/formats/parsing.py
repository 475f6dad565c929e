"""Recognises a file's format by its content, and reads it."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from bibsight import progress
from bibsight.formats.archives import files
from bibsight.formats.sources import cnki, native, wos
from bibsight.formats.syntax import markup, tagged
from bibsight.formats.syntax.record import Record, Rejection, UnrecognisedFile, decode, lines
from bibsight.records import Paper


class ParsedFile(Struct, frozen=True):
    path: str
    format: str
    papers: list[Paper]
    rejected: list[Rejection]


def _native(text: str):
    for number, line in enumerate(lines(text), 1):
        if line.strip():
            try:
                paper = native.from_json(line)
                yield paper if paper.title.strip() else Rejection(number, "it has no title")
            except (ValueError, msgspec.MsgspecError) as error:
                yield Rejection(number, str(error))


def parse(name: str, data: bytes) -> ParsedFile:
    text = decode(name, data)
    if re.match(r"\s*\{", text):
        format, results = "jsonl", list(_native(text))
    elif "<Bibliographies" in text[:2000]:
        found = markup.records(text, "Bibliography", cnki.NOTEFIRST.slots)
        format = "notefirst-xml"
        results = [cnki.NOTEFIRST.read(r) if isinstance(r, Record) else r for r in found]
    elif re.search(f"(?m)^(?:{wos.LAYOUT.mark})", text[:20000]):
        format, results = "wos-text", list(map(wos.SOURCE.read, tagged.records(text, wos.LAYOUT)))
    else:
        raise UnrecognisedFile(f"{name} is not an export that bibsight reads.")
    papers = [r for r in results if isinstance(r, Paper)]
    if format == "notefirst-xml":
        papers = cnki.mark_notices(papers, authorless=True)
    return ParsedFile(name, format, papers, [r for r in results if isinstance(r, Rejection)])


def read(path: Path) -> list[Paper]:
    papers = []
    for name, data in files([path]):
        parsed = parse(name, data)
        for rejection in parsed.rejected:
            progress.note(f"{name}, line {rejection.line}: left out, as {rejection.reason}.")
        papers += parsed.papers
    return papers
