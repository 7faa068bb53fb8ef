// The book's pages. Its blocks are those of coldopen/export/blocks.py. They come as JSON, and a
// string is only ever shown, so nothing that was typed is read as markup.
#let (book, blocks) = json(bytes(sys.inputs.data))
#let (ink, red, gold, cream) = (rgb("0B1118"), rgb("8E1F2A"), rgb("E2B659"), rgb("F4EDDC"))
#let (bronze, grey) = (rgb("7D5A12"), rgb("5F5A4B"))
#let (width, height) = (book.paper.width * 1pt, book.paper.height * 1pt)
#let folded = book.paper.folded
#let small-paper = width < 500pt
#let size = if small-paper { 10.2pt } else { 12pt }
#let side = width * if small-paper { 0.125 } else { 0.175 }
#let (head, foot) = (height * 0.085, height * 0.1)
#let measure-of = width - 2 * side
#let suits = (name: "DejaVu Sans Mono", covers: regex("[♠♥♦♣]"))
// First, or another font would take the ♀ out of a sequence that holds one.
#let emoji = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji").map(name => (
  name: name,
  covers: regex("[\p{Extended_Pictographic}--[©®™♠♥♦♣]]"),
))
#let (serif, sans) = ("Source Serif Pro", "Source Sans Pro").map(ours => (
  ..if book.system_fonts { emoji },
  ours,
  suits,
))

#set document(title: blocks.first().title, author: book.authors, date: none)
#set text(font: serif, size: size, fill: ink, lang: "en")
#set par(leading: 0.62em, spacing: 1.15em)
#set page(width: width, height: height, margin: (x: side, top: head, bottom: foot))
#show heading: set text(hyphenate: false)

// A word wider than its line may break at spaces too thin to see or copy.
// The scripts that have no spaces break themselves.
#let unspaced = "\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
#let run-of(least) = regex("[^ \n" + unspaced + "]{" + str(least) + ",}")
#let (long-in-text, long-in-title) = (run-of(24), run-of(9))
#let spaceless = regex("[^ \n]{80}")
#let fitted(word, room) = context {
  let lines = measure(word).width / room
  if lines <= 1 { return word }
  let letters = word.text.clusters()
  let chunks = letters.chunks(calc.max(1, int(letters.len() / lines / 6)))
  text(hyphenate: false, chunks.map(array.join).join(h(0.001pt)))
}
#let words(typed, long: long-in-text, room: measure-of) = {
  let from = 0
  for word in typed.matches(long) {
    typed.slice(from, word.start)
    fitted([#word.text], room)
    from = word.end
  }
  typed.slice(from)
}
#let title-words = words.with(long: long-in-title)
#show heading: it => block(sticky: true, above: 0pt, below: 0pt, title-words(it.body.text))
#let caps(typed, fill) = text(font: sans, weight: "bold", tracking: 0.07em, fill: fill, hyphenate: false,
  smallcaps(all: true, words(typed, room: measure-of / 2)))
#let muted = text.with(font: sans, size: 0.86em, fill: grey)
#let picture(it, ..size) = image(it.file, alt: it.alt, ..size)

