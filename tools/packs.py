"""Packs: the groups of files that the page downloads together, each in a folder named by hash."""

import gzip
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from tools import bytecode
from tools.bytecode import PYODIDE
from tools.environment import NODE_MODULES, ROOT, WEB, cached, digest, files_under
from tools.fonts import fallback_font
from tools.ocr_pack import ocr_files
from tools.sample import samples

Files = dict[str, Path]  # by the name that each is served under

PDFJS = NODE_MODULES / "pdfjs-dist"


def contents(ocr_models: Path | None) -> dict[str, Files]:
    """What each pack holds. web/src/engine/packs.ts says when each is fetched."""
    runtime = [PYODIDE / name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")]
    converter = bytecode.sources(
        "untypeset", {"untypeset": ROOT / "py/untypeset", "": WEB / "py"}, r"^untypeset/cli/"
    )
    # web/py has its own __init__, and our reader takes the place of the interpreter and layout.
    replaced = "__init__|converter|high_level|image|jbig2|layout|pdfdevice|pdfinterp"
    pdfminer = bytecode.package("pdfminer_six", f"^pdfminer/(cmap/|({replaced})[.])")
    return {
        "runtime": _named(*runtime, bytecode.standard_library()),
        "converter": _named(converter, pdfminer),
        "cmaps": _named(*files_under(_cmaps())),
        "viewer": _viewer(),
        "samples": _named(*samples()),
        "bookmarks": _named(bytecode.package("pypdf")),
        "renderer": _named(bytecode.package("pypdfium2", r"^pypdfium2_cli/")),
        "font": _named(fallback_font()),
        "numpy": _named(bytecode.package("numpy", r"^numpy/(f2py|testing)/|_tests\.cpython")),
        "ocr": ocr_files(ocr_models),
    }


def lay_down(packs: dict[str, Files], public: Path) -> dict[str, Any]:
    """Copy the packs into a folder, and describe them for the page."""
    manifest = {}
    for name, files in packs.items():
        version = digest([*files, *files.values()])
        folder = f"packs/{name}-{version}/"
        for served, source in files.items():
            (public / folder / served).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, public / folder / served)
        manifest[name] = {
            "folder": folder,
            "files": {served: source.stat().st_size for served, source in files.items()},
            "download": _gzipped_size(name, version, files),
        }
    return manifest


def _named(*files: Path) -> Files:
    return {file.name: file for file in files}


def _cmaps() -> Path:
    wheel = bytecode.wheel("pdfminer_six")

    def extract(folder: Path) -> None:
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                if name.endswith(".json.gz"):
                    # Under a name in .gz, some hosts would have the browser inflate it.
                    (folder / f"{Path(name).name}.bin").write_bytes(archive.read(name))

    return cached("cmaps", [wheel.name], extract)


def _viewer() -> Files:
    """What pdf.js fetches for some files."""
    patterns = ("cmaps/*.bcmap", "standard_fonts/*.[pt][ft][bf]", "wasm/*.wasm", "iccs/*.icc")
    files = sorted(file for pattern in patterns for file in PDFJS.glob(pattern))
    return {file.relative_to(PDFJS).as_posix(): file for file in files}


def _gzipped_size(name: str, version: str, files: Files) -> int:
    def measure(folder: Path) -> None:
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files.values())
        (folder / "size").write_text(str(size))

    return int((cached(f"size-of-{name}", [version], measure) / "size").read_text())
