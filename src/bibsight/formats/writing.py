"""Papers to files."""

from collections.abc import Iterable
from typing import BinaryIO

import msgspec

from bibsight.records import Paper


def write_papers(papers: Iterable[Paper], format: str, out: BinaryIO) -> None:
    for paper in papers:
        out.write(msgspec.json.encode(paper) + b"\n")
