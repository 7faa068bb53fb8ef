"""A screen reader's side of AT-SPI: it reads another process's tree over D-Bus, and works it."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from tests.packaging.xserver import running, screen, until

if sys.platform == "linux":  # elsewhere it is not installed, and `desktop` skips the test
    from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
    from jeepney.io.blocking import open_dbus_connection
    from jeepney.wrappers import unwrap_msg

_ATSPI = "org.a11y.atspi."
_ROOT = "org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root"
_STATES = {"checked": 4, "enabled": 8, "focusable": 11, "focused": 12, "showing": 25}


@contextmanager
def desktop(folder):
    """An X server and buses of its own. Gives the variables that lead a program to them."""
    with screen(folder, 1366, 768) as server, ExitStack() as stack:
        variables = {
            "DISPLAY": server.name,
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/bus",
            "XDG_RUNTIME_DIR": str(folder),
            "GSETTINGS_BACKEND": "memory",
            "QT_QPA_PLATFORM": "xcb",
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        }
        inside = {k: v for k, v in os.environ.items() if k != "AT_SPI_BUS_ADDRESS"} | variables
        address = variables["DBUS_SESSION_BUS_ADDRESS"]
        for command in (
            ["dbus-daemon", "--session", "--nofork", "--print-address", f"--address={address}"],
            ["openbox", "--startup", "echo ready"],
        ):
            quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            assert stack.enter_context(running(command, env=inside, **quiet)).stdout.readline()
        yield inside


@dataclass
class Node:
    address: tuple[str, str]
    role: str
    name: str
    description: str
    text: str
    states: set[str]
    interfaces: set[str]
    children: list["Node"] = field(default_factory=list)

    def __iter__(self):
        yield self
        for child in self.children:
            yield from child

    @property
    def words(self):
        return f"{self.name}\n{self.description}\n{self.text}"


class ScreenReader:
    def __init__(self, variables):
        with open_dbus_connection(variables["DBUS_SESSION_BUS_ADDRESS"]) as session:
            launcher = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
            asked = new_method_call(launcher, "GetAddress")
            (address,) = unwrap_msg(session.send_and_get_reply(asked, timeout=60))
        self._bus = open_dbus_connection(address)
        rule = MatchRule(interface=f"{_ATSPI}Event.Object", member="Announcement")
        self._bus.send_and_get_reply(message_bus.AddMatch(rule))
        self._announcements = self._bus.filter(rule, bufsize=10_000).queue
        registry = _ROOT[0], "/org/a11y/atspi/registry"
        self._call(registry, "Registry.RegisterEvent", "sass", "object:", [], "")

    def close(self):
        self._bus.close()

    def _call(self, address, method, signature=None, *body):
        interface, _, member = method.rpartition(".")
        interface = interface if interface.startswith("org.") else _ATSPI + interface
        to = DBusAddress(address[1], address[0], interface)
        message = new_method_call(to, member, signature, body)
        return next(iter(unwrap_msg(self._bus.send_and_get_reply(message, timeout=60))), None)

    def _property(self, address, name):
        get = "org.freedesktop.DBus.Properties.Get"
        return self._call(address, get, "ss", f"{_ATSPI}Accessible", name)[1]

    def _read(self, address, hidden_too):
        low, _ = self._call(address, "Accessible.GetState")
        states = {name for name, bit in _STATES.items() if low >> bit & 1}
        role = self._call(address, "Accessible.GetRoleName")
        if not (hidden_too or "showing" in states or role == "application"):
            return None
        interfaces = {
            n.removeprefix(_ATSPI) for n in self._call(address, "Accessible.GetInterfaces")
        }
        text = self._call(address, "Text.GetText", "ii", 0, -1) if "Text" in interfaces else ""
        name, description = (self._property(address, key) for key in ("Name", "Description"))
        below = (self._read(c, hidden_too) for c in self._call(address, "Accessible.GetChildren"))
        return Node(
            address, role, name, description, text, states, interfaces, [*filter(None, below)]
        )

    def tree(self, hidden_too=False):
        """The one application's. It is read again if a part goes meanwhile."""

        def read():
            try:
                applications = self._call(_ROOT, "Accessible.GetChildren")
                return applications and self._read(applications[0], hidden_too)
            except DBusErrorResponse:
                return None

        return until(read, "the accessibility tree")

    def find(self, words, role="push button"):
        """Wait for something on the screen whose name starts so."""

        def found():
            usable = (n for n in self.tree() if n.role == role and "enabled" in n.states)
            return next((node for node in usable if node.name.startswith(words)), None)

        return until(found, f"a {role} called {words}")

    def act(self, node):
        """Its default action, which is all that most screen readers offer."""
        assert self._call(node.address, "Action.DoAction", "i", 0), node.name

    def write(self, node, text):
        assert self._call(node.address, "EditableText.SetTextContents", "s", text), node.name

    def heard(self):
        """What has been announced since this was last asked."""
        self._call(_ROOT, "Accessible.GetRoleName")  # which takes in what is waiting
        said = [message.body[3][1] for message in self._announcements]
        self._announcements.clear()
        return said
