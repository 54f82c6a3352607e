"""OCR in the page, with the real models."""

import pytest
from playwright.sync_api import expect

from scanned import BILINGUAL, CHINESE, ENGLISH, photographs, saved, scan, typeset


@pytest.fixture(scope="module")
def bilingual(tmp_path_factory):
    file = tmp_path_factory.mktemp("scans") / "notice.pdf"
    file.write_bytes(scan(BILINGUAL, angle=91))
    return file


def assert_read(markdown):
    assert markdown.strip("# \n").split("\n\n") == ["Harbour notice", ENGLISH, CHINESE]


def test_ocr_is_offered_with_its_size_and_works_again_offline(visit, server, bilingual):
    site = visit(service_workers="allow").open()
    site.wait_until_offline_ready()
    site.choose(bilingual)
    offer = site.page.get_by_role("button", name="Read with OCR")
    expect(offer).to_contain_text("MB download")
    assert not [path for _, path in server.requests if "/packs/ocr-" in path]

    offer.click()
    site.wait_for("done")
    assert_read(site.markdown)

    server.stop()
    site.open().page.check("#ocr")
    assert_read(site.convert(bilingual))


def test_a_failed_download_is_tried_again_on_a_photograph(site, tmp_path):
    photograph = tmp_path / "notice.png"
    photograph.write_bytes(saved(photographs(typeset(BILINGUAL))[0], "PNG"))
    site.page.context.route("**/recogniser.onnx", lambda route: route.abort(), times=1)
    site.page.check("#ocr")
    site.choose(photograph)
    site.wait_for("error")
    site.page.get_by_role("button", name="Try again").click()
    site.wait_for("done")
    assert_read(site.markdown)


def test_stopping_keeps_the_pages_already_read(site, tmp_path):
    file = tmp_path / "long.pdf"
    file.write_bytes(
        scan("#pagebreak()".join(f"#v(4cm)\n{n} ships came. {ENGLISH}" for n in range(40)))
    )
    site.page.check("#ocr")
    site.choose(file)
    expect(site.page.get_by_text("of 40")).to_contain_text("left")
    site.page.get_by_role("button", name="Stop and keep what is read").click()
    assert 0 < site.result().count("ships came") < 40
    expect(site.page.get_by_role("button", name="Read with OCR")).to_be_visible()
