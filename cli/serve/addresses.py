"""Where the server listens, and what players should call it. Nothing here sends anything."""

import errno
import re
import socket
from ipaddress import IPv4Address
from typing import NamedTuple

from ledger import Refused
from ledger.errors import excerpt
from ledger.words import Cited

# A fixed default, because a browser stores a phone's seat and last verified head for each address.
PORT = 8437
_LOOPBACK = "127.0.0.1"
_NAME = re.compile(
    r"(?:(https?)://)?([a-z0-9_](?:[a-z0-9_.-]{0,251}[a-z0-9])?|\[[0-9a-f:]+\])(:[0-9]{1,5})?/?"
)
# Adapters that phones on the Wi-Fi seldom reach: containers, virtual machines and VPNs.
_VIRTUAL = re.compile(
    r"(?i)^(?:docker|br-|veth|virbr|vbox|vmnet|tun|tap|utun|wg|zt|tailscale)|virtual|vpn|vmware"
)


class Host(NamedTuple):
    """What `--host` gave: a name, or the whole address of a tunnel."""

    scheme: str | None
    name: str
    port: str | None

    @classmethod
    def parse(cls, typed: str) -> "Host":
        if not (found := _NAME.fullmatch(typed.strip().lower())):
            raise Refused("serve.bad_host", text=excerpt(typed))
        return cls(found[1], found[2], found[3])

    def address(self, port: int) -> str:
        ours = "" if self.scheme else f":{port}"
        return f"{self.scheme or 'http'}://{self.name}{self.port or ours}"


def listen(lan: bool, port: int) -> socket.socket:
    if not 0 <= port <= 65_535:
        raise Refused("out_of_bounds", field=Cited("--port"), value=port, low=0, high=65_535)
    try:
        return socket.create_server(("0.0.0.0" if lan else _LOOPBACK, port))
    except OSError as error:
        key = "serve.port_busy" if error.errno == errno.EADDRINUSE else "serve.cannot_listen"
        raise Refused(key, port=port, why=error.strerror) from None


def addresses(lan: bool, port: int, host: Host | None) -> list[str]:
    """Each way to reach the server, the likeliest first."""
    named = [host.address(port)] if host else []
    return named + [f"http://{ip}:{port}" for ip in (_own_addresses() if lan else [])] or [
        f"http://{_LOOPBACK}:{port}"
    ]


def _own_addresses() -> list[str]:
    from ifaddr import get_adapters

    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return list(dict.fromkeys(ip for _, _, ip in sorted(found)))
