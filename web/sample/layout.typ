// The look of the sample: two columns, a running head, a ruled table and a chart.
#let accent = rgb("#b93a1e")

#let article(title: "", abstract: [], font: (), size: 10pt, lang: "en", body) = {
  set document(title: title)
  set text(font: font, size: size, lang: lang)
  set par(justify: true, first-line-indent: (amount: 1.2em, all: false), leading: 0.68em)
  set page(
    width: 176mm, height: 236mm, margin: (x: 16mm, y: 21mm), columns: 2, numbering: "1",
    header: text(7.5pt, fill: luma(90))[untypeset #h(1fr) #title],
  )
  set columns(gutter: 7mm)
  set heading(numbering: "1.1")
  set math.equation(numbering: "(1)")
  set table(stroke: 0.4pt, inset: 5pt)
  show heading.where(level: 1): set text(13pt, fill: accent)
  show heading.where(level: 2): set text(11pt)
  show heading: set block(above: 1.5em, below: 0.8em)
  show table: set text(8.5pt)
  show table: set par(justify: false)
  show table.cell.where(y: 0): strong
  show figure.caption: set text(8.5pt)
  show figure.where(kind: table): set figure.caption(position: top)
  show figure: set block(spacing: 1.5em)
  place(top, scope: "parent", float: true, clearance: 2em)[
    #block(below: 1.4em, text(23pt, weight: "bold", title))
    #text(1.05em, abstract)
  ]
  body
}

#let sheets = (("A3", 297, 420), ("A4", 210, 297), ("A5", 148, 210), ("A6", 105, 148))

#let sheet-table(..header) = table(
  columns: (1fr, 1.4fr, 1.4fr), align: (left, right, right),
  table.header(..header), ..sheets.flatten().map(str),
)

// Each size inside the one before it.
#let sheet-chart = box(width: 420 * 0.4pt, height: 297 * 0.4pt, {
  for (index, (name, short, long)) in sheets.enumerate() {
    let (width, height) = if calc.even(index) { (long, short) } else { (short, long) }
    place(bottom + left, rect(
      width: width * 0.4pt, height: height * 0.4pt, radius: 2pt, stroke: 0.6pt + accent,
      fill: accent.lighten(94% - index * 14%), align(top + right, text(8pt, name)),
    ))
  }
})
