"""Typed text on its way in."""

import pytest

from coldopen.journal.scenes import passages
from tests.service.hands import draft_in, type_in

BREAKS = ["\r\n", *(c for c in map(chr, range(0x3000)) if len(f"a{c}b".splitlines()) == 2)]


@pytest.mark.parametrize("line_break", BREAKS, ids=ascii)
def test_any_kind_of_line_break_stays_a_break(new_story, tmp_path, line_break):
    escaped = "".join(f"\\u{ord(c):04x}" for c in line_break)
    pack = tmp_path / "pack.toml"
    pack.write_text(f'game = "dtyb"\ntitle = "T"\nthreat = "safe{escaped}is"\n')
    story = new_story("dtyb", [f"Ann{line_break}Lee", "Bo"], pack=pack)
    story.narrate(0, f"safe{line_break}is")
    type_in(story, "box", f"safe{line_break}is")
    story.entries.name_scene(story.entries.open_scene(), f"safe{line_break}is")
    (scene,) = story.journal(None).scenes()
    assert passages([scene])[0].text == draft_in(story, "box") == "safe\nis"
    assert story.view(None).threat == "safe\nis"
    assert (story.players[0], scene.name) == ("Ann Lee", "safe is"), "a name is one line"
