"""Where the table listens: always on loopback, and if asked at one address on the local network."""

import errno
import ipaddress
import socket
from contextlib import ExitStack

import ifaddr
from attrs import frozen

from navalsim.errors import InputError

LOOPBACK, USUAL_PORT = "127.0.0.1", 8805
# The likeliest to be a home's first: containers and tunnels mostly use the last two.
_PRIVATE = [ipaddress.ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


@frozen
class Listening:
    sockets: list[socket.socket]
    port: int
    address: str  # the one in the links

    @property
    def hosts(self) -> set[str]:
        """What a request's Host may be. A browser leaves out port 80."""
        names = {LOOPBACK, "localhost", self.address}
        return {f"{name}:{self.port}" for name in names} | (names if self.port == 80 else set())

    def link(self, token: str) -> str:
        return f"http://{self.address}:{self.port}/{token}/"


def local_addresses() -> list[str]:
    """This machine's addresses on private networks. The system is asked for them; nothing is sent."""
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return list(dict.fromkeys(ip for network in _PRIVATE for ip in own if ipaddress.ip_address(ip) in network))


def address_to_open(wanted: str | None, last: str | None) -> str:
    if not (addresses := local_addresses()):
        raise InputError("--lan: this machine is on no local network; join the players' Wi-Fi, or make a hotspot")
    if wanted and wanted not in addresses:
        raise InputError(f"--address: {wanted} is not this machine's on a local network; it has {', '.join(addresses)}")
    return wanted or (last if last in addresses else addresses[0])


def listen(address: str | None, port: int | None, last_port: int) -> Listening:
    """With no `port`, or port 0, the one that the game last had is tried first, so that its links still work."""
    ports = [port] if port else [*filter(None, [last_port or (USUAL_PORT if port is None else 0)]), 0]
    for number in ports:
        try:
            with ExitStack() as opened:
                sockets = [opened.enter_context(socket.create_server((LOOPBACK, number)))]
                number = sockets[0].getsockname()[1]
                sockets += [opened.enter_context(socket.create_server((address, number)))] if address else []
                opened.pop_all()
                return Listening(sockets, number, address or LOOPBACK)
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
    raise InputError(f"cannot listen on port {number}: {cause}; give another, or --port 0 for any")
