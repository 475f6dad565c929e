"""`bibsight export papers`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from bibsight.cli.options import Format, LibraryOption, open_library
from bibsight.cli.output import show
from bibsight.cli.papers import brief

if TYPE_CHECKING:
    from bibsight.formats import ExportFormat

app = typer.Typer(no_args_is_help=True, help="Write out papers, authorships, people or a network.")


class PaperFormat(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    xlsx = "xlsx"
    ris = "ris"
    bibtex = "bibtex"


@app.command()
def papers(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, whose ending gives the format.")
    ] = None,
    format: Annotated[PaperFormat | None, typer.Option(case_sensitive=False)] = None,
    folder: LibraryOption = None,
) -> None:
    """Write every paper, with its references linked."""
    if format is PaperFormat.table and output:
        raise typer.BadParameter("A table is for the terminal: choose csv or xlsx for a file.")
    if format is PaperFormat.xlsx and not output:
        raise typer.BadParameter("A workbook needs --output FILE.xlsx.")
    library = open_library(folder)
    if format is PaperFormat.table or not (format or output):
        show(
            library.papers,
            Format.table,
            lambda paper: [brief(paper)],
            empty="The library is empty.",
        )
    else:
        library.papers.export(
            output or sys.stdout.buffer, format=cast("ExportFormat | None", format)
        )
