"""The parts of the class server that need no network."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from hokm_tutor.cli import main
from hokm_tutor.serving.live import address, guesses


def interfaces(monkeypatch, down=(), **addresses):
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in addresses.items()}
    monkeypatch.setattr(address.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(
        address.psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name not in down) for name in found}
    )
    monkeypatch.setattr(socket, "socket", None)  # no other host may be asked


def test_the_rooms_address_comes_before_a_containers_or_a_vpns(monkeypatch):
    others = {"lo": "127.0.0.1", "docker0": "192.168.49.1", "utun3": "10.8.0.2", "eth1": "169.254.3.3"}
    interfaces(monkeypatch, down=["eth0"], **others, eth0="192.168.0.9", wlan0="10.1.2.3")
    assert address.own_addresses() == ["10.1.2.3", "192.168.49.1", "10.8.0.2", "169.254.3.3"]


@pytest.mark.parametrize(
    ("flags", "told"),
    [([], "on no network"), (["--host", "my laptop"], "is not an address"), (["--host=127.0.0.1", "--name=?"], "“?”")],
)
def test_a_class_that_cannot_start_says_why(monkeypatch, capsys, flags, told):
    interfaces(monkeypatch, lo="127.0.0.1")
    assert main(["class", "--no-browser", *flags]) == 2
    assert told in capsys.readouterr().err


def test_guesses_sent_at_once_are_heard_one_by_one_and_ever_more_slowly(monkeypatch):
    events, sleep = [], asyncio.sleep

    async def pause(seconds):
        await sleep(0)
        events.append(seconds)

    async def guess_at_once():
        door = guesses.Guesses()
        asked = (door.hear("one", lambda n=n: events.append("heard") or n == 20) for n in range(100))
        return await asyncio.gather(*asked, door.hear("another", lambda: True), return_exceptions=True)

    monkeypatch.setattr(guesses.asyncio, "sleep", pause)
    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop in this one
        heard = thread.submit(asyncio.run, guess_at_once()).result()
    assert events[:12] == ["heard", 0, "heard", 0, "heard", 0, "heard", 0.5, "heard", 1, "heard", 1.5]
    assert events[-1] == 4
    assert [place for place, one in enumerate(heard) if one is True] == [20, 100]
    assert isinstance(heard[99], guesses.TooManyGuesses)
