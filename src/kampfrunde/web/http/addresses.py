"""The addresses under which other devices may reach this computer."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

_TUNNEL_NAME = re.compile(r"^(u?tun|tap|wg|ppp|ipsec)|vpn|wireguard|tunnel", re.IGNORECASE)
_ANY_OTHER_NETWORK = ("192.0.2.1", 9)  # reserved for documentation, so no network has it


def lan_addresses() -> list[str]:
    """The likeliest first: that of the default route, unless a VPN has taken it over.

    Among the others, home routers hand out 192.168, and containers take 172.
    """
    is_tunnel = {
        IPv4Address(each.ip): each.network_prefix == 32 or bool(_TUNNEL_NAME.search(one.nice_name))
        for one in ifaddr.get_adapters()
        for each in one.ips
        if each.is_IPv4
    }
    default = _default_route_address()

    def rank(address: IPv4Address) -> tuple[bool, bool, bool, bool, IPv4Address]:
        text = str(address)
        unlike_home, like_container = not text.startswith("192.168."), text.startswith("172.")
        return is_tunnel[address], text != default, unlike_home, like_container, address

    usable = [each for each in is_tunnel if not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in sorted(usable, key=rank)] or [socket.gethostname()]


def _default_route_address() -> str | None:
    """Connecting a UDP socket only looks the route up. Nothing is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(_ANY_OTHER_NETWORK)
            return str(unused.getsockname()[0])
    except OSError:
        return None
