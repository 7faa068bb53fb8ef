"""The phone page draws its suits from the sheet that the server puts in it."""

WIDTHS = """async () => {
    const { card } = await import("/pieces.js");
    return ["2c", "2d", "2h", "2s"].map((code) =>
        document.body.appendChild(card(code)).querySelector("use").getBBox().width);
}"""


def test_each_suit_has_its_shape(evening):
    def script():
        phone = evening.phone()
        phone.open(evening.port, evening.code)
        assert [round(width) for width in phone.page.evaluate(WIDTHS)] == [98, 80, 94, 92]

    evening.open("agent-down", 3)
    evening.run(script)
