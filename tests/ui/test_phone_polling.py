"""The page in Chromium, when its WebSocket hangs or is refused."""

import pytest
from playwright.sync_api import expect

SOCKETS = {
    "hangs": "class { constructor() { tries.push('socket') } close() {} }",
    "fails": "class { constructor() { setTimeout(() => this.onclose?.()) } close() {} }",
    "throws": "class { constructor() { throw new DOMException('No', 'SecurityError') } }",
    "opens": "class extends WebSocket { constructor(url) { super(url); tries.push('socket') } }",
}
# With `deaf`, the laptop gets what is sent and the page hears nothing back.
NETWORK = """{
    Object.assign(window, { tries: [], deaf: false, WebSocket: SOCKET });
    const [ask, later] = [fetch, setTimeout];
    window.fetch = async (url, ...more) => {
        if (/icon|open/.test(url)) tries.push(url);
        const response = await ask(url, ...more);
        if (deaf && url === "/link/wait") throw new TypeError("Lost");
        return response;
    };
    window.setTimeout = (job, wait) => later(job, wait === 1000 ? 50 : wait === 1500 ? HEAD : wait);
}"""


def phone_whose_socket(evening, does):
    head_start = "50" if does == "hangs" else "60000"
    return evening.phone(
        network=NETWORK.replace("SOCKET", SOCKETS[does]).replace("HEAD", head_start)
    )


def test_a_phone_whose_socket_hangs_joins_and_plays_and_a_resent_move_counts_once(evening):
    evening.open("agent-down", 3)
    story, words = evening.app.story, "Once only.\nIn two lines, 🕵."

    def script():
        phone = evening.join(0, phone_whose_socket(evening, "hangs"))
        phone.page.evaluate("""() => {
            document.addEventListener("click", () => (deaf = true), { once: true });
        }""")
        phone.reach(evening.offer(0, "fall"))
        evening.wait_for(lambda: story.step == 1)
        expect(phone["#lost"]).to_be_visible()
        assert '"play' in phone.stored().replace("\\", "")
        phone.page.evaluate("deaf = false")
        phone.settle()
        phone.tap("Journal")
        phone["#passage"].fill(words)
        phone.tap("Add to the journal")
        expect(phone[".passage"]).to_have_count(1)
        assert (evening.laptop(lambda: story.step), evening.told()) == (1, [words])
        assert phone.page.evaluate("tries").count("socket") == 1

    evening.run(script)


@pytest.mark.thorough
@pytest.mark.parametrize("does", ["fails", "throws"])
def test_a_socket_that_is_refused_is_not_waited_for(evening, does):
    evening.open("agent-down", 3)

    def script():
        phone = phone_whose_socket(evening, does)
        phone.open(evening.port, evening.code)
        expect(phone["#join h1"]).to_have_text("Who are you?")

    evening.run(script)


@pytest.mark.thorough
def test_while_the_laptop_is_gone_the_page_asks_for_a_file_and_opens_no_socket(evening):
    """Firefox would make it wait for each socket that had failed."""
    evening.open("agent-down", 3)

    def script():
        phone = phone_whose_socket(evening, "opens")
        phone.open(evening.port)
        expect(phone[".code"]).to_be_visible()
        evening.laptop(evening.host.stop)
        phone.page.evaluate("""async () => {
            while (tries.length < 5) await new Promise((resolve) => setTimeout(resolve, 20));
        }""")
        evening.laptop(lambda: evening.host.start(f"127.0.0.1:{evening.port}"))
        expect(phone["#lost"]).to_be_hidden()
        first, *between, last = phone.page.evaluate("tries")
        assert (first, set(between), last) == ("socket", {"/icon.svg"}, "socket")

    evening.run(script)
