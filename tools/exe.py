"""One executable file that runs the command on a machine with no Python."""

import os
import sys
import tempfile
from pathlib import Path

from tools.environment import ROOT, run

NAME = "untypeset"
# OCR would triple the size, and PyInstaller takes in whatever optional import it can find.
LEFT_OUT = ["numpy", "onnxruntime", "rapidocr", "PIL", "fontTools", "setuptools", "tkinter"]
# readline is under the GPL, and the command opens no connection.
LEFT_OUT += ["readline", "ssl"]
# Their metadata holds the licences that must travel with them.
CREDITED = [
    "charset-normalizer",
    "click",
    "cryptography",
    "pdfminer.six",
    "pypdf",
    "pypdfium2",
    "tqdm",
]


def build_exe(python: Path, out: Path) -> Path:
    """Freeze the package into the folder `out`, with the PyInstaller of the given Python."""
    with tempfile.TemporaryDirectory() as work:
        run(
            python,
            *["-m", "PyInstaller", "--onefile", "--noconfirm", "--log-level=WARN"],
            *["--name", NAME, "--distpath", str(out), "--workpath", work, "--specpath", work],
            *["--paths", str(ROOT / "py"), "--collect-submodules", NAME, "--collect-data", NAME],
            *["--collect-data", "pdfminer"],
            *[f"--copy-metadata={name}" for name in CREDITED],
            *["--strip"] * (sys.platform == "linux"),  # less to unpack at each start
            *[f"--exclude-module={name}" for name in LEFT_OUT],
            ROOT / "py" / NAME / "__main__.py",
            cwd=ROOT / "py",
        )
    return out / (f"{NAME}.exe" if os.name == "nt" else NAME)
