"""Where the server listens, what it may be called, and its token."""

import errno
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address

import psutil

from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import quoted

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    scheme: str
    port: int
    #: The names and addresses by which it may be called. The first is the one to give out.
    names: tuple[str, ...]
    #: Only this machine can reach it, though any of its users can.
    is_loopback: bool
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)

    @property
    def url(self) -> str:
        host = f"[{self.names[0]}]" if ":" in self.names[0] else self.names[0]
        return f"{self.scheme}://{host}:{self.port}/?token={self.token}"

    def is_called(self, name: str) -> bool:
        """A foreign name could be rebound to this machine by its owner. An address could not."""
        return name in self.names or (not self.is_loopback and bool(as_address(name)))


def as_address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


@contextmanager
def listen(host: str, port: int, tls: bool | None) -> Iterator[Listener]:
    with _bound(host, port) as server:
        bound, port = server.getsockname()[:2]
        address = ip_address(bound)
        names = _own_addresses() if address.is_unspecified else [host.lower()]
        if not address.is_loopback:
            names += [machine := socket.gethostname().lower(), f"{machine}.local"]
        if tls is None:
            tls = not address.is_loopback
        yield Listener(
            server,
            "https" if tls else "http",
            port,
            tuple(dict.fromkeys([*names, *_LOOPBACK_NAMES])),
            address.is_loopback,
        )


def _bound(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UsageError("the port must be from 0 to 65535")
    try:
        # IPv4 comes first, since every phone and browser has it.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        both = family == socket.AF_INET6 and address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except UnicodeError:
        raise UsageError(f"{quoted(host)} is not a host's name or address") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UsageError(f"port {port} is in use; choose another with --port") from None
        raise UsageError(f"cannot listen on {quoted(host)}: {error.strerror}") from None
    # Otherwise an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _own_addresses() -> list[str]:
    """This machine's addresses, those of a typical home network first."""
    status = psutil.net_if_stats()
    found = [
        entry.address
        for interface, entries in psutil.net_if_addrs().items()
        if interface in status and status[interface].isup
        for entry in entries
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]
    return sorted(found, key=lambda address: not address.startswith("192.168."))
