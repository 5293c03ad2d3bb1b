"""Which address the QR code gets. The adapters and the socket are mocks."""

from unittest.mock import MagicMock

import pytest
from ifaddr import IP, Adapter

from kampfrunde.web.http.addresses import lan_addresses

ADAPTERS = {
    "127.0.0.1": ("lo", 8),
    "10.0.0.5": ("wlan0", 24),
    "10.8.0.2": ("tun0", 24),
    "100.64.0.9": ("Some company's client", 32),
    "169.254.3.4": ("eth1", 16),
    "172.17.0.1": ("docker0", 16),
    "192.168.56.1": ("vboxnet0", 24),
    "192.168.178.20": ("eth0", 24),
}


@pytest.mark.parametrize(
    ("route", "first"),
    [
        ("192.168.178.20", "192.168.178.20"),
        ("10.0.0.5", "10.0.0.5"),
        ("10.8.0.2", "192.168.56.1"),
        ("100.64.0.9", "192.168.56.1"),
        (None, "192.168.56.1"),
    ],
)
def test_the_default_route_comes_first_unless_it_is_a_tunnel(monkeypatch, route, first):
    adapters = [Adapter(name, name, [IP(ip, bits, name)]) for ip, (name, bits) in ADAPTERS.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    unused = MagicMock(spec=["connect", "getsockname"])  # It cannot send.
    unused.getsockname.return_value = route, 50000
    unused.connect.side_effect = None if route else OSError("Network is unreachable")
    sockets = MagicMock()
    sockets.socket.return_value.__enter__.return_value = unused
    monkeypatch.setattr("kampfrunde.web.http.addresses.socket", sockets)
    found = lan_addresses()
    assert found[0] == first
    assert found[-3:-2] == ["172.17.0.1"]
    assert set(found) == ADAPTERS.keys() - {"127.0.0.1", "169.254.3.4"}
    sockets.socket.assert_called_once_with(sockets.AF_INET, sockets.SOCK_DGRAM)
