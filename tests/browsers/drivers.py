"""Debian's Firefox and WebKit, which Playwright cannot drive: it needs builds of its own.

Each has `open`, `evaluate` and `act`, and a `host` by which it reaches the laptop.
"""

import asyncio
import json
import os
import shutil
import socket
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from subprocess import DEVNULL

import aiohttp

from coldopen.remote.server import TEST_NAME
from tests.packaging.xserver import PATIENCE_SECONDS, running, screen, until

HEIGHT = 740


def program(name):
    assert shutil.which(name), f"{name} is missing. Run: python3 packaging/bootstrap.py browsers"
    return name


def at_home(folder):
    """An environment in which a browser finds no settings or proxy, and leaves nothing behind."""
    kept = {name: os.environ[name] for name in ("PATH", "LANG") if name in os.environ}
    return kept | {"HOME": str(folder)}


class Firefox:
    """Over WebDriver BiDi."""

    host = TEST_NAME

    def __init__(self, runner, link):
        self._runner, self._link, self._ids = runner, link, count()
        self.version = self._call("session.new", capabilities={})["capabilities"]["browserVersion"]
        self._tab = self._call("browsingContext.create", type="tab")
        self._call(
            "browsingContext.setViewport", viewport={"width": 360, "height": HEIGHT}, **self._tab
        )

    def open(self, url):
        self._call("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, function, given=None):
        call = f"(async () => JSON.stringify(await ({function})({json.dumps(given)}) ?? null))()"
        answer = self._call("script.evaluate", expression=call, target=self._tab, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def act(self, source):
        self._call("input.performActions", actions=[source], **self._tab)

    def _call(self, method, **params):
        async def exchange(number):
            await self._link.send_json({"id": number, "method": method, "params": params})
            while (answer := await self._link.receive_json()).get("id") != number:
                pass
            return answer

        answer = self._runner.run(asyncio.wait_for(exchange(next(self._ids)), PATIENCE_SECONDS))
        assert "error" not in answer, answer
        return answer["result"]


@contextmanager
def firefox(folder):
    with socket.socket() as nowhere, asyncio.Runner() as runner:
        # Whatever else Firefox would fetch goes to a proxy that is ours, and refuses.
        nowhere.bind(("127.0.0.1", 0))
        preferences = {
            "network.dns.localDomains": TEST_NAME,
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": nowhere.getsockname()[1],
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.no_proxies_on": TEST_NAME,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.trr.mode": 5,
            "network.connectivity-service.enabled": False,
            "network.captive-portal-service.enabled": False,
            "network.websocket.delay-failed-reconnects": True,
            "dom.security.https_first": False,
            "ui.useOverlayScrollbars": 1,  # as on a phone
        }
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in preferences.items())
        (folder / "user.js").write_text("\n".join(lines))
        command = [program("firefox-esr"), "--headless", "--profile", folder]
        command += ["--remote-debugging-port", 0, "about:blank"]
        with running(command, env=at_home(folder), stdout=DEVNULL, stderr=DEVNULL):
            told = folder / "WebDriverBiDiServer.json"
            port = json.loads(until(lambda: told.exists() and told.read_text(), "Firefox"))[
                "ws_port"
            ]

            async def connect():
                session = aiohttp.ClientSession()
                return session, await session.ws_connect(f"ws://127.0.0.1:{port}/session")

            session, link = runner.run(connect())
            try:
                yield Firefox(runner, link)
            finally:
                runner.run(session.close())


class WebKit:
    """WebKitGTK's MiniBrowser, over classic WebDriver. It goes no narrower than 447 pixels."""

    host = "127.0.0.1"

    def __init__(self, port, desk):
        self._port, self._session, self.desk = port, "/session", desk
        (binary,) = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
        options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
        started = self._call("", capabilities={"alwaysMatch": options})
        self._session += f"/{started['sessionId']}"
        self.version = started["capabilities"]["browserVersion"]
        self._call("/timeouts", script=PATIENCE_SECONDS * 1000)
        self._call("/window/rect", width=450, height=HEIGHT)

    def open(self, url):
        self._call("/url", url=url)

    def evaluate(self, function, given=None):
        return self._call(
            "/execute/sync", script=f"return ({function})(arguments[0])", args=[given]
        )

    def act(self, source):
        self._call("/actions", actions=[source])

    def _call(self, path, **body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS + 5)
        with closing(connection):
            connection.request("POST", self._session + path, json.dumps(body))
            answer = connection.getresponse()
            value = json.load(answer)["value"]
        assert answer.status == 200, value
        return value


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listens():
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True

    with screen(folder, 600, 900) as desk:
        place = at_home(folder) | {"DISPLAY": desk.name, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        command = [program("WebKitWebDriver"), f"--port={port}"]
        quiet = {"env": place, "stdout": DEVNULL, "stderr": DEVNULL}
        with running([program("openbox")], **quiet), running(command, **quiet):
            until(listens, "WebKit’s driver")
            yield WebKit(port, desk)
