// A table in the manner of booktabs: three rules, and none between the columns.

#let SMALLEST = 6.5pt

// `inline` sets a piece of a cell.
#let ruled(node, inline) = layout(room => {
  let (head, ..body) = node.children
  let foot = if node.summed { (body.pop(),) } else { () }
  let (is-prose, is-matrix) = (node.prose, node.across != none)

  let cells(rows, stacked, style: it => it, diagonal: false) = for (place, row) in rows.enumerate(start: 1) {
    row.enumerate().map(((column, cell)) => {
      let same = diagonal and column == place
      let content = cell.map(piece => {
        if stacked and type(piece) != str and piece.kind == "interval" { linebreak() }
        inline(piece)
      })
      table.cell(
        align: if same or node.numeric.at(column) { right } else { left },
        fill: if same { rgb("#e3eef7") },
        style(content.join()),
      )
    })
  }

  let title(turned, it) = align(bottom, if turned { rotate(-90deg, reflow: true, box(strong(it))) } else { strong(it) })

  let drawn(stacked, wrapped: false) = table(
    columns: is-prose.map(prose => if wrapped and prose { 1fr } else { auto }),
    stroke: none,
    inset: (x: 0.55em, y: if wrapped or stacked { 0.48em } else { 0.35em }),
    table.header(
      table.hline(stroke: 0.8pt),
      ..if is-matrix { ([], table.cell(colspan: head.len() - 1, align: center, title(false, node.across))) },
      ..cells((head,), false, style: title.with(is-matrix and stacked)),
      table.hline(stroke: 0.4pt),
    ),
    ..cells(body, stacked, diagonal: is-matrix),
    ..if foot != () { (table.hline(stroke: 0.4pt), ..cells(foot, stacked)) },
    table.hline(stroke: 0.8pt),
  )

  // Too wide a table wraps its prose. Without any, it puts each interval under its value, or
  // turns a matrix's headings on end, and then takes smaller type.
  let excess(stacked) = measure(drawn(stacked)).width / room.width
  if true in is-prose { return align(center, drawn(false, wrapped: excess(false) > 1)) }
  let stacked = excess(false) > 1.06
  set text(size: calc.max(SMALLEST, text.size / calc.max(1, excess(stacked))))
  align(center, drawn(stacked))
})
