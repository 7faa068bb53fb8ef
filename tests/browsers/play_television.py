"""The television's page in Firefox and WebKit. Run by `python3 packaging/bootstrap.py browsers`."""

from tests.browsers.play_phones import browser, evening, player  # noqa: F401
from tests.packaging.xserver import until
from tests.ui.conftest import app, themed  # noqa: F401

# The sum of a few of the picture's colours, or nothing while words are in its place.
SHOWN = """() => {
    const picture = document.querySelector("canvas");
    if (!picture?.clientWidth) return null;
    const pen = document.createElement("canvas").getContext("2d");
    pen.drawImage(picture, 0, 0, 64, 36);
    return pen.getImageData(0, 0, 64, 36).data.reduce((sum, v, at) => at % 4 < 3 ? sum + v : sum);
}"""


def test_it_joins_from_the_phone_page_follows_and_comes_back(evening, player):  # noqa: F811
    laptop = evening.laptop
    evening.app.settings.set(titles=False)
    evening.open("agent-down")
    evening.host.invite(False)

    def script():
        player.open(evening.port)
        player.click("a[href='/tv']")
        player.sees("#heading", "code")
        player.type("#code", evening.code)
        player.click("button", "Join")
        player.sees("#heading", "Television ")
        laptop(lambda: evening.app.press(evening.app.button("Approve")))
        first = until(lambda: player.ask(SHOWN), "the table")
        laptop(lambda: evening.service.play(0, "fall"))
        until(lambda: player.ask(SHOWN) not in (None, 0, first), "the move")
        player.browser.open(f"http://{player.browser.host}:{evening.port}/tv")
        until(lambda: player.ask(SHOWN), "the table after a reload")
        laptop(evening.host.stop)
        player.sees("#heading", "No link")
        laptop(evening.restart)
        until(lambda: player.ask(SHOWN), "the table after a restart")
        laptop(evening.service.pause)
        until(lambda: player.ask(SHOWN) == 0, "the pause")

    evening.run(script)
