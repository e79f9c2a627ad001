"""The command that opens the browser: Datasette, which finds lexbuild's pages as a plugin."""

import errno
import secrets
import signal
import socket
import webbrowser
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Annotated, Any

from typer import Option

from lexbuild.cli import options as shared
from lexbuild.cli.output import say
from lexbuild.errors import InputError
from lexbuild.library import Lexicon

_App = Callable[[Any, Any, Any], Awaitable[None]]
_LOGIN = "/-/login"
_EDITOR = {"id": "editor"}
"""An actor of Datasette's, and the allow block that matches it."""


def serve(
    db: shared.Db = shared.DEFAULT_DB,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port; 0 takes any free one.")
    ] = 8001,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets other machines read the corpus too.")
    ] = "127.0.0.1",
    open_browser: Annotated[bool, Option("--open", help="Open a web browser there.")] = False,
    edit: Annotated[bool, Option("--edit", help="Let the pages correct entries.")] = False,
    tagger: shared.Tagger = None,
    tagger_model: shared.TaggerModel = None,
) -> None:
    """Browse a lexicon: word sketches, concordances, classes, tables and SQL.

    With --edit, each correction is saved in the folder that `edit` and `apply` use. Beyond this
    machine, it then takes a login, by the address that is printed.

    Example: lexbuild serve --open
    """
    if edit:
        _require_sentences(db)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a copy is cleared away.
    with suppress(KeyboardInterrupt), _as_file(db) as file, _listen(host, port) as listener:
        import uvicorn

        address, port = listener.getsockname()[:2]
        private, built_in = ip_address(address).is_loopback, file != db
        key = secrets.token_urlsafe(24) if edit and not private else None
        plugin = {"tagger": tagger, "tagger_model": tagger_model, "built_in": built_in}
        datasette = _datasette(file, plugin | {"edit": _EDITOR if key else edit}, bool(key))
        home = f"{datasette.urls.database(datasette.get_database().name)}/-/lexicon"
        url = f"http://{_url_host(address)}:{port}{f'{_LOGIN}?key={key}' if key else home}"
        if key:
            say(
                "Whoever has this address can read and correct the lexicon. It is not encrypted "
                "on its way, so use it only in a network that you trust.",
                "yellow",
            )
        elif not private:
            say("Anyone who can reach this machine can read the lexicon's sentences.", "yellow")
        say(f"Serving {db}, {'for editing' if edit else 'read-only'}. Press Ctrl+C to stop.")
        print(url, flush=True)
        if open_browser:
            # A browser that runs in the terminal would wait for the server, and the server for it.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        app = _front_door(datasette, home, {"localhost", host.lower()} if private else None, key)
        config = uvicorn.Config(
            app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=1
        )
        uvicorn.Server(config).run([listener])


def _require_sentences(db: Path) -> None:
    with Lexicon(db) as lexicon:
        if not lexicon.build.has_evidence:
            raise InputError(f"{db} has no sentences to correct. Give --db a lexicon of yours.")


def _datasette(file: Path, plugin: Mapping[str, object], needs_login: bool) -> Any:
    from datasette.app import Datasette

    return Datasette(
        [str(file)],
        metadata={"plugins": {"lexbuild": plugin}} | ({"allow": _EDITOR} if needs_login else {}),
        # A page kept by the web browser could be from before a rebuild.
        settings={"default_cache_ttl": 0, "max_csv_mb": 0, "sql_time_limit_ms": 20_000},
    )


@contextmanager
def _as_file(db: Path) -> Iterator[Path]:
    """Datasette serves only files, and the built-in lexicon is packed."""
    with ExitStack() as stack:
        with Lexicon(db) as lexicon:
            if lexicon.is_built_in:
                db = Path(stack.enter_context(TemporaryDirectory())) / "english.db"
                db.write_bytes(lexicon.connection.serialize())
        yield db


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # To a socket, no address means every address.
        listener = socket.create_server((host or "127.0.0.1", port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use. Give another with --port, or --port 0 for any free one."
            ) from None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(
            f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url_host(address: str) -> str:
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"[{address}]" if ":" in address else address


def _front_door(datasette: Any, home: str, names: set[str] | None, key: str | None) -> _App:
    """Send `/` to the lexicon's home. With `names`, answer only to those and to loopback.

    Whoever brings the `key` is logged in as the editor.
    """
    from datasette import Response

    app = datasette.app()

    async def door(scope: Any, receive: Any, send: Any) -> None:
        asked = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
        # A web site could otherwise point its own name at 127.0.0.1, and read the corpus.
        if names is not None and not _is_local(asked, names):
            refusal = "This server answers only to localhost. To share it, give --host."
            await Response.text(refusal, status=403).asgi_send(send)
        elif key and scope["path"] == _LOGIN:
            response = Response.text("That is not the address that lexbuild printed.", status=403)
            if secrets.compare_digest(scope["query_string"], f"key={key}".encode()):
                response = Response.redirect(home)
                cookie = datasette.sign({"a": _EDITOR}, "actor")
                response.set_cookie("ds_actor", cookie, httponly=True)
            await response.asgi_send(send)
        elif scope["path"] == "/":
            await Response.redirect(home).asgi_send(send)
        else:
            await app(scope | {"lexbuild.local": names is not None}, receive, send)

    return door


def _is_local(header: str, names: set[str]) -> bool:
    name = header[1:].partition("]")[0] if header[:1] == "[" else header.partition(":")[0]
    try:
        return name.lower() in names or ip_address(name).is_loopback
    except ValueError:
        return False
