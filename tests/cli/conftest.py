import os
import subprocess
import sys
from pathlib import Path

import pytest

import untypeset
from handmade import make_pdf, text


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Start the real command, in an empty folder, under a locale that is not UTF-8."""
    monkeypatch.chdir(tmp_path)
    environment = os.environ | {
        "PYTHONPATH": str(Path(untypeset.__file__).parent.parent),
        "PYTHONIOENCODING": "ascii",
    }
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)

    def start(*arguments, **options):
        command = [sys.executable, "-m", "untypeset", *arguments]
        return subprocess.Popen(command, env=environment, **pipes | options)

    return start


@pytest.fixture
def run(start):
    """Run the command to its end, and give its status, output and messages."""

    def run(*arguments, given=b"", **options):
        process = start(*arguments, **options)
        output, messages = ((data or b"").decode() for data in process.communicate(given, 120))
        assert "Traceback" not in messages
        return process.returncode, output, messages

    return run


@pytest.fixture
def pdf(start):
    """Save a one-page PDF that says something."""

    def pdf(name, words="Some words."):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(make_pdf(text(words)))
        return Path(name)

    return pdf


@pytest.fixture
def book(start):
    """Save a PDF with a chapter on each page."""

    def book(pages=3):
        names = ["Apples", "Bread", "Cheese", "Dates", "Eggs", "Figs", "Grapes"]
        contents = []
        for index in range(pages):
            name = names[index % len(names)]
            line = f"{name} are sold by weight at the market, and the price changes every week."
            body = "".join(text(line, y=160 + 14 * row) for row in range(4 + index % 5))
            contents.append(text(f"{index + 1} {name}", y=130, size=20, font="F2") + body)
        Path("book.pdf").write_bytes(make_pdf(*contents))
        return Path("book.pdf")

    return book
