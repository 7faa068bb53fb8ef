"""What every way of getting Cold Open must be able to do, asked of its `coldopen` command."""

import json
import socket
import subprocess
import zipfile
from http.client import HTTPConnection
from pathlib import Path

import coldopen_resources
from coldopen_ui.widgets.theme import GOLD, PAPER
from tests.packaging.xserver import running, screen, until

ROOT = Path(__file__).parents[2]
ODD_NAME = "Zoë’s jeux d’été 100%"


def call(*command, **more):
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=900, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


class Trial:
    """A program, run with no PATH, no locale and nothing in its home."""

    def __init__(self, program, home):
        self.program, self.home = program, home
        home.mkdir()
        self._bare = {"HOME": str(home), "PATH": str(home / "nothing")}

    def __call__(self, *arguments):
        done = call(self.program, *arguments, env=self._bare, cwd=self.home)
        assert not done.stderr
        return done.stdout

    def story(self, game):
        path = self.home / f"Soirée {game}.coldopen"
        if not path.exists():
            self("demo", game, "-o", path, "--seed", 1)
        return path

    def export(self, game, kind):
        """The words of an export, as another program reads them."""
        out = self.home / f"Dossier privé.{kind}"
        self("export", self.story(game), "-o", out)
        if kind == "pdf":
            assert "SourceSerifPro" in call("pdffonts", out).stdout
            return call("pdftotext", "-raw", out, "-").stdout.replace("-\n", "-")
        if kind == "docx":
            with zipfile.ZipFile(out) as package:
                return package.read("word/document.xml").decode()
        if kind == "epub":
            with zipfile.ZipFile(out) as package:
                return "".join(package.read(n).decode() for n in package.namelist() if "text-" in n)
        text = out.read_text("utf-8")
        return str(json.loads(text)) if kind == "json" else text

    def open_at_the_table(self, game):
        """Open a story on xcb, fetch the phone page and quit. Gives the files that were loaded."""
        port, errors = free_port(), self.home / "errors.txt"
        command = [self.program, self.story(game), "--phones", f"127.0.0.1:{port}"]
        with screen(self.home) as x, errors.open("w") as stderr:
            place = self._bare | {"DISPLAY": x.name}
            with running(command, env=place, cwd=self.home, stderr=stderr) as app:
                window = x.window(app, f"Soirée {game} · Cold Open")
                until(lambda: x.count(PAPER) > 50_000 and x.count(GOLD), "the journal's paper")
                check_the_phone_page(port)
                maps = Path(f"/proc/{app.pid}/maps").read_text("utf-8").splitlines()

                def quit():
                    x.xdotool("windowfocus", window, "key", "Escape", "ctrl+q")
                    return app.poll() is not None

                until(quit, "the app to quit", every=0.3)
        assert (app.returncode, errors.read_text("utf-8")) == (0, "")
        assert not list(self.home.rglob("*.log"))
        return {Path(line[line.index("/") :]) for line in maps if "/" in line}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def check_the_phone_page(port):
    def fetch(name):
        phone.request("GET", f"/{name}")
        answer = phone.getresponse()
        assert answer.status == 200, name
        return answer.read()

    phone = HTTPConnection("127.0.0.1", port, timeout=30)
    assert b"main.js" in fetch("")
    for script in (coldopen_resources.FOLDER / "phone").glob("*.js"):
        assert fetch(script.name)
    assert b"secretbox" in fetch("shared/nacl.js")
    assert b"keepLink" in fetch("shared/link.js")
    phone.request("POST", "/link/open", b"k" * 32, {"Cold-Open": "4"})
    assert len(phone.getresponse().read()) == 32  # its key, so libsodium is there
    for font in ("sans", "sans-bold", "serif", "serif-bold"):
        assert fetch(f"{font}.ttf").startswith(b"\0\1\0\0")
    phone.close()
