"""A picture of how pages were understood: each block's kind and order, over what is drawn."""

from dataclasses import replace
from html import escape

from untypeset import ocr
from untypeset.document import Document, Heading, List, Quote, walk
from untypeset.errors import NoTextError
from untypeset.geometry import Box, Boxed, enclose
from untypeset.layout.regions import PageLayout
from untypeset.options import Options
from untypeset.page import Page, Run
from untypeset.pdf import PdfFile
from untypeset.pipeline import lay_out_page
from untypeset.source import Source, read_source
from untypeset.structure import build_document

_HEAD = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>untypeset inspect</title>
<style>
body { background: #ddd; font: 15px sans-serif; margin: 1em auto; max-width: 62em }
svg { background: white; display: block; width: 100% }
.drawn text { font-family: serif; fill: #222; white-space: pre }
.fill { opacity: .25 } .rule { stroke: #333; stroke-width: .4 }
.shape { fill: none; stroke: #bbb; stroke-width: .3 } .picture { fill: #ccc; opacity: .6 }
.column { fill: none; stroke: #999; stroke-dasharray: 3; stroke-width: .5 }
.block rect { fill: currentColor; fill-opacity: .1; stroke: currentColor; stroke-width: .6 }
.block text { fill: currentColor; font: bold 6px sans-serif; paint-order: stroke; stroke: white }
.block { color: #1558c0 } .heading { color: #c4161c } .table { color: #0a7d33 }
.figure, .formula { color: #9229b5 } .code, .footnote { color: #a85a00 } .removed { color: #777 }
</style>
<p>Blocks are numbered in reading order. Dashed boxes are columns; grey ones were removed.</p>
"""


def inspect(source: Source, options: Options) -> str:
    """An HTML page that draws the chosen pages. It holds their text."""
    data = read_source(source)
    if ocr.is_image(data):
        data, options = ocr.image_to_pdf(data), replace(options, ocr=True)
    file = PdfFile(data, options.password)
    chosen = options.page_numbers(file.page_count)
    recognised = ocr.recogniser(data, options)
    drawings = dict.fromkeys(chosen, "")

    def read(number: int) -> Page:
        page = file.page(number)
        if number in drawings:
            page = recognised(page)
            drawings[number] = _drawing(page)
        return page

    # Every page is read, since furniture and headings are judged across the document.
    layouts = [lay_out_page(read, number) for number in range(1, file.page_count + 1)]
    columns = {number: _columns(layouts[number - 1]) for number in chosen}
    try:
        document = build_document(layouts, file.info(), options)
    except NoTextError:
        document = Document([], notices=[note for page in layouts for note in page.notices])
    overlays = _overlays(document)
    parts = [_HEAD]
    for number in chosen:
        layout = layouts[number - 1]
        shown = layout.place(Box(0, 0, layout.width, layout.height)).box
        parts.append(f"<h2>Page {number}</h2>")
        parts += [f"<p>{escape(str(n))}</p>" for n in document.notices if n.page == number]
        parts.append(f'<svg viewBox="0 0 {shown.width:.1f} {shown.height:.1f}">')
        parts += [drawings[number], columns[number], *overlays.get(number, []), "</svg>"]
    return "\n".join(parts) + "\n"


def _rect(box: Boxed, attributes: str = "") -> str:
    return (
        f'<rect x="{box.x0:.1f}" y="{box.top:.1f}" width="{max(box.x1 - box.x0, 0.1):.1f}" '
        f'height="{max(box.bottom - box.top, 0.1):.1f}" {attributes}/>'
    )


def _drawing(page: Page) -> str:
    origin = Box(0, 0, 0, 0).turned(-page.turn, page.width, page.height)
    turn = f"translate({origin.x0:.1f} {origin.top:.1f}) rotate({-page.turn})"
    parts = [f'<g class="drawn" transform="{turn}">']
    parts += [_rect(fill, f'class="fill" fill="#{fill.color:06x}"') for fill in page.fills]
    parts += [_rect(picture, 'class="picture"') for picture in page.pictures]
    parts += [_rect(shape, 'class="shape"') for shape in page.shapes]
    parts += [_rect(rule, 'class="rule"') for rule in page.rules]
    return "\n".join([*parts, *map(_text, page.runs), "</g>"])


def _text(run: Run) -> str:
    x, y = (run.x0 + run.x1) / 2, (run.top + run.bottom) / 2
    along_y = (run.angle in (90, 270)) != run.vertical
    length = run.bottom - run.top if along_y else run.x1 - run.x0
    style = "unicode-bidi: bidi-override; text-anchor: middle; dominant-baseline: central"
    style += "; writing-mode: vertical-rl" * run.vertical + "; font-weight: bold" * run.style.bold
    style += "; font-style: italic" * run.style.italic
    return (
        f'<text transform="translate({x:.1f} {y:.1f}) rotate({run.angle})" style="{style}" '
        f'font-size="{run.style.size}" textLength="{length:.1f}" lengthAdjust="spacingAndGlyphs">'
        f"{escape(run.text)}</text>"
    )


def _columns(layout: PageLayout) -> str:
    boxes = [layout.place(enclose(column)).box for column in layout.columns if column]
    return "\n".join(_rect(box.grown(2), 'class="column"') for box in boxes)


def _overlays(document: Document) -> dict[int, list[str]]:
    marks = [(item.place, "removed", item.kind) for item in document.removed]
    blocks = [block for block in walk(document.blocks) if not isinstance(block, List | Quote)]
    kinds = {
        id(inner): "item" if isinstance(outer, List) else "quote"
        for outer in document.blocks
        if isinstance(outer, List | Quote)
        for inner in walk([outer])
    }
    for rank, block in enumerate(blocks, 1):
        kind = type(block).__name__.lower()
        name = (
            f"heading {block.level}" if isinstance(block, Heading) else kinds.get(id(block), kind)
        )
        marks += [(place, kind, f"{rank} {name}") for place in block.places]
    overlays: dict[int, list[str]] = {}
    for (page, box), kind, label in marks:
        text = f'<text x="{box.x0:.1f}" y="{box.top - 1:.1f}">{label}</text>'
        overlays.setdefault(page, []).append(f'<g class="block {kind}">{_rect(box)}{text}</g>')
    return overlays
