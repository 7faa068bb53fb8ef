"""The invitation's QR code, read from screenshots by ZXing, which shares no code with segno."""

import pytest
import zxingcpp
from PySide6.QtGui import QImage

from tests.ui.driver import Key


def scanned(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    size = (image.width(), image.height(), zxingcpp.ImageFormat.Lum, image.bytesPerLine())
    return [found.text for found in zxingcpp.read_barcodes(zxingcpp.ImageView(image.bits(), *size))]


@pytest.mark.parametrize(
    ("size", "settings"),
    [((1920, 1080), {}), ((800, 600), {"high_contrast": True, "margin": 10, "text_size": 150})],
)
def test_the_display_and_the_dialog_show_the_address_with_its_code(app, new_story, size, settings):
    app.settings.set(titles=False, **settings)
    app.open(new_story("agent-down", 3))
    app.key(Key.Key_F5)
    display, phones = app.window.display.window, app.window.phones()
    display.resize(*size)
    app.idle()
    assert scanned(display) == []
    phones.start("127.0.0.1:0")
    phones.show_dialog()
    app.idle()
    url = f"http://127.0.0.1:{phones.address.port}/#{phones.room.code.text}"
    assert (scanned(display), scanned(app.dialog())) == ([url], [url])
