"""The check that the bundle's build ends with."""

import runpy
from importlib import metadata

import pytest

from tests.packaging.trial import ROOT

faults = runpy.run_path(ROOT / "packaging" / "gpl.py")["faults"]
OSI = "Classifier: License :: OSI Approved :: "


@pytest.mark.parametrize(
    ("says", "refused"),
    [
        ("License-Expression: GPL-3.0-or-later", True),
        ("License-Expression: AGPL-3.0-only", True),
        ("License-Expression: (MIT OR BSD-3-Clause) AND GPL-2.0-only", True),
        ("License-Expression: LGPL-3.0-only OR GPL-2.0-only OR GPL-3.0-only", False),
        ("License: GPLv2+", True),
        ("License: MIT", False),
        (f"{OSI}GNU General Public License v2 (GPLv2)", True),
        (f"{OSI}GNU Lesser General Public License v3 (LGPLv3)", False),
        (f"{OSI}GNU Library or Lesser General Public License (LGPL)", False),
    ],
)
def test_a_package_is_judged_by_its_licence(tmp_path, says, refused):
    (tmp_path / "METADATA").write_text(f"Name: new\n{says}\n")
    found = faults([], [metadata.PathDistribution(tmp_path)])
    assert found == ["new is under the GPL."] * refused


@pytest.mark.parametrize(
    ("name", "contents", "says"),
    [
        ("libx264-d6533a8d.so.165", b"", "is new"),
        ("libreadline.so.8", b"", "is new"),
        ("avcodec-61.dll", b"\0--enable-shared --enable-gpl\0", "FFmpeg"),
        ("_speech.cpython-311-darwin.so", b"\0ESPEAK_DATA_PATH\0", "eSpeak"),
        ("_imaging.cp311-win_amd64.pyd", b"\0liq_attr\0", "libimagequant"),
        ("Qt6VirtualKeyboard.dll", b"", "a part of Qt"),
        ("libQt6Charts.so.6", b"", "a part of Qt"),
        ("QtGraphs", b"", "a part of Qt"),
        ("avcodec-62.dll", b"x264 - core %d%s - http://www.videolan.org/x264.html", "x264"),
        ("avcodec-63.dll", b"\0x264 - core %d\0", ""),
        ("libQt6Core.so.6", b"", ""),
        ("libgomp-870cb1d0.so.1.0.0", b"", ""),
        ("libpython3.14.so.1.0", b"", ""),
        ("COPYING", b"GNU General Public License", ""),
    ],
)
def test_a_file_is_judged_by_its_name_and_contents(tmp_path, name, contents, says):
    (tmp_path / name).write_bytes(contents)
    found = faults([tmp_path / name], [])
    assert [says in fault for fault in found] == [True] * bool(says)
