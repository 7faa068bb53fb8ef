"""A mission is written and played, a second follows it, and both are exported as one book."""

import json

from coldopen_ui.exporting.dialog import ExportDialog
from tests.export.campaign import campaign
from tests.export.readers import pdf_text, squeezed
from tests.ui.test_campaign import agents, read
from tests.ui.test_workshop import begin, first_card

SLOW = 30_000


def play_to_the_end(app, told):
    app.make(0, "orders")
    app.tell(told)
    app.make(0, "close", {"outcome": "averted"})
    app.make(0, "file")


def as_a_book(app):
    app.window.export()
    dialog = app.dialog()
    assert isinstance(dialog, ExportDialog)
    app.qtbot.waitUntil(dialog.book.isVisible, timeout=SLOW)
    dialog.book.whole.click()
    return dialog


def exported(app, dialog, path):
    dialog.form.choose(path.suffix)
    with app.qtbot.waitSignal(dialog.exported, timeout=SLOW):
        dialog.export_to(path)
    return path.read_bytes()


def test_a_written_mission_and_the_next_become_one_book(app, tmp_path):
    editor = begin(app, "Write a mission")
    app.type("Take the key\n")
    top = first_card(editor, "top")
    app.fill_in(top["threat"], "A key is for sale.")
    app.fill_in(top["notes"], "HUSH")
    app.press(top["title"].viewport())
    app.type("Deep Water")
    app.press(app.button("Play it"))
    for box, name in zip(app.window.setup.names, ("Tom", "Mara"), strict=False):
        app.fill_in(box, name)
    app.press(app.window.setup.start)
    app.window.projector().switch(True)
    app.activate()
    app.make(1, "enlist", {"name": "Vesna"})
    assert app.story.title == "Deep Water"
    play_to_the_end(app, "The yacht is dark.")

    app.window.play_again("dtyb")
    app.press(read(app).start)
    assert (app.story.title, agents(app)) == ("Dead Air", {"Mara": "Vesna"})
    play_to_the_end(app, "Lisbon is wet.")

    text = squeezed(pdf_text(exported(app, as_a_book(app), tmp_path / "book.pdf")))
    parts = ("The missions of Vesna", "Mission one Deep Water", "The yacht is dark.")
    parts += ("Mission two Dead Air", "Lisbon is wet.", "Vesna Deep Water The Threat was averted.")
    places = [text.index(squeezed(part)) for part in parts]
    assert (places, "HUSH" in text) == (sorted(places), False)


def test_the_book_has_the_missions_that_are_ticked_and_the_title_that_is_typed(app, tmp_path):
    first, second = campaign()
    app.window.open_story(first)
    spots = (button.accessibleName() for button in app.screen.table.spots.buttons)
    assert any("Experience 3, comes home. 1 slip of cover. Jonah, at" in spot for spot in spots)
    dialog, out = as_a_book(app), tmp_path / "book.json"
    app.fill_in(dialog.book.title, "Cold Years")
    book = json.loads(exported(app, dialog, out))
    assert (book["title"], len(book["stories"]), dialog.book.name) == (
        "Cold Years",
        2,
        "Cold Years",
    )
    next(iter(dialog.book.ticks.values())).click()
    assert json.loads(exported(app, dialog, out))["pack"] == "Thin Ice"
    second.unlink()
    dialog.form.story_only.click()
    app.qtbot.waitUntil(lambda: second.name in dialog.pages.words, timeout=SLOW)


def test_each_mission_has_its_own_choice_of_secrets(app, tmp_path):
    app.window.open_story(campaign()[1])
    dialog = as_a_book(app)
    first, second = dialog.book.secrets.values()
    first.kinds["What is really going on"].trigger()
    assert (first.text(), second.text()) == ("Secrets: 1", "Secrets: none")
    stories = json.loads(exported(app, dialog, tmp_path / "book.json"))["stories"]
    assert [json.dumps(story).count("HUSH") for story in stories] == [1, 0]


def test_a_book_is_named_for_its_agents_in_a_text_format_too(app):
    app.window.open_story(campaign()[0])
    app.window.export()
    dialog = app.dialog()
    dialog.form.choose(".md")
    app.qtbot.waitUntil(dialog.book.isVisible, timeout=SLOW)
    with app.qtbot.waitSignal(dialog.previewed, timeout=SLOW):
        dialog.book.whole.click()
    assert dialog.book.name == "The missions of Vesna and Jonah"
