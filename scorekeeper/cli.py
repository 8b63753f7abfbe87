"""The `scorekeeper` command."""

import errno
import logging
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import ifaddr
import segno
from waitress.server import create_server

from .game import limits
from .storage import groups
from .storage.database import FILE_NAME, NewerDatabase, Store, back_up
from .web.app import compile_templates, create_app
from .web.plumbing import heavy
from .web.plumbing.folders import data_folder
from .web.plumbing.links import is_loopback

EVERY_INTERFACE = "0.0.0.0"
Command = Callable[..., None]


def _check_url(context: click.Context, option: click.Parameter, url: str) -> str:
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/")):
        raise click.BadParameter("give it as https://canasta.example.org, with no path")
    return url.rstrip("/")


def _setting(name: str, **details: Any) -> Callable[[Command], Command]:
    variable = "SCOREKEEPER_" + name.upper().replace("-", "_")
    return click.option(f"--{name}", envvar=variable, show_envvar=True, **details)


data_option = _setting("data", type=Path, default=data_folder, help="The folder that holds the database.")
host_option = _setting("host", default=EVERY_INTERFACE, help="The address to listen on; by default, all.")
port_option = _setting("port", type=click.IntRange(0, 65535), default=8000, show_default=True)
url_option = _setting("public-url", default="", callback=_check_url, help="The address of a proxy in front.")


class _ServeByDefault(click.Group):
    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        named = args and (not args[0].startswith("-") or args[0] == "--help")
        return super().parse_args(context, args if named else ["serve", *args])


@click.group(cls=_ServeByDefault)
def main() -> None:
    """A score pad for Canasta. With no command, it serves."""


@main.command()
@host_option
@port_option
@data_option
@url_option
@_setting("proxy", default="127.0.0.1", show_default=True, help="With --public-url: where the proxy connects from.")
def serve(host: str, port: int, data: Path, public_url: str, proxy: str) -> None:
    """Serve the score pad."""
    with _plainly(f"Cannot keep scores in {data}"):
        app = create_app(data, public_url, _lan_address() if host == EVERY_INTERFACE else "")
    behind_proxy: dict[str, Any] = {
        "trusted_proxy": proxy,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto x-forwarded-host",
    }
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal when phones poll
    try:
        server: Any = create_server(
            app,
            host=host,
            port=port,
            threads=heavy.MOST_REQUESTS + 4,
            channel_request_lookahead=1,  # so that heavy work learns when its asker has gone
            connection_limit=500,
            asyncore_use_poll=True,
            max_request_body_size=2 * limits.IMPORT_BYTES,  # up to this, the app refuses, and says why
            **(behind_proxy if public_url else {}),
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use: stop the other program, or choose another with --port.")
        sys.exit(f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or 'no such address'}.")
    address = public_url or _address(host, getattr(server, "effective_port", port))
    if sys.stdout.isatty():
        link = f"{address}/join/{groups.home(app.extensions['store'].db).key}"
        click.echo(f"\nThe Canasta scorekeeper is ready.\nScan this with a phone on the same Wi-Fi, or open {link}\n")
        segno.make(link).terminal(compact=True, border=2)
        click.echo("\nLeave this running while you play. Ctrl+C stops it.")
    else:
        click.echo(f"Canasta scorekeeper is at {address}")
        click.echo("`scorekeeper groups` shows the link that lets a phone in.")
    threading.Thread(target=compile_templates, args=[app], daemon=True).start()
    server.run()


@main.command("groups")
@data_option
@host_option
@port_option
@url_option
def list_groups(data: Path, host: str, port: int, public_url: str) -> None:
    """List the groups with their secret links."""
    _database_in(data)
    with _plainly(f"Cannot read the scores in {data}"):
        every = groups.every(Store(data).db)
    address = public_url or _address(host, port)
    for group in every:
        click.echo(f"{group.name}{' (home)' if group.home else ''}\t{address}/join/{group.key}")


@main.command()
@click.argument("file", type=Path)
@data_option
def backup(file: Path, data: Path) -> None:
    """Write a copy of the database to FILE, even while serving."""
    database = _database_in(data)
    if file.is_dir() or (file.parent.resolve() == data.resolve() and file.name.startswith(FILE_NAME)):
        sys.exit(f"{file} is a folder or the database itself: name a new file for the copy.")
    with _plainly(f"Cannot write the backup {file}"):
        back_up(database, file)
    click.echo(f"Backed up to {file}")


def _database_in(data: Path) -> Path:
    if not (data / FILE_NAME).is_file():
        sys.exit(f"There are no scores in {data}: name the right folder with --data.")
    return data / FILE_NAME


@contextmanager
def _plainly(failure: str) -> Iterator[None]:
    try:
        yield
    except NewerDatabase as error:
        sys.exit(str(error))
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"{failure}: {str(getattr(error, 'strerror', None) or error).lower()}.")


def _address(host: str, port: int) -> str:
    host = (_lan_address() or "localhost") if host == EVERY_INTERFACE else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _lan_address() -> str:
    """The likeliest address for home Wi-Fi: containers and VPNs tend to use the other private ranges."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [ip for ip in found if not is_loopback(ip) and not ip_address(ip).is_link_local]
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")), default="")
