"""`bibsight serve`."""

from typing import Annotated

import typer

from bibsight.cli.options import DeviceOption, LibraryOption, open_library

commands = typer.Typer()


@commands.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to bind. Any but this machine's own needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str, typer.Option(envvar="BIBSIGHT_TOKEN", help="Else one is made, if one is needed.")
    ] = "",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that others reach it by; may be repeated."),
    ] = None,
    browser: Annotated[
        bool, typer.Option(help="Open the app in a browser, when run from a terminal.")
    ] = True,
    device: DeviceOption = "auto",
    folder: LibraryOption = None,
) -> None:
    """Run the web app and its JSON API until Ctrl+C."""
    from bibsight.web.guards import Access
    from bibsight.web.server import run

    access = Access.of(host, token, allow_host or ())
    run(open_library(folder, device=device, create=True), access, port, browser=browser)
