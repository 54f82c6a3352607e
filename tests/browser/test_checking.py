"""Checking a result against its source."""

import pytest
from playwright.sync_api import expect

from browser import documents
from browser.acts import clipboard, download, edit, press
from browser.documents import word
from handmade import HEIGHT, WIDTH, make_pdf, text
from tools.environment import NODE_MODULES


def block(tab, number):
    return tab.page.locator(".prose p", has_text=f"{word(number)}:")


def sheet(tab, page):
    return tab.page.locator(f".sheet[data-page='{page}']")


def with_hidden_text():
    secret = "1 g " + text("These words are white on white, so nobody sees them.", y=700)
    short = "1 g " + text("Gone", y=700)
    pages = [documents.chapter(1), documents.chapter(2) + short, documents.chapter(3) + secret]
    return make_pdf(*pages, trailer="/Info<</Producer(Test Press)/Title(Confidential)>>")


def test_a_click_on_either_side_lights_up_the_other_even_after_edits(site, save):
    markdown = site.convert(save(documents.book()))
    edit(site, "A new opening.\n\nAnd more of it.\n\n" + markdown.replace("spring", "autumn"))
    expect(site.page.locator(".prose")).to_contain_text("A new opening.")
    press(site, "Compare")

    block(site, 23).click()
    light = sheet(site, 2).locator(".lit")
    expect(light).to_be_in_viewport()
    page, box = sheet(site, 2).bounding_box(), light.bounding_box()
    assert (box["y"] - page["y"]) / page["height"] * HEIGHT == pytest.approx(301, abs=3)

    scale = page["width"] / WIDTH
    sheet(site, 3).click(position={"x": 200 * scale, "y": 430 * scale})
    expect(site.page.locator(".prose .lit")).to_contain_text(word(35))
    expect(block(site, 35)).to_be_in_viewport()


def test_a_thousand_pages_scroll_in_step_and_can_be_edited_with_little_in_the_page(site, save):
    markdown = site.convert(save(documents.book(1000)))
    site.page.locator(".outline .row", has_text=f"700 About {word(700)}").click()
    expect(site.page.locator(".prose .lit")).to_have_text(f"700 About {word(700)}")
    expect(site.page.locator(".prose .lit")).to_be_in_viewport()
    expect(sheet(site, 700).locator("canvas")).to_be_in_viewport()

    pitch = sheet(site, 701).bounding_box()["y"] - sheet(site, 700).bounding_box()["y"]
    site.page.hover(".pdf")
    site.page.mouse.wheel(0, -300 * pitch)
    expect(block(site, 4002)).to_be_in_viewport()
    site.page.hover(".preview")
    site.page.mouse.wheel(0, -1e7)
    expect(sheet(site, 1)).to_be_in_viewport()
    site.page.wait_for_function("() => document.querySelectorAll('canvas, .prose p').length < 300")

    press(site, "Edit")
    site.page.locator(".outline .row", has_text=f"900 About {word(900)}").click()
    site.page.locator(".cm-line", has_text=f"900 About {word(900)}").click()
    site.page.keyboard.type(" mended")
    expect(site.page.locator(".prose .lit")).to_have_text(f"900 About {word(900)} mended")
    assert site.page.locator(".cm-line").count() < 300
    edited = markdown.replace(f"About {word(900)}\n", f"About {word(900)} mended\n")
    assert download(site, "markdown").decode() == edited
    assert site.markdown == edited


def test_a_notice_is_translated_and_jumps_to_its_page(site, save):
    site.convert(save(with_hidden_text()))
    expect(site.page.locator(".notices p")).to_be_hidden()  # as nothing needs doing
    site.page.click(".notices summary")
    press(site, "Page 3")
    expect(sheet(site, 3)).to_be_in_viewport()
    press(site, "中文")
    expect(site.page.locator(".notices p")).to_contain_text("47 个在页面上看不见")


def test_a_report_has_nothing_of_the_document(site, save):
    site.convert(save(with_hidden_text(), "merger.pdf"))
    press(site, "Report a problem")
    press(site, "Copy report")
    expect(site.page.locator(".toast")).to_have_text("Report copied")
    report = clipboard(site)
    assert "Test Press" in report
    assert "hidden-text (3)" in report
    assert not any(words in report for words in ("merger", "Confidential", "committee", "white"))


def test_the_preview_shows_formulas_and_footnotes(site, save):
    site.convert(save(documents.book(1)))
    edit(site, "It costs \\$5, $x^2$.[^1]\n\n$$\n\\frac{a}{b} \\tag{1}\n$$\n\n[^1]: Roughly.\n")
    expect(site.page.locator(".prose .katex")).to_have_count(2)
    expect(site.page.locator(".prose p").first).to_contain_text("It costs $5")
    expect(site.page.locator(".prose p").last).to_have_text("1 Roughly.")


def test_the_keyboard_reaches_a_result_and_its_outline(site):
    def tab_to(name):
        for _ in range(30):
            site.page.keyboard.press("Tab")
            if site.page.evaluate("document.activeElement.textContent").startswith(name):
                return
        pytest.fail(f"Tab never reaches {name}")

    tab_to("Try a sample")
    site.page.keyboard.press("Enter")
    site.result()
    tab_to("Download")
    site.page.keyboard.press("Enter")
    tab_to("JSON")
    site.page.keyboard.press("Escape")
    expect(site.page.locator("[data-download=json]")).to_be_hidden()
    tab_to("Edit outline")
    for key in ("Tab", "ArrowDown", "Enter"):
        site.page.keyboard.press(key)
    second = site.page.locator(".outline .row span").nth(1).inner_text()
    expect(site.page.locator(".prose .lit")).to_have_text(second)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 1280), ("light", 360)])
def test_no_screen_breaks_an_accessibility_rule_or_overflows(visit, save, scheme, width):
    tab = visit(color_scheme=scheme, viewport={"width": width, "height": 800}).open()
    page = tab.page
    page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8"))

    def check():
        violations = page.evaluate("axe.run()")["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []
        assert page.evaluate("document.documentElement.scrollWidth") == width

    page.click("header summary")
    check()
    press(tab, "Try a sample")
    expect(page.locator(".prose table")).to_be_visible()
    page.click(".toolbar summary")
    check()
    tab.convert(save(with_hidden_text()))
    for view in page.locator(".views button").all():
        view.click()
        check()
    press(tab, "Edit outline")
    check()
    press(tab, "Report a problem")
    check()
    press(tab, "Close")
    tab.choose(save(documents.encrypted(documents.book(), "secret")))
    tab.wait_for("error")
    check()
