"""`bibsight export authorships`."""

import typer

from bibsight.cli.options import Format, FormatOption, LibraryOption, open_library
from bibsight.cli.output import show

app = typer.Typer()


@app.command()
def authorships(format: FormatOption = Format.table, folder: LibraryOption = None) -> None:
    """Write every author of every paper, with their person id."""
    show(open_library(folder).authors.authorships(), format)
