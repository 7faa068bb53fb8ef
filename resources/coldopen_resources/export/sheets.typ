// Pictures, or pages of a PDF, side by side on sheets of a given size.
#let sheets = json(bytes(sys.inputs.data))
#for (number, sheet) in sheets.enumerate() {
  let (width, height) = (sheet.width * 1pt, sheet.height * 1pt)
  let share = width / sheet.parts.len()
  page(width: width, height: height, margin: 0pt, fill: if "clear" in sheet { none } else { auto }, {
    if number == 0 [#metadata(sheets.len()) <pages>]
    for (n, part) in sheet.parts.enumerate() {
      if part != none {
        place(dx: n * share, image(part.file, page: part.page, width: share, height: height))
      }
    }
  })
}
