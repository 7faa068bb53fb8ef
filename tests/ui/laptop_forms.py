"""The laptop's hands for test_form_scenarios.py, which says what each method is for."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel

from coldopen_ui.moves import fields
from tests.ui.driver import Key


class LaptopForms:
    def __init__(self, app):
        self._app = app

    @property
    def service(self):
        return self._app.window.controller.service

    @property
    def _form(self):
        dispatcher = self._app.screen.dispatcher
        return dispatcher.curtain.form or dispatcher.form

    def sit(self, story, seat):
        self._seat = seat
        self._app.open(story)

    def open(self, offer_id):
        app, (who, offer) = self._app, self._offered(offer_id)
        if app.screen.dispatcher.curtain.seat is not None:
            app.screen.dispatcher.curtain.lift()
        if offer.secret:
            app._behind_the_curtain(who, offer)
        else:
            app._choose(lambda w, o: (w, o.id) == (who, offer_id), with_form=True)
        assert self._form.offer.id == offer_id

    def double_tap_offer(self, offer_id):
        ids = self._offered(offer_id)[0], offer_id
        self._app.window.resize(2400, 900)  # so that it is not under More
        self._app.lay_out()
        self._double_click(next(b for b in self._app.screen.bar.buttons if b.entry.ids == ids))

    def is_open(self):
        return self._form is not None

    def value(self, name):
        return self._form.fields[name].value()

    def says(self):
        return " ".join(w.text() for w in self._form.findChildren(QLabel) if w.isVisible())

    def complaint(self):
        return self._form.refusal.text()

    def choose(self, name, value):
        self._app._set(self._form.fields[name], value)

    def type(self, name, text):
        field = self._form.fields[name]
        assert isinstance(field, fields.Typed)
        assert field.isVisible()
        self._app.fill_in(field.box, text)

    def type_on(self, text):
        self._app.type(text)

    def send(self):
        if self._form.confirm.isVisible():
            self._app.press(self._form.confirm)
        else:
            self._form.setFocus()
            self._app.key(Key.Key_Return, Qt.KeyboardModifier.ControlModifier)

    def double_tap_send(self):
        self._double_click(self._form.confirm)

    def cancel(self):
        cancel = self._form.cancel
        self._app.press(cancel if cancel.isVisible() else self._app.button("Back to the table"))

    def discard(self):
        self._app.press(self._form.discard)

    def undo(self):
        self._app.window.commands.undo.trigger()
        self._app.idle()

    def catch_up(self):
        self._app.idle()

    @contextmanager
    def slow_link(self):
        """The laptop's screens lag behind the story while the table's pieces move."""
        controller = self._app.window.controller
        hold = controller.changed.connect(lambda: controller.hold())
        yield
        controller.disconnect(hold)
        controller.release()
        self._app.idle()

    def send_and_lose_the_reply(self):
        """The app stops between the write and the screen's hearing of it."""
        app, form = self._app, self._form
        app.window.controller.blockSignals(True)
        form.blockSignals(True)
        self.service.flush()
        app.press(form.confirm)
        path = app.story.path
        app.window.go_home()
        app.window.open_story(path)
        app.idle()

    def _offered(self, offer_id):
        story = self.service.story
        offers = ((who, o) for who in (self._seat, None) for o in story.offers(who))
        return next((who, offer) for who, offer in offers if offer.id == offer_id)

    def _double_click(self, button):
        """Both clicks land on one spot of the window, whatever is there for the second."""
        window = self._app.window
        spot = button.mapTo(window, QPoint(12, 12))
        self._app.qtbot.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
        self._app.idle()
