"""The addresses at which other devices reach this computer."""

import socket
from ipaddress import IPv4Address

import ifaddr


def lan_addresses() -> list[str]:
    """The likeliest first: home routers hand out 192.168, and containers take 172."""
    adapters = ifaddr.get_adapters()
    found = {IPv4Address(each.ip) for one in adapters for each in one.ips if each.is_IPv4}
    usable = [str(each) for each in sorted(found) if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.startswith("192.168."), each.startswith("172.")))
    return usable or [socket.gethostname()]
