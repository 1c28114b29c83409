// MathML, as a tree of data, set as Typst's own mathematics.

#let formula(node) = {
  let inner = node.children.map(formula)
  let (tag, text: said) = node
  if tag == "mi" {
    if said.clusters().len() == 1 { [#symbol(said)] } else { math.op(said) }
  } else if tag == "mn" {
    math.class("normal", text(said))
  } else if tag == "mo" {
    // A sign that opens a piece still stands between two terms.
    if node.attributes.at("form", default: none) == "infix" { math.class("normal", none) }
    if said.clusters().len() == 1 { [#symbol(said)] } else { text(said) }
  } else if tag == "mtext" {
    text(said)
  } else if tag == "mspace" {
    h(0.1em)
  } else if tag == "mfrac" {
    if node.attributes.at("linethickness", default: none) == "0" {
      math.vec(delim: none, ..inner)
    } else { math.frac(..inner) }
  } else if tag == "msqrt" {
    math.sqrt(inner.join())
  } else if tag == "msub" {
    math.attach(inner.at(0), b: inner.at(1))
  } else if tag == "msup" {
    math.attach(inner.at(0), t: inner.at(1))
  } else if tag == "msubsup" {
    math.attach(inner.at(0), b: inner.at(1), t: inner.at(2))
  } else if tag == "munder" {
    if node.children.at(1).text == "⏟" {
      math.underbrace(inner.at(0))
    } else { math.attach(math.limits(inner.at(0)), b: inner.at(1)) }
  } else if tag == "mrow" and inner != () and node.children.first().text in ("(", "|") {
    math.lr(inner.join())
  } else {
    inner.join()
  }
}

// A worked equation. It is set in line with the text, since only then can it break, which it
// does between its pieces where they are short enough.
#let worked(pieces) = block(inset: (left: 1.2em), above: 0.95em, below: 0.95em, layout(room => {
  set par(justify: false, hanging-indent: 1.2em, leading: 0.9em)
  set text(top-edge: "bounds", bottom-edge: "bounds")
  for piece in pieces {
    let drawn = math.equation(math.display(formula(piece)))
    if measure(drawn).width < room.width - 1.2em.to-absolute() { box(drawn) } else { drawn }
  }
}))
