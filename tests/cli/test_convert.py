import json
import os
import signal
import sys
from functools import partial
from pathlib import Path

import pikepdf
import pytest

from handmade import make_pdf, text
from untypeset.document import Notice
from untypeset.output.notices import summarise

linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's devices and limits")


def files_in(folder):
    return {p.relative_to(folder).as_posix(): p.read_text() for p in Path(folder).rglob("*.*")}


def test_standard_input_to_standard_output_in_utf8(run):
    assert run("-", given=make_pdf(text("中文文本。"))) == (0, "中文文本。\n", "")


def test_the_name_of_the_output_chooses_file_folder_and_format(run, pdf):
    pdf("a.pdf")
    for output in ("new/b.md", "c.json", "folder"):
        assert run("a.pdf", "-o", output) == (0, "", "")
    assert Path("new/b.md").read_text() == Path("folder/a.md").read_text() == "Some words.\n"
    assert json.loads(Path("c.json").read_text())["blocks"][0]["page"] == 1


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_batch_mirrors_the_tree_and_survives_bad_files(run, pdf, jobs):
    pdf("in/年 报/X.PDF", "One.")
    pdf("in/v1.2.pdf", "Two.")
    Path("in/bad\x1b[2J.pdf").write_text("<html>")
    Path("in/._v1.2.pdf").write_text("metadata")
    status, _, messages = run("in", "missing.pdf", "-o", "out", "--jobs", jobs)
    assert status == 1
    assert files_in("out") == {"年 报/X.md": "One.\n", "v1.2.md": "Two.\n"}
    assert "in/bad[2J.pdf: " in messages
    assert "missing.pdf: " in messages
    assert "2 of 4 files" in messages


def test_two_inputs_never_write_one_output(run, pdf):
    inputs = [pdf("a/x.pdf", "One."), pdf("b/X.pdf", "Two."), pdf("b/x-2.pdf", "Three.")]
    status, _, messages = run(*inputs, "-o", "out")
    assert status == 0
    assert files_in("out") == {"x.md": "One.\n", "X-3.md": "Two.\n", "x-2.md": "Three.\n"}
    assert "X-3.md" in messages


def test_an_empty_folder_is_an_error(run):
    Path("in").mkdir()
    status, _, messages = run("in", "-o", "out")
    assert (status, "no PDF file" in messages) == (1, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["a.pdf", "b.pdf"],
        ["a.pdf", "b.pdf", "-o", "one.md"],
        ["-o", "a.pdf", "b.pdf"],
        ["a.pdf", "-", "-o", "out"],
        ["a.pdf", "--pages", "5-1"],
        ["a.pdf", "--images"],
        ["a.pdf", "--split", "1"],
        ["a.pdf", "--split", "1", "--format", "json", "-o", "out"],
        ["toc", "a.pdf", "--write-pdf", "./a.pdf"],
        ["toc", "--depth", "2"],
        ["a.pdf", "-o", "a.docx"],
        ["a.pdf", "--threshold", "nan"],
        ["toc", "a.pdf", "-o", "new/"],
        ["inspect", "a.pdf", "-o", "."],
    ],
)
def test_a_wrong_call_exits_with_2_and_changes_nothing(run, pdf, arguments):
    before = {path: path.read_bytes() for path in (pdf("a.pdf"), pdf("b.pdf"))}
    assert run(*arguments)[0] == 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_an_input_is_not_overwritten_under_another_name(run, pdf):
    before = pdf("a.pdf").read_bytes()
    Path("a.md").symlink_to("a.pdf")
    status, _, messages = run("a.pdf", "-o", "a.md")
    assert (status, "it is an input" in messages) == (1, True)
    assert Path("a.pdf").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [(["a.pdf", "a.md"], "put -o before"), (["my", "a.pdf"], "There is no file 'my'")],
)
def test_a_slip_that_looks_like_a_batch_is_named(run, pdf, arguments, hint):
    pdf("a.pdf")
    status, _, messages = run(*arguments)
    assert (status, hint in messages) == (2, True)


