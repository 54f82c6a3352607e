"""OCR in Chromium beside tesseract.js: errors and time on ten dense, noisy pages a language."""

import random
import re
import shutil
import sys
import time
import unicodedata
from base64 import b64encode
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright
from rapidfuzz.distance import Levenshtein

from bench.report import print_table
from tools.browsers import launch_chromium
from tools.driver import Tab
from tools.environment import DIST, ROOT, WEB, cached, run
from tools.server import Server

PAGES = 10
DPI = 150
A4 = """
#set page(paper: "a4", margin: 2.3cm)
#set text(size: 10.5pt)
#set par(justify: true, spacing: 1.2em)
"""
# Tesseract's name for each language, and the characters that fill a page.
LANGUAGES = {"en": ("eng", 3500), "zh": ("chi_sim", 1400)}

sys.path.insert(0, str(ROOT / "tests"))
scanned = import_module("scanned")


def compare() -> None:
    rows = []
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = launch_chromium(playwright)
        for language, (tesseract_name, length) in LANGUAGES.items():
            pages = [_page(language, length, seed) for seed in range(PAGES)]
            pdf = scanned.typeset(A4 + "\n#pagebreak()\n".join(pages))
            images = scanned.photographs(pdf, angle=0.4, dpi=DPI)
            file, first = Path(folder, "scan.pdf"), Path(folder, "first.pdf")
            file.write_bytes(scanned.as_pdf(images, DPI))
            first.write_bytes(scanned.scan("Warm#pagebreak()Warm"))
            jpegs = [scanned.saved(image, "JPEG") for image in images]
            truth = _plain("\n".join(pages))
            for name, (text, seconds) in {
                "untypeset": _ours(browser, first, file),
                "tesseract.js": _tesseract(browser, tesseract_name, jpegs),
            }.items():
                wrong = Levenshtein.distance(_plain(text), truth) / len(truth)
                rows.append([language, name, f"{wrong:.2%}", f"{seconds / len(images):.1f}"])
    print_table(["Language", "Engine", "Wrong characters", "Seconds a page"], *rows)


def _page(language: str, length: int, seed: int) -> str:
    """Paragraphs of the plain sentences in the site's sample, in a new order."""
    source = (WEB / f"sample/{language}.typ").read_text(encoding="utf-8")
    prose = " ".join(re.findall(r"^[^\W\d][^#@$*=\[\n]+$", source, re.MULTILINE))
    sentences = re.findall(r"[^ .。][^.。]*[.。]", prose)
    choose, space = random.Random(seed).sample, " " if language == "en" else ""
    text = ""
    while len(text) < length:
        text += space.join(choose(sentences, 6)) + "\n\n"
    return text[:length].strip()


def _plain(text: str) -> str:
    """Without markup, the choice of quotation marks, or spaces beside Chinese."""
    text = re.sub("[*#\\\\“”‘’\"']", "", unicodedata.normalize("NFKC", text))
    return re.sub(r" ?([\u3000-\u9fff]) ?", r"\1", " ".join(text.split()))


def _ours(browser: Browser, first: Path, file: Path) -> tuple[str, float]:
    """Timed from choosing the file to its Markdown, once a first file has loaded the models."""
    with Server(DIST) as server, browser.new_context(service_workers="block") as context:
        tab = Tab(context.new_page(), server.url).open()
        tab.page.set_default_timeout(0)
        tab.page.check("#ocr")
        tab.convert(first)
        start = time.perf_counter()
        tab.choose(file)
        tab.wait_for("converting")
        return tab.result(), time.perf_counter() - start


def _tesseract(browser: Browser, language: str, jpegs: list[bytes]) -> tuple[str, float]:
    """Timed once its models are loaded. It is given images, as it cannot open a PDF."""
    source = ROOT / "bench/tesseract"

    def install(folder: Path) -> None:
        shutil.copytree(source, folder, dirs_exist_ok=True)
        run("npm", "install", "--ignore-scripts", "--loglevel=error", cwd=folder)

    urls = [f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" for jpeg in jpegs]
    with Server(cached("tesseract", [source], install)) as server, browser.new_page() as page:
        page.goto(server.url)
        page.evaluate("(language) => start(language)", language)
        start = time.perf_counter()
        return page.evaluate("(urls) => read(urls)", urls), time.perf_counter() - start
