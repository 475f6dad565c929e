"""`bibsight export authorships`, `people` and `network`."""

from pathlib import Path
from typing import Annotated

import typer

from bibsight.cli.options import Format, FormatOption, LibraryOption, open_library
from bibsight.cli.output import show

app = typer.Typer()


@app.command()
def authorships(format: FormatOption = Format.table, folder: LibraryOption = None) -> None:
    """Write every author of every paper, with their person id."""
    show(open_library(folder).authors.authorships(), format)


@app.command()
def people(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .csv or .xlsx file.")
    ] = None,
    format: FormatOption = Format.table,
    folder: LibraryOption = None,
) -> None:
    """Write every person, with their names, institution, number of papers and years."""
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
