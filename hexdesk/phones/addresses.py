"""This computer's addresses on local networks, read from its interfaces without contacting any."""

import re
from ipaddress import IPv4Address

import ifaddr

from hexdesk.base.errors import Refusal

# Those of virtual machines, containers and VPNs, which phones can seldom reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|u?tun|tap|wg|zt|ppp|bridge)|virtual|vmware|vpn|tailscale",
    re.IGNORECASE,
)


def local_addresses() -> dict[str, str]:
    """Each with the name of its interface, the likeliest first. None faces the internet."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not ip.startswith("192.168."), ip, adapter)
        for adapter in ifaddr.get_adapters()
        for ip in (one.ip for one in adapter.ips)
        if isinstance(ip, str) and _is_local(IPv4Address(ip))
    ]
    if not found:
        raise Refusal(
            "this computer is on no local network; join the Wi-Fi that the phones use, or the "
            "hotspot of one of them, and try again"
        )
    return {ip: adapter.nice_name for _, _, ip, adapter in sorted(found, key=lambda at: at[:2])}


def _is_local(ip: IPv4Address) -> bool:
    return not (ip.is_global or ip.is_loopback or ip.is_link_local or ip.is_unspecified)
