import gc
import signal
from contextlib import ExitStack, suppress
from threading import Event
from typing import Any

import click

from glass.cli import options
from glass.cli.messages import show_error, show_report
from glass.errors import GlassError
from glass.render import warm_up_drawing
from glass.site.build import SiteFormat, build
from glass.site.output import output_folder
from glass.vault import Vault
lazy from glass.site.changes import Changes
lazy from glass.site.server import Server


@click.command()
@options.output
@click.option(
    "-p",
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="The port to serve on. [default: 8000]",
)
@click.option("--no-serve", "serve", flag_value=False, default=True, help="Only keep the output up to date.")
@click.option("--poll", is_flag=True, help="Look for changes every second, for network and container mounts.")
@options.building
@options.reading
def watch(
    path: str,
    output: str | None,
    port: int,
    serve: bool,
    poll: bool,
    format: SiteFormat,
    strict: bool,
    quiet: bool,
    **choices: Any,
) -> None:
    """Build, serve the site, and rebuild on every change."""
    stopped = Event()

    def interrupt(*_: object) -> None:
        stopped.set()  # Python drops the exception if a finalizer happens to be running.
        raise KeyboardInterrupt

    # SIGINT too, since a shell script starts its background jobs with it ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, interrupt)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        vault = stack.enter_context(Vault(path, **choices))
        folder = output_folder(vault, output, format)
        server = stack.enter_context(Server(folder, port)) if serve and format == "html" else None
        changes = stack.enter_context(Changes(vault, folder, poll))
        report = build(vault, folder, format)
        if server:
            server.show(vault, report.diagnostics)
        show_report(report, folder, quiet)
        warm_up_drawing(vault)
        if not quiet:
            serving = f"Serving at {server.url} and watching" if server else "Watching"
            click.echo(f"{serving} for changes. Ctrl-C stops.", err=True)
        last_reported: object = report.diagnostics
        for _ in changes.until(stopped):
            try:
                vault.refresh()
                report = build(vault, folder, format)
            except GlassError as error:
                show_error(error)
                if server:
                    server.show_failure(error)
                last_reported = error
                continue
            if server:
                server.show(vault, report.diagnostics)
            if report.changed or report.diagnostics != last_reported:
                show_report(report, folder, quiet)
            last_reported = report.diagnostics
            # The collector seldom runs by itself here, and a build's garbage would pile up.
            gc.collect(0)
