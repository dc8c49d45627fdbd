"""Serves the companion, on loopback and if asked on the LAN."""

import socket
from collections.abc import Callable
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
import platformdirs
import uvicorn
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from wavering.core.faults import BadInput, Fault
from wavering.store.battles import Battles
from wavering.store.database import Database
from wavering.web.app import make_app
from wavering.web.club import Club
from wavering.web.gate import LOOPBACK, Gate
from wavering.web.rendering import HERE

FIND_ADDRESS = "auto"


def served_app(club: Club) -> ASGIApp:
    return Gate(make_app(club, Mount("/static", StaticFiles(directory=HERE / "static"))), club)


def serve(port: int, data: Path | None, lan: str | None, announce: Callable[[str, str | None, Path], None]) -> None:
    """Run until interrupted. `announce` is told the host's link, the club's, and the file."""
    file = (data or platformdirs.user_data_path("wavering", appauthor=False)) / "wavering.sqlite"
    club = Club(Battles(Database(file)))
    sockets = [_listen(LOOPBACK, port)]
    port = sockets[0].getsockname()[1]
    if lan:
        address = _lan_address() if lan == FIND_ADDRESS else lan
        sockets.append(_listen(address, port))
        club.lan = f"http://{address}:{port}"
    app = served_app(club)
    announce(f"http://{LOOPBACK}:{port}/", club.lan and f"{club.lan}/club/{club.key}", file)
    # No access log: a battle's path is its key.
    config = uvicorn.Config(
        app, log_level="error", access_log=False, proxy_headers=False, ws="none", timeout_keep_alive=30
    )
    _Server(config, club).run(sockets)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, club: Club) -> None:
        super().__init__(config)
        config.timeout_graceful_shutdown, self._club = 2, club

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._club.release_all()
        await super().shutdown(sockets)


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except (OSError, OverflowError) as error:
        fix = "Choose another with --port, or stop the companion that is running."
        raise BadInput(Fault(f"{address}:{port}", f"It cannot be listened on ({error}).", fix)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _lan_address() -> str:
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    private = [str(ip) for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local)]
    if not private:
        raise BadInput(Fault("--lan", "This machine is on no local network.", "Join one, or give --lan ADDRESS."))
    # Home and club routers hand out 192.168 addresses; the others are more often containers and VPNs.
    return min(private, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
