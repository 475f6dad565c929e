"""Bytes to records and back: databases' exports, users' own tables, and bibsight's exports."""

from bibsight.formats.archives import files
from bibsight.formats.parsing import ParsedFile, parse, read
from bibsight.formats.syntax.record import Rejection, UnrecognisedFile
from bibsight.formats.writing import write_papers

__all__ = ["ParsedFile", "Rejection", "UnrecognisedFile", "files", "parse", "read", "write_papers"]
