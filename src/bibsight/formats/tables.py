"""The one reader of users' own tables: saves, rosters, lists of journals."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct

from bibsight.errors import InputError
from bibsight.formats.archives import files
from bibsight.formats.syntax import table
from bibsight.formats.syntax.record import decode, tag_key
from bibsight.progress import note


class Row(Struct, frozen=True):
    line: int
    """Its line in a text file or row in a sheet, from 1."""
    cells: dict[str, str]
    """Every wanted column, under the caller's name; empty where the table has no such column."""
    others: dict[str, str]
    """The remaining columns, under the table's own names."""

    def __getitem__(self, column: str) -> str:
        return self.cells[column]


def read_table(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str] = (),
    *,
    sheet: str | None = None,
) -> Iterator[Row]:
    """The rows of a CSV file or workbook, perhaps compressed, that are not empty.

    `columns` gives each wanted column's other accepted names, best first; case, spaces and
    punctuation do not count. A `required` column that is missing raises InputError at once.
    `sheet` picks a workbook's sheet. By default all that have the most wanted columns are read.
    """
    accepted = {
        column: [tag_key(name) for name in (column, *names)] for column, names in columns.items()
    }
    known = {key for keys in accepted.values() for key in keys}
    name, tables = _tables(path, known, sheet)

    def merit(candidate: table.Table) -> tuple[bool, int]:
        places = _places(candidate.header[1], accepted)
        return all(column in places for column in required), len(places)

    chosen = max(tables, key=merit)
    line, header = chosen.header
    places = _places(header, accepted)
    for column in required:
        if column not in places:
            seen = f"line {line} has: {', '.join(header):.200}" if header else "it is empty"
            raise InputError(
                f"{name} has no column {column!r} ({seen}). Give it a header row, with that "
                f"column named one of: {', '.join(dict.fromkeys([column, *columns[column]]))}."
            )
    usable = [(each, _places(each.header[1], accepted)) for each in tables if merit(each)[0]]
    alike = [(each, found) for each, found in usable if found.keys() == places.keys()]
    if required and len(usable) > 1:
        read, every = (", ".join(each.sheet for each, _ in some) for some in (alike, usable))
        note(f"{name}: of the sheets {every}, those with the same columns are read: {read}.")
    return chain.from_iterable(_rows(each, found, columns) for each, found in alike)


def _tables(path: Path, known: set[str], sheet: str | None) -> tuple[str, list[table.Table]]:
    found = list(islice(files([path]), 2))
    if len(found) != 1:
        raise InputError(f"{path} holds {'several files' if found else 'no file'}. Name one table.")
    name, data = found[0]
    if not table.is_workbook(data):
        return name, [table.from_text(name, decode(name, data), known)]
    tables = table.from_workbook(name, data, known)
    chosen = [t for t in tables if sheet is None or tag_key(t.sheet) == tag_key(sheet)]
    if not chosen:
        names = ", ".join(t.sheet for t in tables)
        raise InputError(f"{name} has no sheet {sheet!r}. Its sheets are: {names}.")
    return name, chosen


def _places(header: list[str], accepted: Mapping[str, list[str]]) -> dict[str, int]:
    keys = [tag_key(cell) for cell in header]
    found = {c: [keys.index(n) for n in names if n in keys] for c, names in accepted.items()}
    return {column: places[0] for column, places in found.items() if places}


def _rows(chosen: table.Table, places: dict[str, int], columns: Collection[str]) -> Iterator[Row]:
    _, header = chosen.header
    others = {name: i for i, name in enumerate(header) if name and i not in places.values()}
    blank = dict.fromkeys(columns, "")
    for line, cells in chosen.rows:
        if cells != header:
            cells += [""] * (len(header) - len(cells))
            wanted = blank | {column: cells[place] for column, place in places.items()}
            yield Row(line, wanted, {name: cells[place] for name, place in others.items()})
