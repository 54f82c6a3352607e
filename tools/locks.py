"""Pins the dependencies in pyproject.toml. A pin stays until its line is deleted."""

import sys

from tools.environment import run

NATIVE = ("--universal", "--python-version=3.11")
PRODUCT = ("pyproject.toml", "--extra=images", "--extra=ocr")
# The browser has no command line, and does its own inference and image decoding.
NATIVE_ONLY = ("click", "tqdm", "onnxruntime", "pillow", "rapidocr")


def update() -> None:
    _compile("test", *NATIVE, *PRODUCT)
    _compile("build", *NATIVE, "--constraint=locks/test.txt")
    _compile("exe", *NATIVE, "--constraint=locks/test.txt", "pyproject.toml", "--extra=images")
    # Without their dependencies: web/py has stand-ins for those of pdfminer.six.
    left_out = [f"--no-emit-package={name}" for name in NATIVE_ONLY]
    _compile("browser", "--python-version=3.14", "--no-deps", *PRODUCT, *left_out)


def _compile(group: str, *arguments: str) -> None:
    uv = ("-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate")
    run(sys.executable, *uv, f"--group={group}", f"--output-file=locks/{group}.txt", *arguments)
