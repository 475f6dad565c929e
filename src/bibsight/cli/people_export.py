"""`bibsight export authorships`, `people` and `network`."""

from pathlib import Path
from typing import Annotated

import typer

from bibsight.cli.options import Format, FormatOption, LibraryOption, open_library
from bibsight.cli.output import show

app = typer.Typer()

TableOption = Annotated[Path | None, typer.Option("--output", "-o", help="A .csv or .xlsx file.")]


@app.command()
def authorships(
    output: TableOption = None, format: FormatOption = Format.table, folder: LibraryOption = None
) -> None:
    """Write every author of every paper, with their person id."""
    _check(output, format)
    authors = open_library(folder).authors
    if output:
        authors.export_authorships(output)
    else:
        show(authors.authorships(), format)


@app.command()
def people(
    output: TableOption = None,
    format: FormatOption = Format.table,
    folder: LibraryOption = None,
) -> None:
    """Write every person, with their names, institution, number of papers and years."""
    _check(output, format)
    authors = open_library(folder).authors
    if output:
        authors.export_people(output)
    else:
        show(authors.people(), format)


@app.command()
def network(
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help=".net (VOSviewer, Gephi), .json (VOSviewer) or .gexf (Gephi)."
        ),
    ],
    min_papers: Annotated[int, typer.Option(min=1, help="Leave out people with fewer.")] = 1,
    folder: LibraryOption = None,
) -> None:
    """Write the co-author network."""
    open_library(folder).authors.export_network(output, min_papers=min_papers)


def _check(output: Path | None, format: Format) -> None:
    if output and format is not Format.table and output.suffix.lower() != f".{format}":
        raise typer.BadParameter("The ending of --output gives the format: .csv or .xlsx.")
