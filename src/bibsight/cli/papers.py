"""Commands on the library as a whole, and `bibsight papers` on single papers."""

from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from bibsight.cli.options import (
    DeviceOption,
    Format,
    FormatOption,
    LibraryOption,
    RayOption,
    open_library,
)
from bibsight.cli.output import Row, say, show
from bibsight.progress import note

if TYPE_CHECKING:
    from bibsight.records import Paper
    from bibsight.store.coverage import Status

commands = typer.Typer()
app = typer.Typer(no_args_is_help=True, help="Look at a paper, and mend a wrong or missed merge.")

PaperArgument = Annotated[str, typer.Argument(help="A library id, a source id or a DOI.")]

_JOURNALS_SHOWN = 12


@commands.command()
def status(folder: LibraryOption = None, format: FormatOption = Format.table) -> None:
    """Show what the library holds, and what that rules out."""
    library = open_library(folder)
    found, (references, links) = library.status(), library.count_links()
    if format is not Format.table:
        show([{**msgspec.to_builtins(found), "references": references, "links": links}], format)
        return
    say(f"Library in {library.folder}")
    for line in describe(found):
        say(line)
    if references:
        say(f"{links:,} of {references:,} references cite a paper of the library.")
    if found.journals:
        say()
        largest = list(found.journals.items())[:_JOURNALS_SHOWN]
        show([{"largest journals": name, "papers": papers} for name, papers in largest], format)


def describe(found: "Status") -> list[str]:
    if not found.papers:
        return ["The library is empty. Add papers with `bibsight import FILE` or `bibsight fetch`."]
    years = f", {min(found.years)}-{max(found.years)}" if found.years else ""
    notices = f"; {found.notices:,} notices are set aside" if found.notices else ""
    shares = ", ".join(f"{name.replace('_', ' ')} {n:.0%}" for name, n in found.coverage.items())
    return [
        f"{found.papers:,} papers in {len(found.journals):,} journals{years}{notices}.",
        f"Coverage: {shares}.",
        *found.limits,
    ]


@commands.command()
def search(
    words: Annotated[list[str], typer.Argument(help="Words or phrases, Chinese or English.")],
    k: Annotated[int, typer.Option("-k", min=1, help="How many papers.")] = 20,
    folder: LibraryOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Find papers by title, abstract, keywords, authors and journal."""
    found = open_library(folder).papers.search(" ".join(words), k=k)
    show(found, format, lambda paper: [brief(paper)], empty="No paper has all of these words.")


@commands.command()
def embed(
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME", help="A model hub name or a model's folder.")
    ] = None,
    device: DeviceOption = "auto",
    ray: RayOption = None,
    folder: LibraryOption = None,
) -> None:
    """Encode the papers with a pretrained model, for the methods that can use it."""
    new = open_library(folder, device=device).embed(encoder)
    note(f"Encoded {new:,} new texts." if new else "Every paper is encoded already.")


@app.command("show")
def show_paper(
    paper: PaperArgument, folder: LibraryOption = None, format: FormatOption = Format.table
) -> None:
    """Show everything that the library knows of a paper."""

    def fields(found: "Paper") -> list[Row]:
        linked = sum(bool(reference.paper) for reference in found.references)
        values = msgspec.to_builtins(found) | {
            "authors": [author.name for author in found.authors],
            "references": f"{len(found.references)}, of which {linked} in the library",
        }
        return [{"field": name.replace("_", " "), "value": value} for name, value in values.items()]

    show([open_library(folder).papers.get(paper)], format, fields)


@app.command()
def sources(
    paper: PaperArgument, folder: LibraryOption = None, format: FormatOption = Format.table
) -> None:
    """List the records that were merged into a paper."""
    show(
        open_library(folder).papers.sources(paper),
        format,
        lambda s: [
            {"record": s.number, "format": s.format, **brief(s.record), "id": s.record.source_ids}
        ],
    )


@app.command()
def split(
    paper: PaperArgument,
    records: Annotated[
        list[int] | None,
        typer.Option("--record", help="A record that leaves, as `sources` numbers it; else all."),
    ] = None,
    folder: LibraryOption = None,
) -> None:
    """Undo a wrong merge. The parts stay apart in later imports."""
    parts = open_library(folder).papers.split(paper, records=records or ())
    note(f"The parts are {', '.join(parts)}.")


@app.command()
def merge(
    papers: Annotated[list[str], typer.Argument(help="Library ids, source ids or DOIs.")],
    folder: LibraryOption = None,
) -> None:
    """Make one paper of several that the import left apart."""
    note(f"They are now {open_library(folder).papers.merge(*papers)}.")


def brief(paper: "Paper") -> Row:
    names = "; ".join(author.name for author in paper.authors[:2])
    return {
        "id": paper.id,
        "year": paper.year,
        "title": paper.title,
        "authors": names + " et al." * (len(paper.authors) > 2),
        "journal": paper.journal,
    }
