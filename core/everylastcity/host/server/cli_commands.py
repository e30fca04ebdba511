"""The commands `serve`, `backup` and `restore`. The `server` extra is needed only to run them."""

import errno
import gc
import os
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_network
from pathlib import Path
from re import fullmatch

from everylastcity.host.cli_helpers import CommandError, printable, whole_number
from everylastcity.host.local_site_server import LOOPBACK, built_site
from everylastcity.host.server.limits import ACCOUNT_QUOTA, MAX_MESSAGE_BYTES, MIB, SERVER_QUOTA

DEFAULT_PORT = 8428
_DATABASE_VARIABLE, _DEFAULT_DATABASE = "EVERYLASTCITY_DATABASE", "everylastcity.db"
_METRICS_TOKEN = "EVERYLASTCITY_METRICS_TOKEN"


def describe_serve(parser: ArgumentParser) -> None:
    """Add the options of `serve`."""
    parser.add_argument(
        "--port", type=whole_number(65535), default=DEFAULT_PORT, help="default 8428"
    )
    parser.add_argument("--host", default=LOOPBACK, help="0.0.0.0 lets in the whole network")
    _describe_database(parser)
    parser.add_argument(
        "--jobs",
        type=whole_number(64, 1),
        default=2,
        help="processes that resolve turns; default 2",
    )
    parser.add_argument(
        "--rate-scale",
        type=whole_number(10**6, 1),
        default=1,
        metavar="N",
        help="allow N times each rate",
    )
    for name, who, size in (
        ("--account-quota", "one account", ACCOUNT_QUOTA // MIB),
        ("--server-quota", "all accounts", SERVER_QUOTA // MIB),
    ):
        about = f"what {who} may store; default {size}"
        parser.add_argument(
            name, type=whole_number(2**30, 1), default=size, metavar="MIB", help=about
        )
    parser.add_argument(
        "--proxy",
        type=_network,
        action="append",
        default=[],
        metavar="ADDRESS",
        help="believe this proxy's X-Forwarded-For header",
    )
    parser.add_argument(
        "--contact",
        type=lambda text: _matching(
            r"mailto:[^@\s]+@[\w.-]+|https://[\w.-]+", text, "mailto:ADDRESS"
        ),
        default="mailto:nobody@localhost",
        metavar="URL",
        help="how a push service can reach you",
    )
    parser.add_argument(
        "--push-service",
        type=lambda text: _matching(r"https?://[^/\s]+/?", text, "https://HOST"),
        action="append",
        default=[],
        metavar="ORIGIN",
        help="one to allow besides the browsers' own",
    )
    site = parser.add_mutually_exclusive_group()
    site.add_argument("--site", type=_site, metavar="FOLDER", help="another build of the site")
    site.add_argument("--no-site", action="store_true", help="serve only the API")
    parser.add_argument(
        "--list-halted",
        action="store_const",
        dest="run",
        const=_list_halted,
        help="print the games that the server cannot load or play, and exit",
    )
    parser.set_defaults(run=_serve)


def describe_copy(parser: ArgumentParser, *, restoring: bool) -> None:
    """Add the options of `backup` or `restore`."""
    parser.add_argument("file", type=Path, metavar="FILE")
    _describe_database(parser)
    if not restoring:
        parser.add_argument("--game", metavar="ID", help="copy only this game, as a ZIP file")
    parser.set_defaults(run=_restore if restoring else _back_up)


def _describe_database(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--database",
        default=os.environ.get(_DATABASE_VARIABLE) or _DEFAULT_DATABASE,
        metavar="URL",
        help=f"a file, or postgresql://...; default ${_DATABASE_VARIABLE}, or {_DEFAULT_DATABASE}",
    )


def _site(text: str) -> Path:
    if not Path(text, "index.html").is_file():
        raise ArgumentTypeError(f"{text} has no index.html")
    return Path(text)


def _network(text: str) -> str:
    try:
        return str(ip_network(text, strict=False))
    except ValueError:
        raise ArgumentTypeError(f"expected an address like 127.0.0.1, found {text!r}") from None


def _matching(pattern: str, text: str, example: str) -> str:
    if not fullmatch(pattern, text):
        raise ArgumentTypeError(f"expected something like {example}, found {text!r}")
    return text


@contextmanager
def _needing_server_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        how = "pip install 'everylastcity[server]'"
        raise CommandError(f"a server needs {error.name}: {how}") from None


def _serve(options: Namespace) -> int:
    with _needing_server_extra():
        import uvicorn  # noqa: PLC0415

        from everylastcity.host.server import app, services, telemetry  # noqa: PLC0415

    site = None if options.no_site else options.site or built_site()
    with _listen(options.host, options.port) as listener, suppress(KeyboardInterrupt):
        telemetry.log_as_json()
        settings = services.ServerSettings(
            database=options.database,
            site=site,
            jobs=options.jobs,
            rate_scale=options.rate_scale,
            contact=options.contact,
            push_services=tuple(options.push_service),
            account_quota=options.account_quota * MIB,
            server_quota=options.server_quota * MIB,
            metrics_token=os.environ.get(_METRICS_TOKEN, ""),
        )
        running = services.Services(settings)
        config = uvicorn.Config(
            app.create_app(running),
            log_config=None,
            access_log=False,
            server_header=False,
            # uvicorn trusts loopback by default, but a proxy there may pass on a forged header.
            forwarded_allow_ips=options.proxy or os.environ.get("FORWARDED_ALLOW_IPS") or [],
            ws_max_size=MAX_MESSAGE_BYTES,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
        )
        _favour_short_requests()
        print(f"Every Last City is at {_address(listener)} (Ctrl+C stops it)", flush=True)
        uvicorn.Server(config).run([listener])
    return 0


def _favour_short_requests() -> None:
    # A thread releases the GIL at each SQL statement, and must not wait long to get it back.
    sys.setswitchinterval(0.001)
    # Cached Views make a full garbage collection slow, and they have no reference cycles.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CommandError(f"port {port} is in use; choose another with --port") from None
        raise CommandError(f"cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this option. Without it, a response's body waits 40 ms after its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def _list_halted(options: Namespace) -> int:
    with _needing_server_extra():
        from everylastcity.host.server.storage import inspect_games  # noqa: PLC0415

    lines = inspect_games.halted_game_lines(options.database)
    print(*map(printable, lines), f"Halted games: {len(lines)}", sep="\n")
    if lines:
        print("Export one with: everylastcity backup FILE.zip --game=ID")
    return 0


def _back_up(options: Namespace) -> int:
    with _needing_server_extra():
        from everylastcity.host.server.storage import backup, inspect_games  # noqa: PLC0415

    if options.game is None:
        print(f"Games in {options.file}: {backup.back_up(options.database, options.file)}")
    else:
        inspect_games.export_game(options.database, options.game, options.file)
        print(f"The game is in {options.file}, with all that its fog hides")
    return 0


def _restore(options: Namespace) -> int:
    with _needing_server_extra():
        from everylastcity.host.server.storage import backup  # noqa: PLC0415

    print(f"Games restored: {backup.restore(options.file, options.database)}")
    return 0
