"""One executable file that runs the command on a machine with no Python."""

import os
import tempfile
from pathlib import Path

from tools.environment import ROOT, run

NAME = "untypeset"
# OCR would triple the size, and PyInstaller takes in whatever optional import it can find.
LEFT_OUT = ["numpy", "onnxruntime", "rapidocr", "PIL", "fontTools", "setuptools", "tkinter"]
# readline is under the GPL, and the command opens no connection.
LEFT_OUT += ["readline", "ssl"]


def build_exe(python: Path, out: Path) -> Path:
    """Freeze the package into the folder `out`, with the PyInstaller of the given Python."""
    with tempfile.TemporaryDirectory() as work:
        run(
            python,
            *["-m", "PyInstaller", "--onefile", "--noconfirm", "--log-level=WARN"],
            *["--name", NAME, "--distpath", str(out), "--workpath", work, "--specpath", work],
            *["--paths", str(ROOT / "py"), "--collect-submodules", NAME, "--collect-data", NAME],
            *["--collect-data", "pdfminer"],
            *[f"--exclude-module={name}" for name in LEFT_OUT],
            ROOT / "py" / NAME / "__main__.py",
            cwd=ROOT / "py",
        )
    exe = out / (f"{NAME}.exe" if os.name == "nt" else NAME)
    print(f"Built {exe} ({exe.stat().st_size / 1e6:.0f} MB)")
    return exe
