"""The parts of the bundle's recipe that only Windows and macOS use."""

import runpy
import subprocess
import sys
import tomllib
from importlib import metadata

import pytest
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader

from coldopen_ui.widgets.theme import GOLD
from tests.packaging.trial import ROOT


@pytest.mark.parametrize(("kind", "sizes"), [("ico", {16, 32, 256}), ("icns", {32, 128, 1024})])
def test_qt_reads_our_icon_from_the_container(kind, sizes):
    data = QByteArray(runpy.run_path(ROOT / "packaging" / "icons.py")[kind]())
    buffer = QBuffer(data)
    reader, images = QImageReader(buffer, kind.encode()), []
    for index in range(reader.imageCount()):
        assert reader.jumpToImage(index)
        images.append(reader.read())
    assert sizes <= {image.width() for image in images}
    for image in images:
        assert image.pixelColor(image.width() // 5, image.height() // 2).name() == GOLD.lower()


def test_an_editable_install_works_under_an_accented_home_whatever_the_locale(tmp_path):
    site, source = tmp_path / "José" / ".venv" / "site-packages", tmp_path / "José" / "app"
    for folder in (site, source):
        folder.mkdir(parents=True)
    (source / "ours.py").touch()
    (listing := site / "coldopen.pth").write_text(str(source), "utf-8")
    for _ in range(2):
        runpy.run_path(ROOT / "packaging" / "bootstrap.py")["make_relative"](listing)
    assert listing.read_bytes().isascii()
    script = "import site, sys; site.addsitedir(sys.argv[1]); import ours"
    subprocess.run([sys.executable, "-S", "-c", script, site], check=True)


def test_qts_notice_is_the_lgpl_and_not_the_commercial_one_in_its_windows_wheel(tmp_path):
    about = tmp_path / "pyside6_essentials-6.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Name: PySide6_Essentials\nVersion: 6\n")
    (about / "LicenseRef-Qt-Commercial.txt").touch()
    (about / "RECORD").write_text(f"{about.name}/LicenseRef-Qt-Commercial.txt,,\n")
    notices = runpy.run_path(ROOT / "packaging" / "notices.py")
    assert notices["_of_package"](metadata.PathDistribution(about)) == []


def test_the_build_pins_its_own_tools_since_pip_gives_it_no_constraints():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]
    pins = (ROOT / "packaging" / "constraints.txt").read_text("utf-8").splitlines()
    assert {line.partition(";")[0] for line in build["requires"]} - {*pins} == set()
