"""What every game's table promises, at each step of a story."""

from itertools import cycle, islice
from random import Random
from unittest.mock import Mock

import pytest
from PySide6.QtTest import QTest

from coldopen.bots import sensible_move
from coldopen.demo import BOT_NAMES
from coldopen.games import GAMES
from coldopen_ui.display.window import DisplayWindow
from coldopen_ui.games.captions import caption_of
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import Settings, SettingValues
from coldopen_ui.table.art.text import Face, TextArt, fit
from coldopen_ui.table.view import TableView
from tests.contract.games import disguised, knowledge
from tests.ui.driver import Key
from tests.ui.layouts import ROOMS, SMALLEST_ROOM, laid_out, problems, texts

LONG_NAMES = [f"{name} Wolfeschlegel-Montmorency {'Wm' * 30}"[:60] for name in BOT_NAMES]


def steps(story, rng, through=None):
    through = through or story
    while True:
        for seat, line in story.rules.stock_lines(story.view(None), rng):
            through.narrate(seat, line)
        yield TableDrawing(story.game, story.view(None), caption=caption_of(story))
        move = sensible_move(story, [*story.state.seats, None], rng)
        if not move:
            return
        through.play(move.seat, move.offer_id, move.values)


@pytest.mark.parametrize("crowded", [False, True], ids=["fewest players", "most, with long names"])
@pytest.mark.parametrize("game", GAMES)
def test_nothing_overlaps_or_is_cut_off(themed, new_story, game, crowded, thorough):
    counts, options = GAMES[game].players, knowledge(game).OPTIONS[-1]
    story = new_story(game, LONG_NAMES[: counts[-1]] if crowded else counts[0], options=options)
    found, met, in_turn = {}, set(), cycle(ROOMS)
    for table in steps(story, Random(1)):
        # A new kind of step is tried in every room, and in one when it comes in another round.
        # One in seven of the other steps is tried too.
        kind, progress = table.view.step, table.view.progress
        due = (kind, progress) not in met or story.step % 7 == 0
        rooms = ROOMS if thorough or kind not in met else [next(in_turn)] if due else []
        met |= {kind, (kind, progress)}
        for room in [*rooms, *[SMALLEST_ROOM] * thorough]:
            for problem in problems(table, room):
                found.setdefault(problem, f"step {story.step} in {room}")
    assert not found, "\n".join(f"{where}: {problem}" for problem, where in found.items())


@pytest.mark.parametrize("game", GAMES)
def test_the_displays_pixels_are_the_same_when_only_secrets_differ(
    qtbot, themed, new_story, game, thorough
):
    """One window follows the story as it is played. The other is opened on its disguise.

    That is done for the first two of each kind of step and film, and at every ninth step.
    """
    story = new_story(game, GAMES[game].usual_players, options=knowledge(game).OPTIONS[-1])
    settings, controller, rng, pictures = Settings(), Controller(story), Random(2), set()
    settings.set(reduced_motion=True)
    real, other = DisplayWindow(settings), DisplayWindow(settings)
    for window in (real, other):
        qtbot.addWidget(window)
        window.resize(640, 360)
        window.show()
    real.attach(controller)
    real.skip()
    controller.changed.connect(changes := Mock())
    kinds, met, before = set(), [], (real._step, real._view, real._met)

    def film(window):
        """Every shot that is waiting, and then the one that stands."""
        seen = []
        while window.shots:
            seen.append((window.shots[0].sound, window.grab().toImage()))
            window._timer.timeout.emit()
        return [*seen, (type(window._standing).__name__, window.grab().toImage())]

    for _ in steps(story, rng, controller.service):
        real.subtitles.follow([])
        real._told()
        shots = film(real)
        met.append((story.view(None).step, [kind for kind, _ in shots]))
        with disguised(story, None, rng):
            if thorough or met.count(met[-1]) <= 2 or story.step % 9 == 0:
                other.attach(Controller(story))
                other.skip()
                if changes.called:  # it is told of the last move, as if it had been watching
                    other._step, other._view, other._met = before
                    other._changed(changes.call_args.args[0])
                assert film(other) == shots, f"step {story.step}"
                assert other.table.canvas.spots == real.table.canvas.spots
        before = real._step, real._view, real._met
        kinds |= {kind for kind, _ in shots}
        pictures.add(hash(bytes(shots[-1][1].constBits())))
    assert len(pictures) > story.step / 2
    assert kinds >= {"TableDrawing", "SceneDrawing", "fate", "theme"}


def smallest_text(table):
    """In pixels."""
    texts = [s.art for s in table.canvas.sprites.values() if isinstance(s.art, TextArt)]
    return min(text.fitted.size for text in texts) * table._transform.scale


