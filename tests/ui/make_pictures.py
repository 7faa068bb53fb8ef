"""Takes the manual's pictures from the running app: `pytest tests/ui/make_pictures.py`.

It borrows the tests' fixtures, and its name keeps it out of an ordinary run. Bots play.
"""

import re
from pathlib import Path
from random import Random

import pytest
from PySide6.QtGui import QImage, QPainter

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.service.recap import Recaps
from coldopen_ui.cli import main
from coldopen_ui.display.picture import picture

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
NAMES = ["Mara", "Tom", "Yusuf", "Ines", "Priya"]
LAPTOP, GAP = (1366, 768), 28


def save(image, name):
    assert image.save(str(FOLDER / f"{name}.png"), quality=0)  # for a PNG, 0 packs it tightest


def photograph(app, name):
    app.window.resize(*LAPTOP)
    app.qtbot.wait(400)
    save(app.window.grab().toImage(), name)


def side_by_side(screenshots):
    images = [QImage.fromData(data) for data in screenshots]
    width, height = images[0].width() + GAP, images[0].height()
    whole = QImage(width * len(images) - GAP, height, QImage.Format.Format_ARGB32)
    whole.fill(0)
    with QPainter(whole) as painter:
        for place, image in enumerate(images):
            painter.drawImage(place * width, 0, image)
    return whole


@pytest.fixture
def played(new_story, monkeypatch):
    monkeypatch.setattr(Recaps, "offer", lambda *_: None)  # as if the story had never been closed

    def until(game, step, nth=1, players=4, **more):
        """A story at the nth time that it comes to this kind of step."""
        with new_story(game, NAMES[:players], **more) as whole:
            play_out(whole, Random(1))
            kinds = [whole.view(None, at).step for at in range(whole.step + 1)]
        arrivals = [at for at, kind in enumerate(kinds) if kind == step != kinds[at - 1]]
        assert len(arrivals) >= nth, kinds
        story = new_story(game, NAMES[:players], title=GAMES[game].title, **more)
        play_out(story, Random(1), arrivals[nth - 1])
        return story

    return until


def sit_at(app, story):
    app.window.resize(*LAPTOP)
    app.open(story)


def test_the_start_screen(app):
    photograph(app, "start")


def test_the_laptop(app, played):
    sit_at(app, played("agent-down", "images", 3))
    photograph(app, "agent-down")


@pytest.mark.usefixtures("themed")
@pytest.mark.parametrize(
    ("game", "step", "nth", "players"), [("hangover", "betting", 3, 5), ("dtyb", "effect", 1, 4)]
)
def test_the_projector(played, game, step, nth, players):
    save(picture(played(game, step, nth, players), None, (1280, 720)), game)


def test_a_scene_and_a_moment(app, new_story):
    sit_at(app, new_story("dtyb", NAMES[:3]))
    app.window.projector().switch(True)
    display, service = app.window.display.window, app.window.controller.service
    display.resize(960, 540)
    for seat, name in ((1, "Edith Vane"), (2, "Kit Okafor")):
        service.play(seat, "enlist", {"name": name})
    service.play(0, "orders")
    service.narrate(1, "I ask her to hold still for one more photograph.")
    display.skip()
    save(display.grab().toImage(), "scene")
    service.figures.add("person", "The Gondolier")
    save(display.grab().toImage(), "moment")


def test_a_real_deck(app, played):
    sit_at(app, played("agent-down", "between", 2, options={"real_cards": True}))
    app.press(app.screen.bar.buttons[0])
    app.type("qh")
    photograph(app, "real-deck")


def test_voice(app, played, mouth):
    sit_at(app, played("hangover", "telling", 2))
    mouth.switch_on()
    assert mouth.speak()
    mouth.transcribe("He bets a yacht on a single card, and it is not his yacht.")
    photograph(app, "voice")


def test_controls_desk(app, played, tmp_path):
    """With the manual's own mission, so that the picture spoils none of ours."""
    page = (FOLDER.parent / "missions.md").read_text("utf-8")
    (pack := tmp_path / "mission.toml").write_text(
        re.search("(?s)```toml(.*?)```", page)[1], "utf-8"
    )
    sit_at(app, played("dtyb", "scene", pack=pack))
    app.screen.dispatcher.open_board(0)
    app.idle()
    app.press(app.button("I am Mara: show me"))
    photograph(app, "case-board")


def test_phones(evening, played):
    story = played("hangover", "betting", 2)
    (seat,) = story.view(None).acting
    evening.carry_on(story)

    def script():
        phone = evening.phone()
        phone.open(evening.port, evening.code)
        phone["#join .stack button"].first.wait_for()
        shots = [phone.page.screenshot()]
        evening.choose(phone, seat)
        phone.settle()
        shots.append(phone.page.screenshot())
        phone["#peek"].press("Enter")
        return [*shots, phone.page.screenshot()]

    save(side_by_side(evening.run(script)), "phones")


def test_the_case_file(chromium, tmp_path):
    story, sample = tmp_path / "Best in Show.coldopen", FOLDER.parent / "sample-case-file.html"
    assert main(["demo", "hangover", "--seed", "3", "-o", str(story)]) == 0
    assert main(["export", str(story), "-o", str(sample)]) == 0

    def script():
        page = chromium.browser.new_page(viewport={"width": 660, "height": 768})
        page.goto(sample.as_uri())
        cover = page.screenshot()
        page.locator(".chapter").nth(2).evaluate("scene => scene.scrollIntoView()")
        return cover, page.screenshot()

    save(side_by_side(chromium.run(script)), "case-file")
