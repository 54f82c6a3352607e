"""The package works away from the checkout, with no Node."""

import subprocess
import sys
from zipfile import ZipFile

from handmade import make_pdf, text
from tools.environment import ROOT


def test_the_wheel_converts_on_its_own(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    pdf = make_pdf(text("Installed and working."))
    command = [sys.executable, "-E", "-m", "untypeset", "-"]
    result = subprocess.run(command, input=pdf, cwd=tmp_path, check=True, capture_output=True)
    assert result.stdout == b"Installed and working.\n"