def test_a_second_run_replaces_its_own_results_and_keeps_edited_ones(run, pdf):
    for name in "ab":
        pdf(f"in/{name}.pdf", "Old.")
    assert run("in", "-o", "out")[0] == 0
    Path("out/b.md").write_text("Edited.")
    Path("out/c.md").write_text("My own.")
    for name in "abc":
        pdf(f"in/{name}.pdf", "New.")
    status, _, messages = run("in", "-o", "out")
    assert (status, messages.count("--overwrite")) == (1, 2)
    assert files_in("out") == {"a.md": "New.\n", "b.md": "Edited.", "c.md": "My own."}

    assert run("in/c.pdf", "-o", "out/c.md")[0] == 0
    assert run("in/b.pdf", "-o", "out", "--overwrite")[0] == 0
    assert set(files_in("out").values()) == {"New.\n"}


def test_an_edited_chapter_keeps_the_others_as_they_are(run, book):
    run(book(), "--split", "1", "-o", "out")
    Path("out/03-3-cheese.md").write_text("Edited.")
    before = files_in("out")
    assert run("book.pdf", "--split", "1", "--page-markers", "-o", "out")[0] == 1
    assert files_in("out") == before


def test_a_missing_extra_is_said_once(run, pdf):
    Path("pypdfium2.py").write_text("raise ImportError")
    status, _, messages = run(pdf("a.pdf"), pdf("b.pdf"), "--images", "-o", "out")
    assert (status, messages.count("pip install")) == (2, 1)


@pytest.mark.parametrize(
    "arguments", [[], ["--format", "json"], ["--page-markers"], ["toc"], ["inspect"]]
)
def test_a_documents_control_characters_do_not_reach_the_terminal(run, arguments):
    name = "<FEFF" + "Title\x1b[2J\x9b\x07".encode("utf-16-be").hex() + ">"
    body = "".join(text("Words of a paragraph, in its usual size.", y=y) for y in (140, 154, 168))
    data = make_pdf(
        f"/Span<</ActualText {name}>>BDC {text('Title', size=24, font='F2')} EMC {body}",
        catalog=f"/PageLabels<</Nums[0<</P {name}>>]>>",
        trailer=f"/Info<</Title {name}/Producer {name}>>",
    )
    status, output, messages = run(*arguments, "-", given=data)
    assert (status, "Title" in output) == (0, True)
    assert not set("\x1b\x9b\x07") & set(output + messages)


def test_a_password_is_needed_and_used(run, book):
    with pikepdf.open(book(20)) as plain:
        plain.save("locked.pdf", encryption=pikepdf.Encryption(user="pw", owner="o"))
    status, _, messages = run("locked.pdf")
    assert (status, "password" in messages) == (1, True)
    assert run("locked.pdf", "--password", "pw") == run("book.pdf")


def test_any_number_of_jobs_gives_the_same_bytes(run, book):
    book(50)
    alone = run("book.pdf", "--format", "json", "--jobs", "1")
    assert len(json.loads(alone[1])["pages"]) == 50
    assert run("book.pdf", "--format", "json", "--jobs", "3") == alone


def test_split_writes_a_file_for_each_chapter(run, book):
    assert run(book(), "--split", "1", "-o", "out")[0] == 0
    assert sorted(files_in("out")) == ["01-1-apples.md", "02-2-bread.md", "03-3-cheese.md"]


def test_pictures_are_saved_where_the_markdown_points(run):
    picture = "q 300 0 0 200 72 400 cm BI /W 2 /H 2 /BPC 8 /CS /G ID \x10\x80\x80\x10 EI Q\n"
    Path("a.pdf").write_bytes(make_pdf(picture + text("Figure 1. A chequerboard.", y=420)))
    assert run("a.pdf", "--images", "-o", "out/my notes.md")[0] == 0
    [saved] = Path("out/my notes_images").iterdir()
    assert f"](my%20notes_images/{saved.name})" in Path("out/my notes.md").read_text()


