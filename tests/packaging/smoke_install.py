"""The last commit, installed by pip into a new environment. `bootstrap.py smoke` runs this."""

import shutil
import sys

import pytest

from coldopen.games import GAMES
from tests.packaging.trial import ODD_NAME, ROOT, Trial, call


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Both ways share it, so that Qt is installed once."""
    folder = tmp_path_factory.mktemp("installed") / ODD_NAME
    call(sys.executable, "-m", "venv", "--without-pip", folder)
    yield folder
    shutil.rmtree(folder)


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_it_works_outside_the_checkout(environment, tmp_path, way):
    def pip(*words):
        python = environment / "bin" / "python"
        call(sys.executable, "-m", "pip", "--python", python, "--quiet", *words, cwd=tmp_path)

    clone = tmp_path / "clone"
    call("git", "clone", "--quiet", ROOT, clone)
    source = f"git+{clone.as_uri()}"
    if way == "wheel":
        pip("wheel", "--no-deps", clone)
        (source,) = tmp_path.glob("coldopen-*.whl")
    pip("uninstall", "--yes", "coldopen")
    pip("install", "--no-compile", "-c", clone / "packaging" / "constraints.txt", source)
    shutil.rmtree(clone)

    coldopen = Trial(environment / "bin" / "coldopen", tmp_path / "home")
    for game in GAMES.values():
        assert game.title in coldopen("check", coldopen.story(game.id))
    for kind in ("html", "pdf", "docx"):
        assert "Bravo" in coldopen.export("agent-down", kind)
    loaded = coldopen.open_at_the_table("dtyb")
    assert [file for file in loaded if file.is_relative_to(environment) and "Qt6" in file.name]
    assert not [file for file in loaded if file.is_relative_to(ROOT)]
