"""Set up Cold Open's own environment, then run, test, check, bundle or measure it.

Uses the standard library alone, so that it works on a machine with nothing but Python.
"""

import argparse
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
NEWEST_PYTHON = (3, 15)
"""The pinned Qt allows no later one."""
# The voice detector would otherwise be compiled for this very processor, and with Metal.
PORTABLE = "-DGGML_NATIVE=OFF -DGGML_METAL=OFF"

DESKTOP_PACKAGES = """
    libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon0 libxkbcommon-x11-0
    libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-randr0
    libxcb-render-util0 libxcb-shape0 libxcb-sync1 libxcb-xfixes0 libxcb-xkb1
    libdrm2 libpulse0 libva2 libva-drm2
"""
TEST_PACKAGES = """
    xvfb xdotool x11-xserver-utils openbox poppler-utils epubcheck chromium chromium-headless-shell
    fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
    desktop-file-utils shared-mime-info libglib2.0-bin
    pulseaudio pulseaudio-utils pocketsphinx-testdata espeak-ng ffmpeg
    openssl x11-xkb-utils xkb-data dbus-daemon at-spi2-core
"""
BUNDLE_PACKAGES = " binutils "
SMOKE_PACKAGES = " git "
BROWSER_PACKAGES = " firefox-esr webkit2gtk-driver "
BENCH_PACKAGES = " kpat dbus-daemon "


def call(*command: str | Path, **variables: str) -> None:
    """Run a command in the project's folder, and stop with its status if it fails."""
    words = [str(word) for word in command]
    status = subprocess.call(words, cwd=ROOT, env=os.environ | variables)
    if status:
        sys.exit(status)


def missing_packages(wanted: list[str]) -> list[str]:
    listing = subprocess.run(
        ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n"],
        capture_output=True,
        text=True,
        check=False,
    ).stdout
    # Provides counts, because newer releases renamed some libraries (libglib2.0-0t64).
    installed = {
        name.rstrip(",")
        for line in listing.splitlines()
        if line.startswith("installed ")
        for name in line.split()[1:]
    }
    return [name for name in wanted if name not in installed]


def install_system_packages(names: str) -> None:
    if not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return
    missing = missing_packages(names.split())
    if not missing:
        return
    if os.geteuid() != 0:
        print("Cold Open needs some system packages. If what follows fails, install them with:")
        print(f"    sudo apt-get install {' '.join(missing)}", flush=True)
        return
    call("apt-get", "update", "-qq")
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
    call(*install, *missing, DEBIAN_FRONTEND="noninteractive")


def create_environment() -> None:
    try:
        import ensurepip  # noqa: F401
    except ImportError:  # Debian ships it apart from Python
        install_system_packages("python3-venv")
    try:
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        sys.exit(f"Could not make an environment in {ENVIRONMENT}: {error}")


def install_project(*extras: str) -> None:
    """Install the pinned versions, unless the same recipe has been installed already."""
    recipe = (ROOT / "pyproject.toml", CONSTRAINTS, ROOT / "packaging" / "fetch_nacl.py")
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, recipe)) + bytes(ROOT)).hexdigest()
    stamps = [ENVIRONMENT / f"installed-{name}" for name in ("app", *extras)]
    if not PYTHON.exists():
        create_environment()
    elif all(stamp.exists() and stamp.read_text() == digest for stamp in stamps):
        return
    print("Installing Cold Open's libraries. This happens once.", flush=True)
    project = f".[{','.join(extras)}]" if extras else "."
    # pip's cache may hold what it once compiled with other settings.
    fresh = ["--no-cache-dir"] if "compiled-voice" in extras else []
    install = ["install", "--quiet", *fresh, "-c", str(CONSTRAINTS), "-e", project]
    call(PYTHON, "-m", "pip", *install, CMAKE_ARGS=PORTABLE)
    libraries = "Lib" if os.name == "nt" else "lib/*"
    for listing in ENVIRONMENT.glob(f"{libraries}/site-packages/*coldopen*.pth"):
        make_relative(listing)
    for stamp in stamps:
        stamp.write_text(digest)


def make_relative(listing: Path) -> None:
    """Python 3.11 reads a .pth file in the locale's encoding, which garbles C:\\Users\\José."""
    folders = (listing.parent / line for line in listing.read_text("utf-8").splitlines())
    lines = (os.path.relpath(folder.resolve(), listing.parent.resolve()) for folder in folders)
    listing.write_text("\n".join(lines), "utf-8")


def run(arguments: list[str]) -> None:
    """Open the app, or pass arguments to the coldopen command."""
    install_system_packages(DESKTOP_PACKAGES)
    install_project()
    sys.exit(subprocess.call([str(PYTHON), "-m", "coldopen_ui", *arguments]))