#let cover(it) = {
  let unit = width / 420
  let (ground, type, accent) = if folded { (none, ink, bronze) } else { (ink, cream, gold) }
  let edge = 32 * unit
  let room = width - 2 * edge
  let title(size) = block(width: room, text(size: size, weight: "bold", fill: type, hyphenate: false,
    par(leading: 0.32em, title-words(it.shown, room: room))))
  let faces = it.faces.map(face => picture(face, width: 62 * unit))
  page(margin: 0pt, fill: ground, context {
    set text(size: 12 * unit)
    let fits(size) = (
      measure(title(size)).height < 84 * unit
        and it.shown.split(" ").all(word => measure(text(size: size, weight: "bold", word)).width < room)
    )
    let size = (50, 42, 34, 28).map(n => n * unit).find(fits)
    let titles = block(width: 100%, inset: (x: edge, top: 36 * unit, bottom: 20 * unit), {
      set block(spacing: 0pt)
      set par(spacing: 0pt)
      par(text(size: 13 * unit, caps(it.eyebrow, accent)))
      v(14 * unit)
      show std.title: title(if size == none { 22 * unit } else { size })
      std.title()
      if it.subtitle != "" {
        v(17 * unit)
        par(text(fill: type, style: "italic", words(it.subtitle, room: room)))
      }
    })
    let names = block(width: 100%, inset: (x: edge, top: 16 * unit, bottom: 32 * unit), {
      let lift = if folded or faces == () { 0pt } else { -52 * unit }
      pad(top: lift, stack(dir: ltr, spacing: 7 * unit, ..faces.map(box.with(stroke: 3 * unit + if folded { white } else { ink }))))
      v(14 * unit, weak: true)
      par(text(font: sans, size: 11 * unit, fill: if folded { grey } else { rgb("9FB3B8") }, words(it.byline, room: room)))
    })
    let view = picture(it.picture, width: 100%, height: 100%)
    set block(spacing: 0pt)
    titles
    block(height: 1fr, width: 100%, inset: (x: if folded { edge } else { 0pt }), view)
    names
  })
}

// A strip across the page, which grows up to the paper's edge if it is the first thing there.
#let banner(it) = if folded {
  block(sticky: true, above: 0pt, below: 1.5em, picture(it, width: 100%))
} else {
  let whole = width / it.shape
  block(sticky: true, above: 0pt, below: 2em, width: 100%, height: whole - head, context {
    let above = if here().position().y < head + 1pt { head } else { 0pt }
    place(dx: -side, dy: -above, picture(it, width: width, height: whole - head + above))
  })
}

// What follows goes to the next page, unless this share of the page is left.
#let needs(share) = {
  let room = share * (height - head - foot)
  block(breakable: false, height: room, below: 0pt)
  v(-room)
}

#let title-of(it, turned) = {
  let (scale, above) = (part: (2.7, 2), chapter: (1.75, 3), section: (1.75, 2.8), minor: (1.05, 1.6)).at(it.look)
  if turned { pagebreak(weak: true) } else { v(above * size, weak: true) }
  if it.look == "chapter" and not turned { needs(0.44) }
  if it.picture != none { banner(it.picture) }
  if it.eyebrow != "" { block(sticky: true, above: 0pt, below: 0.9em, par(caps(it.eyebrow, bronze))) }
  show heading: set text(size: scale * size, weight: "bold")
  show heading: set par(leading: 0.45em)
  [#heading(level: it.level, outlined: it.listed, bookmarked: true, it.text)#label(it.anchor)]
  v(size * if it.look == "minor" { 0.8 } else { 1.5 }, weak: true)
}

// The first letter drops two lines, and the rest stays one paragraph.
#let dropped(typed) = context {
  let (initial, ..letters) = typed.clusters()
  let rest = letters.join(default: "")
  let large = text(size: 2.95 * size, fill: red, initial)
  let gap = measure(large).width + 0.25 * size
  let (all, taken) = (rest.split(" "), 1)
  while taken < all.len() and measure(all.slice(0, taken + 1).join(" ")).width < measure-of - gap {
    taken += 1
  }
  let first = all.slice(0, taken).join(" ")
  if taken == all.len() or measure(first).width < 0.84 * (measure-of - gap) { return par(typed) }
  par(box(width: gap, height: 0.67 * size, place(large)) + first + linebreak(justify: true) + h(gap)
    + all.slice(taken).join(" "))
}
#let may-drop = regex("^[A-IK-PR-Z][^\n]*$")

#let running(it, room: measure-of) = {
  let lead = {
    if it.lead != "" { caps(it.lead, if it.style == "entry" { bronze } else { red }) + " " }
    if it.aside != "" { muted(words(it.aside, room: room)) + " " }
    if it.lead + it.aside != "" { h(0.25em) }
  }
  set text(dir: rtl) if it.backwards
  // With no spaces to stretch, the search for the best breaks would try them all.
  set par(justify: false, linebreaks: "simple") if it.text.match(spaceless) != none
  for (n, typed) in it.text.split("\n\n").enumerate() {
    let shown = words(typed, room: room)
    if n == 0 and it.style == "opening" and typed.match(may-drop) != none and typed.match(long-in-text) == none {
      dropped(typed)
    } else {
      par(if n == 0 { lead } else { h(1.3em) } + if it.struck { strike(text(fill: grey, shown)) } else { shown })
    }
  }
}