@pytest.mark.parametrize(
    "window",
    [
        (1280, 720),
        *(pytest.param(s, marks=pytest.mark.thorough) for s in [(900, 560), (1920, 1080)]),
    ],
)
def test_the_text_size_setting_enlarges_the_tables_text(app, new_story, window):
    app.open(new_story("agent-down"))
    app.window.resize(*window)
    sizes, boxes = [], []
    for percent in (150, 120, 100):
        app.settings.set(text_size=percent)
        app.idle()
        app.idle()
        sizes.append(smallest_text(app.screen.table))
        boxes.append(app.screen.composer.box.height())
    assert boxes[0] > boxes[1] > boxes[2]
    large, middling, usual = sizes
    assert min(large, middling) > usual * 1.05
    assert large >= min(usual * 1.3, 20)
    assert not app.screen.table.verticalScrollBar().isVisible()


@pytest.mark.thorough
def test_a_table_that_overflows_is_reached_by_keys_and_clicked_where_it_is_drawn(app, new_story):
    app.open(new_story("agent-down"))
    app.window.resize(900, 560)
    app.settings.set(text_size=150)
    app.play_out(Random(1), 2)
    table = app.screen.table
    app.reach(table.spots.buttons[0])
    corners = set()
    for button in table.spots.buttons:
        assert button.hasFocus()
        assert table.viewport().rect().contains(button.geometry().center())
        drawn = table.mapFromScene(table._transform.place(button.spot.box).rect.center())
        assert (drawn - button.geometry().center()).manhattanLength() <= 4
        corners.add(table.mapToScene(0, 0).toTuple())
        app.key(Key.Key_Right)
    assert len(corners) > 2
    app.key(Key.Key_End)
    assert table.mapToScene(0, 0).y() > 0
    app.move_key("2")
    assert (app.story.step, table.mapToScene(0, 0).toTuple()) == (3, (0, 0))  # back at the cue
    app.settings.set(text_size=100)


@pytest.mark.parametrize("word", ["ill ", "e" + "\N{COMBINING ACUTE ACCENT}" * 30, "a" + " " * 900])
@pytest.mark.parametrize("times", [3, 400, 1500])
def test_text_is_whole_or_ends_in_an_ellipsis(themed, word, times):
    text = word * times + "end"
    fitted = fit(text, Face.STORY, 36, 23, 760, 600, 0)
    shown = "".join(line for line, _ in fitted.lines).replace("\N{ZERO WIDTH SPACE}", "")
    whole = "".join(shown.split()) == "".join(text.split())
    assert whole != fitted.cut
    assert whole or shown.endswith("…")


def stacked(view):
    """What shows, from the bottom up."""
    items = sorted((i for i in view.pieces.items() if i.opacity()), key=lambda i: i.zValue())
    return [(item.pos(), item.opacity(), item.pixmap().size()) for item in items]


@pytest.mark.parametrize("game", GAMES)
def test_a_table_that_has_moved_lies_as_one_laid_afresh(qtbot, themed, new_story, game):
    moved, fresh = (TableView(SettingValues(), display=True) for _ in range(2))
    for view in (moved, fresh):
        qtbot.addWidget(view)
        view.resize(640, 360)
    moved.show()
    rng = Random(1)
    for table in islice(steps(new_story(game, GAMES[game].usual_players), rng), 45):
        moved.present(table, animate=rng.random() < 0.8)
        moved.pieces.seek(rng.uniform(0, 600))
        moved.pieces.finish()
        fresh.present(lambda _: None)
        fresh.present(table)
        assert stacked(moved) == stacked(fresh)
        heights = [item.zValue() for item in moved.pieces.items()]
        assert len(set(heights)) == len(heights)


def test_a_ring_comes_and_goes_with_the_focus_and_the_pointer(app):
    app.set_up("hangover", 3)
    table = app.screen.table
    deck = next(button for button in table.spots.buttons if button.live)
    plain = table.grab().toImage()
    deck.setFocus()
    assert table.grab().toImage() != plain
    app.screen.setFocus()
    assert table.grab().toImage() == plain
    for over, ringed in ((deck, True), (app.screen.journal, False)):
        QTest.mouseMove(app.window.windowHandle(), over.mapTo(app.window, over.rect().center()))
        assert (table.grab().toImage() != plain) == ringed


@pytest.mark.parametrize("game", GAMES)
def test_the_displays_table_cuts_no_real_name(themed, new_story, game):
    names = [
        "Christopher Lowe",
        "Maximiliana Featherstone",
        "Priya Raghunathan",
        "Jo",
    ]
    story, met = new_story(game, names), set()
    for table in steps(story, Random(1)):
        if table.view.step in met or story.game.director.slate(table.view):
            continue
        met.add(table.view.step)
        for room in ROOMS[:2]:
            drawn = " ".join(texts(laid_out(table, room)[0])).casefold()
            starts = (name[:end].casefold() for name in names for end in range(3, len(name)))
            assert not [start for start in starts if f"{start}…" in drawn], table.view.step
            assert table.view.cue.casefold() in drawn
