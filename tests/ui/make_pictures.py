"""Takes the manual's pictures from the running app: `pytest tests/ui/make_pictures.py`.

It borrows the tests' fixtures, and its name keeps it out of an ordinary run. Bots make the moves.
"""

import re
import subprocess
from pathlib import Path
from random import Random

import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from coldopen.bots import sensible_move
from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.service.recap import Recaps
from coldopen.service.service import StoryService
from coldopen_ui.cli import main
from coldopen_ui.display.picture import picture

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
NAMES = ["Mara", "Tom", "Yusuf", "Ines", "Priya"]
LAPTOP, GAP = (1366, 768), 28
DEATH = (
    "I am lying on the car deck of the night ferry to Tallinn, with a bullet under my ribs. The "
    "list of our people is in my glove. The woman who shot me is Astrid, and she is walking over."
)
MEMORIES = [  # each witness's image, and what the Agent makes of one, to suit the cards of seed 1
    (
        "A stairwell in Riga, and a shoe on every landing.",
        "A roulette table, and a winning streak that is not luck.",
        "Monte Carlo. Astrid wins all night on numbers that only Moscow could have given her. I am "
        "there to report it. I carry her chips to the cashier instead.",
    ),
    (
        "A boy with a stone in a snowball.",
        "A boathouse, and a courier face down in it.",
        "Last Tuesday. He is the third this year, and only Astrid and I knew his route. I go to "
        "her flat with a gun in my coat, and find her packing a child’s suitcase.",
    ),
    (
        "A mat, a stopwatch and a broken wrist.",
        "Two recruits on a roof, sharing one coat.",
        "Our first winter. We are meant to be watching an embassy. Astrid says that everyone has a "
        "price, and that she hopes never to find out hers.",
    ),
    (
        "A suite in Geneva, with a cot in it.",
        "A ledger with one page cut out.",
        "She names the baby Liv. The flowers are from a man whom neither of us has met, and the "
        "card has the address of a very good school. So now she knows her price.",
    ),
    (
        "A goodbye on a platform, in the wrong language.",
        "A first-class sleeper, and one red mitten.",
        "I put Liv on the train to Scotland myself, and let Moscow hear that I carry the list. It "
        "is false. I have not had the chance to tell Astrid that her daughter is safe.",
    ),
]
OUTCOME = "You see the suitcase, and leave without a word. She sees the weight in your coat."
ENDING = (
    "Astrid kneels and takes my glove. I have breath for three words: Liv is safe. She hands the "
    "list to the man by the lifeboats, waits until he has gone, and runs for the ship’s doctor."
)


def save(image, name):
    assert image.save(str(FOLDER / f"{name}.png"), quality=0)  # for a PNG, 0 packs it tightest


def photograph(app, name):
    app.window.resize(*LAPTOP)
    app.qtbot.wait(400)
    save(app.window.grab().toImage(), name)


def side_by_side(screenshots, ground=0):
    images = [QImage.fromData(data) for data in screenshots]
    width, height = images[0].width() + GAP, images[0].height()
    whole = QImage(width * len(images) - GAP, height, QImage.Format.Format_ARGB32)
    whole.fill(ground)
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


@pytest.fixture
def ferry(new_story, monkeypatch):
    """An Agent Down with words worth reading."""
    monkeypatch.setattr(Recaps, "offer", lambda *_: None)

    def until(memory=None):
        story = new_story("agent-down", NAMES[:3], title="The Last Ferry", hero="Ilse Brandvold")
        service, rng, dealt = StoryService(story), Random(1), 0
        service.narrate(0, DEATH)
        service.figures.add("person", "Astrid")
        while move := sensible_move(story, [0, 1, 2, None], rng):
            service.play(move.seat, move.offer_id, move.values)
            if move.offer_id == "deal":
                *images, told = MEMORIES[dealt]
                for seat, image in enumerate(images, 1):
                    service.narrate(seat, image)
                if (dealt := dealt + 1) == memory:
                    break
            elif move.offer_id.startswith("follow"):
                service.narrate(0, told)
            elif move.offer_id == "keep":
                service.narrate(2, OUTCOME)
            if any(offer.id == "close" for seat in range(3) for offer in story.offers(seat)):
                service.narrate(0, ENDING)
        return story

    return until


def photograph_the_dialog(app, name):
    app.qtbot.wait(400)
    save(QApplication.activeModalWidget().grab().toImage(), name)


def sit_at(app, story):
    app.window.resize(*LAPTOP)
    app.open(story)


def test_the_start_screen(app):
    photograph(app, "start")


def test_the_laptop(app, ferry):
    sit_at(app, ferry(3))
    photograph(app, "agent-down")


def test_whos_who(app, ferry):
    sit_at(app, ferry(3))
    app.screen.show_whos_who()
    photograph_the_dialog(app, "whos-who")


def test_the_manuscript(app, ferry):
    sit_at(app, ferry())
    app.screen.edit_journal().resize(1200, 680)
    photograph_the_dialog(app, "manuscript")


@pytest.mark.usefixtures("themed")
@pytest.mark.parametrize(
    ("game", "step", "nth", "players"), [("hangover", "betting", 3, 5), ("dtyb", "effect", 1, 4)]
)
def test_the_projector(played, game, step, nth, players):
    save(picture(played(game, step, nth, players), None, (1280, 720)), game)


def test_a_scene(app, new_story):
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
    page = (FOLDER.parent / "packs.md").read_text("utf-8")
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


def test_the_book(ferry, tmp_path):
    with ferry() as story:
        export = ["export", str(story.path), "-o"]
    assert main([*export, str(FOLDER.parent / "sample-case-file.html")]) == 0
    assert main([*export, str(tmp_path / "book.pdf"), "--paper", "a5"]) == 0
    subprocess.run(["pdftoppm", "-png", "-r", "80", "book.pdf", "page"], cwd=tmp_path, check=True)
    pages = sorted(tmp_path.glob("page-*.png"))
    chosen = [pages[at].read_bytes() for at in (0, 3, 4)]
    save(side_by_side(chosen, ground=0xFF808890), "book")  # grey, or white pages have no edges
