"""One library from your bibliographic exports, and four answers from it. Start with `Library`."""

from importlib import import_module
from typing import TYPE_CHECKING

from bibsight.errors import (
    BibsightError,
    InputError,
    LibraryError,
    NotEnoughDataError,
    NotFoundError,
)
from bibsight.records import Authorship, Paper, Reference
from bibsight.results import Results

if TYPE_CHECKING:
    from bibsight.library import Library

__all__ = [
    "Authorship",
    "BibsightError",
    "InputError",
    "Library",
    "LibraryError",
    "NotEnoughDataError",
    "NotFoundError",
    "Paper",
    "Reference",
    "Results",
]


def __getattr__(name: str) -> object:
    if name == "Library":  # on demand, because it loads NumPy
        return import_module("bibsight.library").Library
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
