"""The laptop's side of phones, in the real window. Adapters are made up, and all on loopback."""

import socket
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import segno

from coldopen.errors import ColdOpenError
from coldopen.remote.addresses import Address, Interface
from coldopen_ui.phones import network
from coldopen_ui.phones.host import was_on
from tests.remote.rig import Handset


@pytest.fixture
def phones(app, new_story, monkeypatch):
    adapters = [Interface("lo", "127.0.0.1"), Interface("lo:1", "127.0.0.2")]
    monkeypatch.setattr(network, "interfaces", lambda: adapters)
    app.open(new_story("agent-down", ["<b>Ann", "Bo", "Cy"]))
    return app.window.phones()


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def shown(phones):
    """Each invitation that the display is given."""
    invitations = [None]
    phones.invitation_changed.connect(invitations.append)
    return invitations


def asking(phones, seat):
    phone = Handset(phones.room)
    phone.ask_for(seat)
    return phone


def seat_phone(phones, seat):
    phone = asking(phones, seat)
    phones.room.approve(phones.room.requests[-1])
    return phone


def test_opening_a_story_and_the_dialog_starts_nothing_and_loads_no_server(new_story):
    story = new_story("agent-down")
    story.close()
    script = f"""
import sys, pathlib
from PySide6.QtWidgets import QApplication
from coldopen_ui.system.settings import Settings
from coldopen_ui.shell.window import MainWindow
app = QApplication([])
window = MainWindow(Settings())
window.open_story(pathlib.Path({str(story.path)!r}))
window.phones().show_dialog()
print(bool(window.play), window.phones().room, {{"aiohttp", "segno"}} & set(sys.modules))
window.close()
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout == "True None set()\n", printed.stderr


def test_this_computers_adapters_are_listed():
    assert "127.0.0.1" in [adapter.host for adapter in network.interfaces()]


def test_a_taken_port_says_what_to_try_and_then_the_switch_works(app, phones, taken):
    port = taken.getsockname()[1]
    app.window.commands.phones.trigger()
    dialog = app.dialog()
    dialog.hosts.setCurrentIndex(0)
    dialog.port.setValue(port)
    app.press(dialog.switch_on)
    assert f"Port {port} is taken" in dialog.problem.text()
    assert (phones.room, was_on(app.story)) == (None, False)

    taken.close()
    app.press(dialog.switch_on)
    assert not dialog.problem.isVisible()
    assert dialog.address.text() == f"127.0.0.1:{port}"
    assert dialog.code.text() == f"Code {phones.room.code.text}"
    assert (app.window.commands.top_bar.switched_on.text(), was_on(app.story)) == (
        "Phones: on",
        True,
    )

    dialog.hosts.setCurrentIndex(1)
    dialog.hosts.activated.emit(1)
    assert phones.address == Address("127.0.0.2", port)

    app.press(dialog.switch_off)
    assert (phones.status, phones.room, was_on(app.story)) == ("Phones", None, False)
    socket.create_server(("127.0.0.2", port)).close()


def test_a_bad_new_address_leaves_phones_where_they_were(phones, taken):
    phones.start("127.0.0.1:0")
    room, address = phones.room, phones.address
    for bad in ("nonsense", f"127.0.0.1:{taken.getsockname()[1]}"):
        with pytest.raises(ColdOpenError):
            phones.start(bad)
    assert (phones.room, phones.address) == (room, address)


def test_the_lan_address_is_offered_first_and_stands_for_a_wildcard(app, phones, monkeypatch):
    """The server is a stand-in, so nothing binds to these made-up addresses."""
    adapters = [Interface("lo", "127.0.0.1"), Interface("wlan0", "192.168.1.20", "wifi")]
    monkeypatch.setattr(network, "interfaces", lambda: adapters)
    stand_in = Mock(side_effect=lambda address, *_: Mock(address=address))
    monkeypatch.setattr("coldopen.remote.server.Server", stand_in)
    phones.show_dialog()
    hosts = app.dialog().hosts
    assert (hosts.currentText(), hosts.count()) == ("192.168.1.20 (wlan0, Wi-Fi)", 2)
    phones.start("0.0.0.0:8000")
    assert phones.invitation.address == "192.168.1.20:8000"
    assert stand_in.call_args.args[3] == ["192.168.1.20", "127.0.0.1"]


def test_switching_off_and_on_keeps_the_address_that_was_chosen(app, phones, monkeypatch):
    """The made-up Wi-Fi is on loopback too, so even a wrong choice binds nothing else."""
    wifi = Interface("wlan0", "127.0.0.2", "wifi")
    monkeypatch.setattr(network, "interfaces", lambda: [Interface("lo", "127.0.0.1"), wifi])
    monkeypatch.setattr(Address, "loopback", property(lambda address: address.host != wifi.host))
    assert phones.suggested_address().host == wifi.host
    phones.start("127.0.0.1:0")
    chosen = phones.address
    phones.show_dialog()
    for reopened in (False, True):
        app.press(app.dialog().switch_off)
        if reopened:
            app.dialog().accept()
            phones.show_dialog()
        app.press(app.dialog().switch_on)
        assert phones.address == chosen


def test_the_dialog_draws_the_qr_code_of_the_address_with_its_code(app, phones):
    phones.start("127.0.0.1:0")
    phones.show_dialog()
    image = app.dialog().qr.grab().toImage()
    url = f"http://127.0.0.1:{phones.address.port}/#{phones.room.code.text}"
    expected = [list(map(bool, row)) for row in segno.make_qr(url, error="m").matrix]
    dark = [n for n in range(image.width()) if image.pixelColor(n, n).value() == 0]
    side = (image.width() - 2 * dark[0]) // len(expected)
    centres = [dark[0] + side * n + side // 2 for n in range(len(expected))]
    assert dark[0] >= 4 * side
    assert [[image.pixelColor(x, y).value() == 0 for x in centres] for y in centres] == expected


def test_the_display_invites_only_until_play_goes_on_or_every_seat_is_taken(app, phones, shown):
    phones.start("127.0.0.1:0")
    assert shown[-1].code == phones.room.code.text
    app.make(0, "fall")
    assert shown[-1] is None
    phones.show_dialog()
    for expected in (None, phones.invitation):
        app.press(app.dialog().on_display)
        assert shown[-1] == expected
    app.dialog().accept()
    assert shown[-1] is None
    phones.show_dialog()
    for seat in range(3):
        assert shown[-1]
        seat_phone(phones, seat)
    assert shown[-1] is None


def test_a_request_is_answered_in_a_corner_while_typing_and_play_go_on(app, phones):
    phones.start("127.0.0.1:0")
    box = app.screen.composer.box
    box.setFocus()
    first, second = asking(phones, 0), asking(phones, 1)
    app.idle()
    rows = list(phones.requests_corner.rows.values())
    assert rows[0].asks.text() == f"Phone {first.screen['number']} asks for <b>Ann’s seat"
    assert app.window.rect().contains(phones.requests_corner.geometry())
    assert not app.dialogs()
    app.press(rows[1].decline)
    assert box.hasFocus()
    app.make(0, "fall")
    app.press(rows[0].approve)
    assert (first.screen["seat"], second.screen["declined"]) == (0, True)
    assert not phones.requests_corner.isVisible()


def test_the_dialog_shows_who_is_connected_and_releases_a_seat(app, phones):
    phones.start("127.0.0.1:0")
    phones.show_dialog()
    seats = app.dialog().seats
    ann, bo = seat_phone(phones, 0), seat_phone(phones, 1)
    assert phones.status == "Phones: 2"
    bo.hang_up()
    app.idle()
    assert (phones.status, list(seats.releases)) == ("Phones: 1 of 2", [0, 1])
    app.press(seats.releases[0])
    assert (ann.screen["screen"], list(seats.releases)) == ("seats", [1])


def test_when_nobody_gets_through_the_dialog_says_what_to_try(app, phones, qtbot):
    phones.start("127.0.0.1:0")
    phones.show_dialog()
    advice = app.dialog().advice
    assert "Only this computer" in advice.text()
    with qtbot.waitSignal(phones.status_changed):
        phones.patience.start(0)
    assert phones.status == "Phones: none yet"
    assert "No phone has got through" in advice.text()
    Handset(phones.room)
    assert (advice.isVisible(), phones.status) == (False, "Phones: on")


@pytest.mark.parametrize(
    ("system", "frozen", "words"),
    [
        ("win32", True, "both Private and Public for coldopen."),
        ("win32", False, "both Private and Public for Python."),
        ("darwin", True, "Firewall › Options, allow incoming connections for Cold Open,"),
    ],
)
def test_the_advice_names_the_systems_own_firewall(app, phones, monkeypatch, system, frozen, words):
    stand_in = SimpleNamespace(platform=system, frozen=frozen)
    monkeypatch.setattr("coldopen_ui.phones.dialog.sys", stand_in)
    phones.start("127.0.0.1:0")
    phones.patience.stop()
    phones.show_dialog()
    assert words in app.dialog().advice.text()


def test_a_seat_moves_between_phone_and_laptop_in_mid_game(app, phones):
    phones.start("127.0.0.1:0")
    app.make(0, "fall")
    app.make(1, "deal")
    phone = seat_phone(phones, 0)
    assert not phone.say(phone.move("follow:1"))
    app.make(0, "pay")
    assert not phone.say(phone.move("take"))
    assert app.screen.table.accessibleName() == phone.screen["view"]["cue"]
    assert app.story.step == 5


def test_phones_wait_for_the_tables_real_motion(app, phones):
    phones.start("127.0.0.1:0")
    dealer = seat_phone(phones, 1)
    app.make(0, "fall")
    app.settings.set(reduced_motion=False)
    dealer.say(dealer.move("deal"))
    assert (dealer.latest["status"]["revealing"], dealer.screen["view"]["stage"]) == (True, "Limbo")
    app.window.controller.skipped.emit()
    assert dealer.screen["view"]["stage"] == "Memory 1 of 5"


def test_phones_follow_the_group_into_the_next_story(app, phones, new_story):
    phones.start("127.0.0.1:0")
    bo = seat_phone(phones, 1)
    app.window.go_home()
    assert bo.screen["screen"] == "idle"
    app.open(new_story("agent-down", ["Bo", "Cy", "Di"]))
    assert not bo.say(bo.move("fall"))
    assert app.story.step == 1