def folder_in_memory() -> Path | None:
    """Every move is synced to its drive, and memory answers soonest. A container's is too small."""
    folder = Path("/dev/shm")
    if sys.platform != "linux" or not os.access(folder, os.W_OK):
        return None
    runs_programs = not os.statvfs(folder).f_flag & os.ST_NOEXEC
    return folder if runs_programs and shutil.disk_usage(folder).free > 8e9 else None


def test(arguments: list[str]) -> None:
    """Run the tests. Arguments go to pytest."""
    install_system_packages(DESKTOP_PACKAGES + TEST_PACKAGES)
    install_project("test")
    with TemporaryDirectory(dir=folder_in_memory(), ignore_cleanup_errors=True) as scratch:
        whole = ["-q", "-n", "auto", "--dist", "worksteal", "--basetemp", f"{scratch}/tests"]
        # Many tests start a process, and each would compile the app again if no bytecode were kept.
        call(PYTHON, "-m", "pytest", *(arguments or whole), PYTHONDONTWRITEBYTECODE="")


def lint(arguments: list[str]) -> None:
    """Run ruff on everything, mypy and import-linter on the source, and lint the phone page."""
    install_project("lint")
    call(PYTHON, "-m", "ruff", "check", *arguments)
    call(PYTHON, "-m", "ruff", "format", "--check", *arguments)
    call(PYTHON, "-m", "mypy", "--strict")
    call(PROGRAMS / "lint-imports")
    call(PYTHON, "packaging/lint_page.py")


def prepare_to_bundle(packages: str = "", *extras: str) -> None:
    packages += DESKTOP_PACKAGES + BUNDLE_PACKAGES
    if sys.base_prefix == "/usr":  # Debian's own Python keeps its shared library apart
        packages += "libpython{}.{}".format(*sys.version_info)
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):  # voice has no wheels there
        extras = (*extras, "compiled-voice")
    if not PYTHON.exists():
        create_environment()  # which may need apt to itself
    with ThreadPoolExecutor() as beside:  # each uses one core at most
        system = beside.submit(install_system_packages, packages)
        install_project("bundle", *extras)
        system.result()


def bundle(arguments: list[str]) -> None:
    """Build the program that needs no Python, and an archive of it, in dist/."""
    if arguments:
        sys.exit("bundle takes no arguments.")
    prepare_to_bundle()
    call(PYTHON, "packaging/bundle.py")


def smoke(arguments: list[str]) -> None:
    """Try the Linux bundle, the wheel, and the pins for every system. Arguments go to pytest."""
    prepare_to_bundle(TEST_PACKAGES + SMOKE_PACKAGES, "test")
    files = sorted((ROOT / "tests" / "packaging").glob("smoke_*.py"))
    call(PYTHON, "-m", "pytest", *files, *(arguments or ["-q", "-n", "2", "--dist", "loadfile"]))


def browsers(arguments: list[str]) -> None:
    """Play each game on the phone page in Firefox and WebKit. Arguments go to pytest."""
    install_system_packages(DESKTOP_PACKAGES + TEST_PACKAGES + BROWSER_PACKAGES)
    install_project("test")
    files = sorted((ROOT / "tests" / "browsers").glob("play_*.py"))
    call(PYTHON, "-m", "pytest", *files, *(arguments or ["-v"]))


def prepare(arguments: list[str]) -> None:
    """Install all that test, lint and smoke need, so that they can then run side by side."""
    if arguments:
        sys.exit("prepare takes no arguments.")
    prepare_to_bundle(TEST_PACKAGES + SMOKE_PACKAGES, "test", "lint")


def bench(arguments: list[str]) -> None:
    """Run every benchmark, or those named, beside its baseline. Linux only."""
    speech = not arguments or any(name.startswith("speech") for name in arguments)
    prepare_to_bundle(TEST_PACKAGES + BENCH_PACKAGES, "test", *["peer"] * speech)
    if not arguments or {"launch", "memory"} & set(arguments):
        bundle([])
    call(PYTHON, "-m", "tests.benchmarks", *arguments)


COMMANDS = {job.__name__: job for job in (run, test, lint, bundle, smoke, browsers, prepare, bench)}


def main() -> None:
    if not (3, 11) <= sys.version_info[:2] <= NEWEST_PYTHON:
        sys.exit("Cold Open needs a Python from 3.11 to {}.{}.".format(*NEWEST_PYTHON))
    parser = argparse.ArgumentParser(
        description="\n".join(f"{name:10}{job.__doc__}" for name, job in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS)
    COMMANDS[parser.parse_args(sys.argv[1:2]).command](sys.argv[2:])


if __name__ == "__main__":
    main()
