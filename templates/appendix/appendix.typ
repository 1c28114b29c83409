// Sets the appendix from its blocks, which arrive as a tree of data and are never evaluated.

#import "formulas.typ": formula, worked
#import "tables.typ": ruled

#let appendix = json(bytes(sys.inputs.about))
#let POINTS-PER-PIXEL = 0.62pt
// The first is built into Typst. Any other font on the computer is tried after these.
#let FONTS = ("Libertinus Serif", "Noto Serif CJK JP", "Hiragino Mincho ProN", "Yu Mincho")

#set document(title: appendix.title, author: (appendix.authors,).filter(a => a != none), date: none)
#set page(
  paper: "a4",
  margin: (x: 23mm, top: 23mm, bottom: 22mm),
  header: context if here().page() > 1 {
    set text(8pt, style: "italic")
    grid(columns: (1fr, auto), gutter: 2em, appendix.title, [Reliability appendix])
  },
  footer: context align(center, text(9pt, [S#here().page()])),
)
#set text(font: FONTS, size: 10pt, lang: "en", region: "GB")
#set par(justify: true, leading: 0.55em, spacing: 1em)
#set enum(spacing: 0.95em)
#show math.equation: set text(size: 0.95em)
#show heading.where(level: 1): set text(11.5pt)
#show heading.where(level: 1): set block(above: 1.4em, below: 0.75em)
#show heading.where(level: 2): set text(10pt, style: "italic")

#let inline(node) = {
  if type(node) == str { return node }
  let (kind, inner) = (node.kind, node.children.map(inline).join())
  if kind == "math" {
    math.equation(formula(node.formula))
  } else if kind == "strong" {
    strong(inner)
  } else if kind == "emphasis" {
    emph(inner)
  } else if kind == "code" {
    raw(node.text)
  } else if kind == "interval" {
    box(text(0.92em, inner))
  } else if kind == "number" {
    inner + h(0.6em)
  } else { inner }
}

#let chart(node) = layout(room => {
  let size = calc.min(room.width, node.width * POINTS-PER-PIXEL)
  align(center, image(bytes(node.svg), format: "svg", width: size, alt: node.description))
})

#let paragraph(node) = {
  let (style, said) = (node.style, inline(node))
  if style == "kicker" {
    align(center, text(tracking: 0.04em, smallcaps(said)))
  } else if style == "byline" {
    align(center, text(11pt, said))
  } else if style == "lead" {
    pad(x: 12mm, top: 0.4em, text(9.5pt, said))
  } else if style == "reference" {
    set text(9pt)
    set par(hanging-indent: 1.5em, spacing: 0.6em)
    par(said)
  } else if style == "note" {
    block(text(8.5pt, said))
  } else { par(said) }
}

#let flow(node) = {
  let (kind, children) = node
  if kind == "heading" and node.level == 1 {
    block(width: 100%, above: 1em, below: 1.1em, align(center, par(justify: false, text(17pt, strong(inline(node))))))
  } else if kind == "heading" {
    heading(level: node.level - 1, inline(node))
  } else if kind == "paragraph" {
    paragraph(node)
  } else if kind == "verbatim" {
    set par(justify: false)
    block(width: 100%, inset: 0.7em, fill: luma(96%), text(7.5pt, font: "DejaVu Sans Mono", node.text))
  } else if kind == "figure" {
    block(width: 100%, above: 1.3em, below: 1.3em, breakable: node.long, children.map(flow).join())
  } else if kind == "caption" {
    // A caption of one line is centred, and a longer one fills the measure.
    let caption = align(center, block(align(left, text(9pt, inline(node)))))
    block(width: 100%, above: 0.7em, below: 0.7em, sticky: node.above, caption)
  } else if kind == "table" {
    set text(9pt)
    set par(justify: false, leading: 0.45em)
    block(width: 100%, breakable: node.long, ruled(node, inline))
  } else if kind == "chart" {
    chart(node)
  } else if kind == "formula" {
    worked(node.pieces)
  } else if kind == "steps" {
    enum(..children.map(step => {
      let (first, ..rest) = step.children.map(flow)
      block(sticky: rest != (), spacing: 0.85em, first) + rest.join()
    }))
  } else if kind == "bullets" {
    (if node.numbered { enum } else { list })(..children.map(flow))
  } else { children.map(flow).join() }
}

#json(bytes(sys.inputs.blocks)).map(flow).join()