#let paragraph(it) = if it.style in ("prose", "opening") {
  set par(justify: true)
  running(it)
} else if it.style == "line" {
  set par(justify: true)
  set text(style: "italic")
  running(it)
} else if it.style == "quiet" {
  let icons = it.icons.map(icon => box(picture(icon, height: size * if icon.shape < 1 { 2 } else { 1.35 })))
  block(width: 100%, above: 1.3em, below: 1.3em, breakable: false, align(center, {
    if icons != () { block(below: 0.6em, icons.join(h(0.2em))) }
    muted(running(it))
  }))
} else if it.style == "break" {
  let mark = if it.text == "" { pdf.artifact(line(length: 3em, stroke: 0.7pt + bronze)) } else { par(caps(it.text, bronze)) }
  block(width: 100%, above: 2em, below: 1.7em, sticky: true, align(center, mark))
} else if it.style == "ending" {
  text(size: 1.25em, style: "italic", fill: red, running(it))
} else if it.style == "entry" {
  text(size: 0.95em, running(it))
} else {
  set par(spacing: if it.style == "log" { 0.8em } else { 1.6em }, leading: 0.5em)
  muted(running(it))
}

#let profile(it) = {
  let (face, gap) = (7.2 * size, 1.3 * size)
  let room = measure-of - face - gap
  let length = it.paragraphs.map(each => each.text.len()).sum(default: 0)
  block(below: 1.5em, breakable: length > 700, grid(columns: (face, 1fr), column-gutter: gap,
    picture(it.picture, width: 100%),
    {
      set par(spacing: 0.8em, leading: 0.5em)
      par(text(size: 1.3em, weight: "bold", title-words(it.name, room: room)))
      if it.note != "" { par(muted(words(it.note, room: room))) }
      for each in it.paragraphs { text(size: 0.95em, running(each, room: room)) }
    },
  ))
}

#let plate(it) = {
  let wide = calc.min(measure-of, 0.5 * height * it.picture.shape)
  block(width: 100%, above: 1.5em, below: 1.5em, breakable: it.caption.len() > 500, align(center, {
    block(sticky: it.caption != "", below: 0.8em, picture(it.picture, width: wide))
    if it.caption != "" { par(muted(style: "italic", words(it.caption))) }
  }))
}

#let contents(it) = {
  show heading: set text(size: 1.75 * size, weight: "bold")
  heading(outlined: false, bookmarked: true, it.text)
  v(1.5em, weak: true)
  set outline.entry(fill: none)
  show outline.entry: set block(above: 0.8em)
  show run-of(24): word => fitted(word, 0.8 * measure-of)
  outline(title: none, indent: 1.2em)
}

#cover(blocks.first())
#if blocks.len() > 1 {
  set page(numbering: "1", footer: context align(center, muted(counter(page).display())))
  let before = none
  for (n, it) in blocks.enumerate().slice(1) {
    let shown = if it.kind == "Paragraph" { paragraph(it) } else if it.kind == "Heading" {
      // A chapter shares a page that the one before has left half empty.
      let shares = it.look == "chapter" and before in ("chapter", "part")
      title-of(it, it.new_page and not shares)
      before = it.look
    } else if it.kind == "Profile" { profile(it) } else if it.kind == "Plate" { plate(it) } else { contents(it) }
    // Neither small print nor the verdict under its heading is ever alone on a page.
    // No closure may hold `blocks`: Typst would hash them all at each call.
    let (next, then) = (blocks.at(n + 1, default: (:)), blocks.at(n + 2, default: (:)))
    let verdict = next.at("look", default: "") == "section" and then.at("style", default: "") == "ending"
    let noted = next.at("style", default: "") == "note" or (verdict and it.kind == "Paragraph")
    if noted and it.kind != "Heading" and it.at("text", default: "").len() < 900 {
      block(width: 100%, sticky: true, shown)
    } else { shown }
  }
  context [#metadata(here().page()) <pages>]
}