def test_inspect_draws_the_chosen_page(run, book):
    assert run("inspect", book(), "--pages", "2", "-o", "page.html")[0] == 0
    html = Path("page.html").read_text("utf-8")
    assert (html.count("<svg"), "Bread" in html, "Apples" in html) == (1, True, False)


def test_a_closed_pipe_is_no_error(run, pdf):
    reader, writer = os.pipe()
    os.close(reader)
    assert run(pdf("a.pdf"), stdout=writer) == (0, "", "")
    assert run("missing.pdf", "a.pdf", "-o", "out", "--jobs", "1", stderr=writer)[0] == 1
    assert list(files_in("out")) == ["a.md"]
    os.close(writer)


@linux
def test_a_failed_write_keeps_the_old_file_and_leaves_nothing_else(run, book):
    import resource

    Path("out").mkdir()
    Path("out/book.md").write_text("old")
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (99, 99))
    status, _, messages = run(book(), "-o", "out/book.md", preexec_fn=limit)
    assert (status, "Cannot write out/book.md: File too large." in messages) == (1, True)
    assert files_in("out") == {"book.md": "old"}


@linux
def test_a_full_disk_behind_standard_output_is_reported(run, pdf):
    with open("/dev/full", "wb") as full:
        status, _, messages = run(pdf("a.pdf"), stdout=full)
    assert status == 1
    assert messages == "a.pdf: Cannot write standard output: No space left on device.\n"


@linux
def test_closed_standard_input_is_named_as_the_cause(run):
    status, _, message = run("-", preexec_fn=partial(os.close, 0))
    assert status == 1
    assert "standard input: It is closed" in message


@linux
def test_messages_stay_out_of_the_result_when_standard_error_is_closed(run, book):
    assert run("toc", book(), preexec_fn=partial(os.close, 2))[:2] == run("toc", "book.pdf")[:2]


@linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupt_keeps_finished_files_and_ends_the_workers(start, pdf, name):
    number = signal.Signals[name]
    heed = partial(signal.signal, number, signal.SIG_DFL)  # the test run may be ignoring it
    pdf("in/a.pdf")
    pdf("in/b/a.pdf").rename("in/A.pdf")  # the name clash is reported once a.pdf is saved
    os.mkfifo("in/endless.pdf")
    process = start("in", "-o", "out", "--jobs", "2", start_new_session=True, preexec_fn=heed)
    assert b"same name" in process.stderr.readline()
    process.send_signal(number)
    assert process.communicate(timeout=60) == (b"", b"")  # a live worker would hold the pipes
    assert process.returncode == -number
    assert files_in("out")["a-2.md"] == "Some words.\n"
    assert set(files_in("out")) <= {"A.md", "a-2.md"}


@linux
def test_a_terminal_is_asked_for_the_password(start, book):
    with pikepdf.open(book(20)) as plain:
        plain.save("locked.pdf", encryption=pikepdf.Encryption(user="pw", owner="o"))
    keyboard, terminal = os.openpty()
    process = start("locked.pdf", stdin=terminal, stderr=terminal, start_new_session=True)
    os.close(terminal)
    for prompt, answer in [(b"Password: ", b"no\n"), (b"Try again: ", b"pw\n")]:
        screen = b""
        while prompt not in screen:
            screen += os.read(keyboard, 1000)
        os.write(keyboard, answer)
    assert process.communicate(timeout=60)[0].startswith(b"# 1 Apples")
    os.close(keyboard)


def test_like_notices_share_a_line():
    notices = [Notice("scan", page, "A scan.", "Use OCR.") for page in (1, 2, 3, 7)]
    notices.append(Notice("damaged", None, "Damaged.", "Check it."))
    notices += [Notice("hidden", page, f"Hid {page}.", "Look.") for page in (4, 5, 6)]
    assert summarise(notices) == [
        "Pages 1-3,7: A scan. Use OCR.",
        "Damaged. Check it.",
        "Page 4: Hid 4. Likewise on pages 5-6. Look.",
    ]
