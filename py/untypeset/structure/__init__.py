"""All pages -> Document. This stage sees the whole document, and so what it repeats."""

from collections import Counter

from untypeset.document import Document, PageInfo
from untypeset.geometry import Box
from untypeset.layout.regions import PageLayout
from untypeset.options import Options
from untypeset.page import FileInfo, Style
from untypeset.structure.blocks import make_blocks
from untypeset.structure.contents import find_contents
from untypeset.structure.continuation import join_continuations
from untypeset.structure.figures import finish_figures
from untypeset.structure.flow import Context
from untypeset.structure.footnotes import place_footnotes, take_footnotes
from untypeset.structure.formulas import finish_formulas
from untypeset.structure.furniture import remove_furniture
from untypeset.structure.headings import mark_headings, outline
from untypeset.structure.joining import Vocabulary
from untypeset.structure.margins import measure_lines
from untypeset.structure.paragraphs import find_passages
from untypeset.structure.readable import require_text
from untypeset.structure.stanzas import join_stanzas
from untypeset.structure.tables import finish_tables

TEXT_SHARE = 0.2  # with less in proportional type, that is the letterhead of a typewritten text


def build_document(pages: list[PageLayout], info: FileInfo, options: Options) -> Document:
    """Uses up the layouts: it changes them as it goes."""
    require_text(pages, options.ocr or options.ocr_all)
    body = _body_style(pages)
    labels = remove_furniture(pages, body)
    measure_lines(pages)
    context = Context(
        pages={page.number: page for page in pages},
        info=info,
        options=options,
        body=body,
        vocabulary=Vocabulary(line for page in pages for line in page.all_lines()),
        labels=info.labels | labels,
        notices=[*info.notices, *(notice for page in pages for notice in page.notices)],
    )
    notes = take_footnotes(context)
    flow = find_passages(context)
    flow, printed_contents = find_contents(flow, context)
    for finish in (finish_tables, finish_figures, finish_formulas):
        flow = finish(flow, context)
    flow = mark_headings(flow, printed_contents, context)
    flow = join_stanzas(join_continuations(flow, context), context)
    blocks = place_footnotes(make_blocks(flow, context), notes, context)
    return Document(
        blocks,
        pages=[_describe(page, context) for page in pages],
        notices=sorted(context.notices, key=lambda notice: notice.page or 0),
        removed=[removed for page in pages for removed in page.removed],
        toc=outline(blocks, context),
        title=info.title,
        producer=info.producer,
    )


def _body_style(pages: list[PageLayout]) -> Style:
    """The commonest style of the commonest size. Listings may fill more lines than the text."""
    lengths: Counter[Style] = Counter()
    for page in pages:
        for line in page.lines():
            lengths[line.style] += int(line.x1 - line.x0) + 1
    proportional = Counter({style: n for style, n in lengths.items() if not style.mono})
    if proportional.total() > TEXT_SHARE * lengths.total():
        lengths = proportional
    sizes: Counter[float] = Counter()
    for style, length in lengths.items():
        sizes[style.size] += length
    return max(lengths, key=lambda s: (sizes[s.size], lengths[s]), default=Style("", 10.0))


def _describe(page: PageLayout, context: Context) -> PageInfo:
    shown = page.place(Box(0, 0, page.width, page.height)).box
    label = context.labels.get(page.number, "")
    return PageInfo(page.number, label, shown.width, shown.height, page.upright_turn)
