"""The phone page draws its suits and court figures from the sheets that the server puts in it."""

WIDTHS = """async () => {
    const { card } = await import("/pieces.js");
    return ["2c", "2d", "2h", "2s", "Jc", "Qd", "Kh"].map((code) =>
        document.body.appendChild(card(code)).querySelector("use").getBBox().width);
}"""


def test_each_suit_and_figure_has_its_shape(evening):
    def script():
        phone = evening.phone()
        phone.open(evening.port, evening.code)
        widths = [round(width) for width in phone.page.evaluate(WIDTHS)]
        assert widths[:4] == [98, 80, 94, 92]
        assert min(widths[4:]) > 60

    evening.open("agent-down", 3)
    evening.run(script)
