"""`learnloop serve`: the child's screen, the parent's pages and the HTTP API."""

import os
import sys
import threading
import webbrowser
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from learnloop.cli.commands.devices import USUAL_ADDRESS, USUAL_PORT
from learnloop.cli.common import CurriculumOption, Db, ModelOption, console, say
from learnloop.errors import InvalidInput, MissingExtra

if TYPE_CHECKING:
    from fastapi import FastAPI

    from learnloop.web.commands import Commands
    from learnloop.web.pairing import Invitation

Port = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="The port. 0 is any that is free.")]


def command(
    port: Port = USUAL_PORT,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let tablets on your network pair with it, over plain HTTP.")
    ] = False,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help="Its address behind a proxy, such as https://tutor.example.org."
        ),
    ] = None,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=64, help="Processes, for many children.")
    ] = 1,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the parent's link.")] = False,
    no_llm: Annotated[
        bool, typer.Option("--no-llm", help="Use the built-in wording, whatever is set.")
    ] = False,
    log_requests: Annotated[
        bool, typer.Option("--log-requests", help="Print each request's route, status and time.")
    ] = False,
    curriculum: CurriculumOption = None,
    model: ModelOption = None,
    db: Db = None,
) -> None:
    """Practise in a browser or on a tablet, with pages for the parent and an API for apps.

    The parent's link works once, within an hour, and that browser is then known for 30 days. A pairing code
    works once, within half an hour, and ten wrong guesses cancel every code. All parents share one PIN of 4
    to 12 digits. After five wrong PINs a browser waits a minute, and twice as long after each further one.
    """
    try:
        from learnloop.engine.classes.together import load_classes
        from learnloop.engine.store.credentials import Kind, only_group, parent_link
        from learnloop.web import network, running
        from learnloop.web.commands import Commands
        from learnloop.web.pairing import invite_device
    except ModuleNotFoundError:
        raise MissingExtra("Serving", "web") from None

    if workers > 1 and db == ":memory:":
        raise InvalidInput("Several workers need a database that they can share, not one in memory.")
    url = url and network.checked_url(url)
    with network.listen(port, lan=lan) as listener:
        port = listener.getsockname()[1]
        here = f"http://{network.THIS_COMPUTER}:{port}"
        nearby = [f"http://{each}:{port}" for each in network.lan_addresses()] if lan else []
        outside = url or next(iter(nearby), None)
        hosts, commands = (
            network.own_names() if lan else (),
            Commands.as_started(_link_options(url or here, db)),
        )
        make_app = partial(_app, db, curriculum, model, no_llm, hosts, outside, commands, log_requests)
        app = make_app()
        link = parent_link(app.state.site.credentials, url or here)
        _greet(here, link)
        group = only_group(app.state.site.courses.main)
        if outside and group is None:
            say(f"\nTablets find it at {outside}. Pair each to its group or its child, under Devices.")
        elif outside:
            _invite(invite_device(app.state.site, outside, group), [] if url else nearby[1:])
        elif lan:
            say("\nThis computer is on no network, so no tablet can reach it. Connect it, and start again.")
        else:
            say("\nOnly this computer can reach it. To practise on a tablet, start it with:")
            say(f"  {commands.lan}")
        if not no_browser and _has_screen():
            # The link needs no PIN, so it is not put before a child who has been handed the browser.
            if any(each.locked for each in app.state.site.credentials.all(Kind.PARENT)):
                link = f"{url or here}/parent"
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        if workers > 1:
            app.state.site.courses.close()
        else:
            threading.Thread(target=load_classes, args=(app.state.site.courses.main,), daemon=True).start()
        running.run(make_app if workers > 1 else lambda: app, listener, workers)


def _app(
    db: str | None,
    curriculum: str | None,
    model: Path | None,
    no_llm: bool,
    hosts: tuple[str, ...],
    outside: str | None,
    commands: "Commands",
    log_requests: bool,
) -> "FastAPI":
    from learnloop import Engine, configured_phraser
    from learnloop.web.app import create_app

    if phraser := None if no_llm else configured_phraser():
        phraser.warm_up()
    engine = Engine(db, curriculum=curriculum, model=model, phraser=phraser)
    token = os.environ.get("LEARNLOOP_TOKEN", "").strip() or None
    return create_app(
        engine, token=token, hosts=hosts, lan_url=outside, commands=commands, log_requests=log_requests
    )


def _link_options(address: str, db: str | None) -> list[str]:
    return ([] if address == USUAL_ADDRESS else ["--url", address]) + (["--db", db] if db else [])


def _greet(here: str, link: str) -> None:
    say(f"learnloop is running at {here}. Press Ctrl-C to stop it.", "bold")
    say(f"\nThis link opens the parent's pages. It works once, within an hour:\n  {link}")


def _invite(invitation: "Invitation", other_addresses: list[str]) -> None:
    say("\nTo pair a tablet, point its camera at this within half an hour:\n")
    # The colours are set, since a camera needs dark on light whatever the terminal's own are.
    console().print(_drawn(invitation), style="black on bright_white", soft_wrap=True)
    say(f"\nOr open {invitation.address} on it, and type the code {invitation.code}.")
    if other_addresses:
        say(f"If it cannot reach that address, try {' or '.join(other_addresses)}.")
    say("The parent's pages make more codes.")
    if invitation.address.startswith("http:"):
        say("This is plain HTTP, so use it only on a network that you trust.")


def _drawn(invitation: "Invitation") -> str:
    """The QR code in half blocks, two rows to a line."""
    rows = [list(row) for row in invitation.qr.matrix_iter(border=2)]
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False)
    return "\n".join("".join(" ▄▀█"[2 * top + low] for top, low in zip(*pair, strict=True)) for pair in pairs)


def _has_screen() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    return sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
