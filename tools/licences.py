"""The third-party notices that the site carries."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from tools.bytecode import wheel
from tools.environment import ROOT, WEB
from tools.ocr_pack import ocr_notices

SHIPPED_WHEELS = ("numpy", "pdfminer_six", "pypdf", "pypdfium2")
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# pypdfium2's wheel carries the licences of all its builds; these parts are not in ours.
OTHER_BUILDS = re.compile(r"/(android|cibw_musl|pbin_musl|v8_xfa)/")


def notices() -> str:
    sections = [
        ("untypeset", (ROOT / "LICENSE").read_text(encoding="utf-8")),
        ("Pyodide and Python", (WEB / "pyodide-notice.txt").read_text(encoding="utf-8")),
        *_wheels(),
        *ocr_notices().items(),
        *_node_packages(),
    ]
    return "\n".join(f"{'=' * 79}\n{name}\n{'=' * 79}\n\n{text}\n" for name, text in sections)


def _wheels() -> Iterator[tuple[str, str]]:
    for name in SHIPPED_WHEELS:
        with ZipFile(wheel(name)) as archive:
            for path in archive.namelist():
                if re.search(r"dist-info/licenses/.*[^/]$", path) and not OTHER_BUILDS.search(path):
                    yield path.replace(".dist-info/licenses/", ": "), _text(archive.read(path))


def _node_packages() -> Iterator[tuple[str, str]]:
    packages = json.loads((WEB / "package-lock.json").read_bytes())["packages"]
    for path, facts in packages.items():
        if path and not any(map(facts.get, ("dev", "devOptional", "optional"))):
            texts = [_text(file.read_bytes()) for file in _licence_files(WEB / path)]
            name = path.rpartition("node_modules/")[2]
            yield f"{name} {facts['version']} ({facts.get('license')})", "\n\n".join(texts)


def _licence_files(package: Path) -> list[Path]:
    files = sorted([*package.glob("*"), *package.glob("*/*")])
    return [file for file in files if file.is_file() and LICENCE_FILE.match(file.name)]


def _text(content: bytes) -> str:
    return content.decode(errors="replace")
