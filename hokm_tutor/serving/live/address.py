"""Where the room finds this computer. Only its own interfaces are asked."""

import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

# How the interfaces of containers, virtual machines and VPNs are named. A phone cannot reach those.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg", "tailscale")
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


def own_addresses() -> list[str]:
    """The likeliest first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), IPv4Address(one.address))
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in running and one.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[1].is_link_local, pair[0], not pair[1].is_private, pair[1] not in _HOME_NETWORKS))
    return [str(address) for _, address in found if not address.is_loopback]
