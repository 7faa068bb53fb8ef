"""A virtual microphone: a PulseAudio server of our own, whose loudspeaker feeds its microphone."""

import os
import signal
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import numpy as np

from tests.packaging.xserver import running, until
from tests.speech.recordings import RATE, pcm
from tests.systems.needs import need_linux_program


class Room:
    MICROPHONE = "Table-microphone"

    def __init__(self, folder, stack):
        self._stack = stack
        self.variables = {"PULSE_SERVER": f"unix:{folder}/socket", "PULSE_COOKIE": f"{folder}/key"}
        self.variables["ALSA_CONFIG_PATH"] = os.devnull  # never a real microphone
        """A program that has these hears the room, and plays into it."""
        self._place = {"HOME": folder, "XDG_RUNTIME_DIR": folder, "PATH": os.environ["PATH"]}
        self._place |= self.variables
        modules = [
            f"module-null-sink sink_name=room rate={RATE} channels=1 norewinds=1",
            f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
        ]
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no"]
        command += ["--realtime=no", "--high-priority=no", *(f"--load={each}" for each in modules)]
        self.server = self._start(command, stderr=subprocess.DEVNULL)
        until(Path(folder, "socket").exists, "PulseAudio", every=0.01)
        self.plug_in()

    def plug_in(self):
        named = f"source_properties=device.description={self.MICROPHONE}"
        source = ["module-remap-source", "master=room.monitor", "source_name=mic", named]
        self._pactl("load-module", *source)
        self._pactl("set-default-source", "mic")

    def unplug(self):
        self._pactl("unload-module", "module-remap-source")

    def recording(self):
        """Whether any program has a microphone open, as the sound server sees it."""
        return "protocol-native" in self._pactl("list", "short", "source-outputs")

    def start_saying(self, sound):
        """Gives the process that plays it."""
        with TemporaryFile() as file:
            file.write(pcm(sound))
            file.seek(0)
            form = ["--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=200"]
            return self._start(["pacat", *form], stdin=file)

    def say(self, sound):
        assert self.start_saying(sound).wait() == 0

    @contextmanager
    def taping(self):
        """Gives a function that reads all that has been played so far, from -1 to 1."""
        with TemporaryFile() as file:
            form = ["--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=10"]
            tape = self._start(["parec", "--device=room.monitor", *form], stdout=file)

            def so_far():
                size = os.fstat(file.fileno()).st_size // 2 * 2
                return np.frombuffer(os.pread(file.fileno(), size, 0), "<i2") / 32768

            until(lambda: len(so_far()), "the recording to start")
            yield so_far
            tape.send_signal(signal.SIGTERM)

    def _start(self, command, **more):
        tied = ["setpriv", "--pdeathsig", "TERM", *command]  # even if the tests are killed
        return self._stack.enter_context(running(tied, env=self._place, **more))

    def _pactl(self, *words):
        return subprocess.check_output(["pactl", *words], env=self._place, text=True, timeout=60)


@contextmanager
def virtual_room():
    need_linux_program("pulseaudio")
    with TemporaryDirectory() as folder, ExitStack() as stack:  # a socket's path must be short
        yield Room(folder, stack)
