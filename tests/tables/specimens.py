"""Random tables, and two typesetters to print them."""

import io
import random
from dataclasses import dataclass

import pikepdf
import typst
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

STYLES = ("grid", "rows", "three-line", "bands", "columns", "bare")
_WORDS = """account balance capital demand export factor growth harbour income journal kernel labour
market network output payment quality reserve supply traffic upkeep volume weather yield of and
for net total annual regional average deferred other current""".split()  # noqa: SIM905
_NOUNS = _WORDS[:24]
PROSE = (
    "The figures below were gathered over three seasons and checked against the ledgers of each "
    "office, so that a reader can compare one district with another without further adjustment."
)


@dataclass
class Specimen:
    cells: list[tuple[int, int, int, int, str]]  # row, column, rowspan, colspan, text
    widths: list[int]
    aligns: list[str]
    header_rows: int
    style: str
    valign: str
    padding: int
    repeats_header: bool

    @property
    def rows(self):
        return self.cells[-1][0] + 1


def _phrase(rng, words):
    inner = (0 < index < words - 1 for index in range(words))
    return " ".join([rng.choice(_WORDS if free else _NOUNS) for free in inner]).capitalize()


def _figure(rng, kind):
    value = rng.uniform(1, 10 ** rng.randint(2, 5))
    if kind == "money":
        return f"({value:,.0f})" if rng.random() < 0.15 else f"{value:,.0f}"
    return f"{value % 100:.1f}%" if kind == "share" else f"{rng.choice((1, -1)) * value % 90:.2f}"


def make_specimen(seed, style):
    rng = random.Random(f"{style} {seed}")
    figures = rng.choice((0, 2, 2, 3, 4))
    texts = rng.randint(2, 3) if not figures else rng.randint(1, 2 if figures < 4 else 1)
    kinds = ["text"] * texts + rng.choices(("money", "share", "real"), k=figures)
    widths = [(450 - 68 * figures) // max(2, texts)] * texts + [68] * figures
    aligns = ["left"] * texts + [rng.choice(("right", "center"))] * figures
    grouped = figures in (2, 4) and rng.random() < 0.6
    cells = []
    for column in range(len(kinds)):
        if not grouped or column < texts:
            cells.append((0, column, 1 + grouped, 1, _phrase(rng, rng.randint(1, 2))))
        else:
            cells.append((1, column, 1, 1, _phrase(rng, 1)))
            if (column - texts) % 2 == 0:
                cells.append((0, column, 1, 2, _phrase(rng, 2)))
    row = 1 + grouped
    for _ in range(rng.choice((4, 6, 9, 45))):
        height = 2 if style in ("grid", "rows") and texts > 1 and rng.random() < 0.15 else 1
        cells.append((row, 0, height, 1, _phrase(rng, rng.choice((1, 2, 3, 8)))))
        for _ in range(height):
            for column, kind in enumerate(kinds[1:], 1):
                if kind == "text":
                    text = _phrase(rng, rng.choice((1, 2, 4, 12)))
                else:
                    text = "" if column > texts and rng.random() < 0.1 else _figure(rng, kind)
                cells.append((row, column, 1, 1, text))
            row += 1
    valign = rng.choice(("top", "top", "middle", "bottom"))
    padding = rng.choice((1, 3, 5))
    return Specimen(
        sorted(cells), widths, aligns, 1 + grouped, style, valign, padding, rng.random() < 0.6
    )


def with_reportlab(specimen):
    last = specimen.header_rows - 1
    commands = [
        ("VALIGN", (0, 0), (-1, -1), specimen.valign.upper()),
        ("TOPPADDING", (0, 0), (-1, -1), specimen.padding),
        ("BOTTOMPADDING", (0, 0), (-1, -1), specimen.padding),
    ]
    lines = {
        "grid": [("GRID", (0, 0), (-1, -1))],
        "rows": [("LINEABOVE", (0, 0), (-1, -1)), ("LINEBELOW", (0, -1), (-1, -1))],
        "three-line": [
            ("LINEABOVE", (0, 0), (-1, 0)),
            ("LINEBELOW", (0, last), (-1, last)),
            ("LINEBELOW", (0, -1), (-1, -1)),
        ],
        "columns": [
            ("BOX", (0, 0), (-1, -1)),
            ("LINEBEFORE", (0, 0), (-1, -1)),
            ("GRID", (0, 0), (-1, last)),
        ],
    }
    commands += [(*line, 0.5, "black") for line in lines.get(specimen.style, [])]
    if specimen.style == "bands":
        commands.append(("BACKGROUND", (0, 0), (-1, last), "lightblue"))
        commands.append(("ROWBACKGROUNDS", (0, last + 1), (-1, -1), [None, "lightgrey"]))
    data = [[""] * len(specimen.widths) for _ in range(specimen.rows)]
    for row, column, rowspan, colspan, text in specimen.cells:
        align = "center" if colspan > 1 else specimen.aligns[column]
        style = ParagraphStyle(
            "cell",
            fontName="Helvetica-Bold" if row <= last else "Helvetica",
            fontSize=9,
            leading=11,
            alignment=("left", "center", "right").index(align),
        )
        data[row][column] = Paragraph(text, style)
        if rowspan * colspan > 1:
            commands.append(("SPAN", (column, row), (column + colspan - 1, row + rowspan - 1)))
    repeated = specimen.header_rows * specimen.repeats_header
    table = Table(data, specimen.widths, style=commands, repeatRows=repeated)
    file = io.BytesIO()
    SimpleDocTemplate(file).build(
        [Paragraph(PROSE), Spacer(0, 12), table, Spacer(0, 12), Paragraph(PROSE)]
    )
    return file.getvalue()


def with_typst(specimen, tagged=False):
    """Unlike ReportLab, it breaks pages within rows."""
    depth = specimen.header_rows
    stroke = {
        "grid": "0.5pt",
        "rows": "(y: 0.5pt)",
        "columns": f"(x, y) => (x: 0.5pt, top: if y <= {depth} {{ 0.5pt }})",
    }.get(specimen.style, "none")
    fill = "none"
    if specimen.style == "bands":
        fill = f"(x, y) => if y < {depth} {{ aqua }} else if calc.odd(y - {depth}) {{ silver }}"
    rule = "table.hline()," if specimen.style in ("three-line", "columns") else ""
    valign = specimen.valign.replace("middle", "horizon")
    head, body = "", ""
    for row, column, rowspan, colspan, text in specimen.cells:
        align = "center" if colspan > 1 else specimen.aligns[column]
        options = f"rowspan: {rowspan}, colspan: {colspan}, align: {align} + {valign}"
        if row < depth:
            head += f'table.cell({options}, strong("{text}")),'
        else:
            body += f'table.cell({options}, "{text}"),'
    source = f"""#set text(10pt)
        {PROSE}
        #table(columns: ({"pt, ".join(map(str, specimen.widths))}pt), stroke: {stroke},
          fill: {fill}, inset: (x: 5pt, y: {specimen.padding + 2.3}pt),
          table.header(repeat: {str(specimen.repeats_header).lower()}, {rule} {head} {rule}),
          {body} {rule})
        {PROSE}"""
    pdf = typst.compile(source.encode(), ignore_system_fonts=True)
    return pdf if tagged else without_tags(pdf)


def without_tags(pdf):
    file = io.BytesIO()
    with pikepdf.open(io.BytesIO(pdf)) as document:
        del document.Root.StructTreeRoot
        document.save(file)
    return file.getvalue()
