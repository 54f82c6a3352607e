"""Measure untypeset. Run it on a quiet machine: python -m bench NAME [PDF or folder]…"""

import argparse
import sys
from pathlib import Path

from tools import environment
from tools.environment import ROOT, run

NEEDS_FILES = {
    "browser": "the site beside the converters that run in a browser",
    "command": "the command beside the native converters",
    "modes": "the command's other outputs, a one-page file and a batch of small files",
    "parity": "whether the site's Markdown is the command's, byte for byte",
    "scaling": "time and memory for 300 and for 3,000 pages made from the first file",
}
NEEDS_NONE = {
    "ocr": "OCR beside tesseract.js: errors and time",
    "startup": "time until ready, beside Pyodide as shipped",
    "size": "bytes fetched before the first conversion, and for each pack",
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    names = parser.add_subparsers(dest="name", required=True)
    for name, purpose in (NEEDS_FILES | NEEDS_NONE).items():
        benchmark = names.add_parser(name, help=purpose)
        if name in NEEDS_FILES:
            benchmark.add_argument("paths", nargs="+", type=Path)
    arguments = parser.parse_args()
    environment.enter("test")
    sys.path.insert(0, str(ROOT / "py"))

    from bench import in_browser, native, ocr, scaling, start
    from bench.report import pdf_files
    from tools.browsers import install_chromium

    if arguments.name not in ("command", "modes"):
        run(sys.executable, ROOT / "build.py")
        install_chromium()
    if arguments.name in NEEDS_NONE:
        return {"ocr": ocr.compare, "startup": start.compare_startup, "size": start.show_size}[
            arguments.name
        ]()
    benchmarks = {
        "browser": in_browser.compare,
        "command": native.compare,
        "modes": native.time_modes,
        "parity": in_browser.check_parity,
        "scaling": scaling.measure,
    }
    return benchmarks[arguments.name](pdf_files(arguments.paths))


main()
