// The handout's pages. All that a teacher wrote comes from deck.json, as strings that stay text.
#let deck = json("deck.json")
#let (ink, muted, accent, panel, lit) = ("ink", "muted", "accent", "panel", "lit").map(name => rgb(deck.palette.at(name)))

#set document(title: deck.title)
#set page(paper: "a4", margin: 16mm, numbering: "1")
#set text(font: ("DejaVu Sans", "IPAexGothic"), size: 9.5pt, fill: ink, lang: deck.language)
#set table(stroke: (x: none, y: 0.4pt + muted.lighten(60%)), inset: 4pt)
#show heading: set block(above: 2em, below: 0.9em)
#show raw: set text(font: ("DejaVu Sans Mono", "IPAexGothic"), size: 8pt)
#show link: set text(fill: accent)

#let formula(it) = layout(room => {
  let width = calc.min((1.12em * it.width).to-absolute(), room.width)
  image(bytes(it.svg), width: width, alt: it.latex)
})

#let written(pieces) = for piece in pieces {
  let tag = piece.at("tag", default: "")
  let inside = piece.at("inside", default: ())
  if "formula" in piece {
    let it = piece.formula
    let within = box(width: 1.12em * it.width, baseline: 1.12em * it.depth, formula(it))
    if tag == "div" { block(formula(it)) } else { within }
  } else if "text" in piece { piece.text }
  else if tag == "br" { linebreak() }
  else if tag == "em" { emph(written(inside)) }
  else if tag == "strong" { strong(written(inside)) }
  else if tag == "mark" { box(fill: lit, outset: 2pt, written(inside)) }
  else if tag in ("code", "pre") { raw(inside.at(0).text, block: tag == "pre") }
  else if tag == "a" { link(piece.at("set").href, [#written(inside)]) }
  else if tag in ("ul", "ol") {
    let items = inside.map(item => [#written(item.inside)])
    let start = int(piece.at("set", default: (:)).at("start", default: 1))
    if tag == "ul" { list(..items) } else { enum(start: start, ..items) }
  } else { block(written(inside)) }
}

#let shaded(body) = block(fill: panel, inset: 6pt, radius: 3pt, body)

#let term(it) = if type(it) == str { it } else if it.flatten().len() == 1 { it.at(0).at(0) } else {
  let cells = grid(columns: it.at(0).len(), gutter: 3pt, align: right, ..it.flatten())
  box(stroke: (x: 0.5pt + muted), inset: (x: 2pt), baseline: 50% - 0.35em, cells)
}

#let arithmetic(rows) = text(8pt, grid(
  columns: 2, gutter: 7pt, align: horizon,
  ..rows.map(row => (text(muted, row.name), [#for side in row.sides {
    if side.sign != "" { side.sign + " " }
    text(weight: if side.result { "bold" } else { "regular" }, [#side.terms.map(term).join()])
    " "
  }])).flatten(),
))

#let ruled(rows) = {
  let columns = calc.max(1, ..rows.map(array.len))
  table(columns: columns, ..rows.map(row => row + ([],) * (columns - row.len())).flatten())
}

#if deck.title != "" { text(17pt, weight: "bold", deck.title) }
#if deck.credit != "" { block(text(muted, deck.credit)) }

#for (number, scene) in deck.scenes.enumerate(start: 1) {
  heading(level: 2, [#text(accent, str(number)) #h(0.4em) #written(scene.headline)])
  if scene.notes != () { shaded[#text(muted, 8pt, deck.notes) #block(above: 0.7em, written(scene.notes))] }
  if scene.table != () {
    ruled(scene.table.enumerate().map(((k, row)) => row.map(cell => {
      let words = [#written(cell.words)]
      if cell.marked { table.cell(fill: lit, strong(words)) } else if k == 0 { strong(words) } else { words }
    })))
  }
  if scene.listing != "" { shaded(raw(scene.listing)) }
  for row in scene.rows {
    let words = {
      written(row.said)
      if row.formula != () and "formula" not in row.repeats { shaded(written(row.formula)) }
      if row.arithmetic != () { arithmetic(row.arithmetic) }
    }
    let picture(name) = layout(room => {
      let content = read(name, encoding: none)
      let tall = measure(image(content, width: room.width)).height > 72mm
      if tall { image(content, height: 72mm) } else { image(content, width: room.width) }
    })
    let pictures = grid(columns: (1fr,) * calc.clamp(row.pictures.len(), 1, 2), gutter: 3mm, ..row.pictures.map(picture))
    let beside = row.pictures.len() == 1 and not row.wide and (row.said, row.formula, row.arithmetic) != ((), (), ())
    block(breakable: not beside and row.pictures == (), above: 1.2em, if beside {
      grid(columns: (1fr, 78mm), gutter: 6mm, [#words], pictures)
    } else {
      words
      pictures
    })
    if row.code != "" and "code" not in row.repeats { shaded(raw(row.code)) }
    for rows in row.tables { text(8pt, ruled(rows)) }
  }
}
