"""The addresses here are only sorted and printed. Nothing binds or connects to them."""

import errno
from itertools import permutations

import pytest

from coldopen.errors import InvalidInput
from coldopen.remote.addresses import USUAL_PORT, Address, Interface, best_first, choose
from coldopen.remote.server import what_to_try

WIFI = Interface("wlan0", "192.168.1.20", "wifi")
CABLE = Interface("eth0", "10.0.0.5", "ethernet")
DOCKER = Interface("docker0", "172.17.0.1", "ethernet")
NO_ROUTER = Interface("wlan1", "169.254.3.4", "wifi")
LOOPBACK = Interface("lo", "127.0.0.1")


def test_the_real_lan_address_comes_first_whatever_the_order_of_adapters():
    ranked = [WIFI, CABLE, DOCKER, NO_ROUTER, LOOPBACK]
    assert all(best_first(listed) == ranked for listed in permutations(ranked))


@pytest.mark.parametrize(
    "name", ["vEthernet (Hyper-V Virtual)", "VMware Network Adapter", "tailscale0", "utun3", "br-1"]
)
def test_a_virtual_adapter_that_calls_itself_ethernet_loses_to_any_real_one(name):
    made_up, real = Interface(name, "192.168.56.1", "ethernet"), Interface("en0", "10.1.1.7")
    assert choose([made_up, real], None) == Address("10.1.1.7", USUAL_PORT)
    assert made_up.label == f"192.168.56.1 ({name}, virtual or VPN)"


def test_the_last_address_is_kept_while_it_is_ours_and_its_port_even_after():
    last = Address(CABLE.host, 8000)
    assert choose([WIFI, CABLE], last) == last
    assert choose([WIFI], last) == Address(WIFI.host, 8000)


@pytest.mark.parametrize("host", ["127.0.0.9", "::1", "localhost", "ip6-localhost", "0.0.0.0"])
def test_a_chosen_host_that_no_adapter_lists_never_gives_way_to_the_lan(host):
    assert choose([WIFI, LOOPBACK], Address(host, 7171)) == Address(host, 7171)


@pytest.mark.parametrize("adapters", [[], [LOOPBACK]])
def test_with_no_network_the_refusal_says_what_to_try(adapters):
    with pytest.raises(InvalidInput, match="Join the room’s Wi-Fi"):
        choose(adapters, None)


@pytest.mark.parametrize("written", ["127.0.0.1:80", "[::1]:7007", "localhost:0"])
def test_an_address_reads_back_as_written(written):
    assert str(Address.parse(f" {written.upper()} ")) == written
    assert Address.parse(written).loopback


@pytest.mark.parametrize(
    "written", ["", "7007", "host", ":1", "a:65536", "a:-1", "a:١", "http://a:1", "a b:1", "a:1/"]
)
def test_a_bad_address_is_refused_with_an_example(written):
    with pytest.raises(InvalidInput, match="Write HOST:PORT"):
        Address.parse(written)


@pytest.mark.parametrize(
    ("number", "advice"),
    [(errno.EACCES, "above 1024"), (errno.EADDRNOTAVAIL, "not an address of this computer")],
)
def test_a_failure_to_listen_says_what_to_try(number, advice):
    assert advice in what_to_try(Address(WIFI.host, 80), number)
