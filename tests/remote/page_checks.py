"""Questions to put to the phone page, in any browser."""

# The words on show whose contrast is under the given ratio, as WCAG 2 works it out.
FAINT_WORDS = """(least) => {
    const channels = (colour) => [...colour.match(/[\\d.]+/g).map(Number), 1].slice(0, 4);
    const over = (top, under) => under.map((c, n) => top[n] * top[3] + c * (1 - top[3]));
    const ground = (part) => part
        ? over(channels(getComputedStyle(part).backgroundColor), ground(part.parentElement))
        : [255, 255, 255];
    const light = (colour) => colour.map((c) => c / 255)
        .map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, n) => sum + c * [0.2126, 0.7152, 0.0722][n], 0.05);
    const worded = (part) => [...part.childNodes].some((node) => node.data?.trim());
    return [...document.querySelectorAll("body :not(svg *)")].filter((part) => {
        if (!worded(part) || !part.offsetParent || part.closest("[aria-disabled=true]")) return;
        const under = ground(part);
        const ratio = light(over(channels(getComputedStyle(part).color), under)) / light(under);
        return Math.max(ratio, 1 / ratio) < least;
    }).map((part) => part.textContent);
}"""
# Those of these words that are in the element, as they stand from left to right on one line.
LEFT_TO_RIGHT = """([selector, words]) => {
    const walker = document.createTreeWalker(document.querySelector(selector), 4);
    const found = [];
    for (let node; node = walker.nextNode();) {
        for (const word of words.filter((word) => node.data.includes(word))) {
            const range = document.createRange();
            range.setStart(node, node.data.indexOf(word));
            range.setEnd(node, node.data.indexOf(word) + word.length);
            const { left, right } = [...range.getClientRects()].find(({ width }) => width > 0);
            found.push([left + right, word]);
        }
    }
    return found.sort(([a], [b]) => a - b).map(([, word]) => word);
}"""
