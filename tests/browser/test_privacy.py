"""Nothing runs, nothing leaves, and nothing stays."""

import pytest
from playwright.sync_api import expect

from browser import documents
from browser.acts import download, edit, press
from handmade import make_pdf, text
from tools.server import Server

STORED = """async () => ({
  keys: [...Object.keys(localStorage), ...Object.keys(sessionStorage), ...document.cookie],
  databases: await indexedDB.databases(),
  cached: await caches.keys()
    .then(names => Promise.all(names.map(async name => (await caches.open(name)).keys())))
    .then(stores => stores.flat().map(request => request.url)),
})"""
SNAPSHOTS = """async () => {
  const store = await caches.open((await caches.keys())[0]);
  const { url } = (await store.keys()).find(({ url }) => url.includes("/snapshot/"));
  const digest = await crypto.subtle.digest("SHA-1", await (await store.match(url)).arrayBuffer());
  return { [url]: new Uint8Array(digest).join() };
}"""
REACH = """url => Promise.allSettled([
  fetch(url, { mode: "no-cors" }),
  import(url + "script.js"),
]).then(results => results.map(result => result.status))"""


@pytest.fixture
def elsewhere(tmp_path):
    """A second local server, which should never hear from the page."""
    with Server(tmp_path) as server:
        yield server


def test_markup_in_a_file_or_an_edit_stays_text(visit, save, server, elsewhere, hosted):
    image = f"<img src={elsewhere.url}a onerror=ran=1>"
    lines = [image, "<script>ran=1</script>", f"![a]({elsewhere.url}b)", "A link to press"]
    data = make_pdf(
        documents.heading("<b onclick=ran=1>Title</b>")
        + "".join(text(line, y=150 + 50 * row) for row, line in enumerate(lines)),
        page="/Annots[<</Subtype/Link/Rect[70 495 200 515]/A<</S/URI/URI(javascript:ran=1)>>>>]",
        trailer=f"/Info<</Title({image})/Producer({image})>>",
        catalog="/OpenAction<</S/JavaScript/JS(ran=1)>>",
    )
    tab, requests = visit(), []
    page = tab.page
    page.context.on("request", lambda request: requests.append(request))
    # The policy is the last defence: the sanitiser should leave it nothing to block.
    page.add_init_script("addEventListener('securitypolicyviolation', e => ran = e.blockedURI)")
    name = "<img src=x onerror=ran=1>.pdf"
    tab.open().page.set_input_files(
        "input[type=file]", {"name": name, "mimeType": "application/pdf", "buffer": data}
    )
    tab.result()
    for line in lines:
        page.locator(".prose").get_by_text(line).click()
    expect(page.locator(".toolbar h1")).to_have_text(name)
    expect(page.locator(".sheet canvas")).to_be_visible()
    assert page.locator(".prose :is(a, img, script, b)").count() == 0

    edit(
        tab,
        f"{image}\n\n![b]({elsewhere.url}c) ![c](own.png) <a href='javascript:ran=1'>press</a>\n\n"
        f"<iframe src={elsewhere.url}></iframe><link rel=prefetch href={elsewhere.url}>\n\n"
        f"<meta http-equiv=refresh content='0;{elsewhere.url}'><svg onload=ran=1></svg>\n\n"
        f"<table background={elsewhere.url}><tr><td style='background:url(x)'>cell</table>\n\n"
        f"$\\includegraphics{{{elsewhere.url}}} \\href{{javascript:ran=1}}{{x}}$ The end.",
    )
    expect(page.locator(".prose .katex")).to_be_visible()
    page.locator(".prose").get_by_text("press").click()
    download(tab, "markdown")

    assert page.evaluate("window.ran") is None
    assert elsewhere.requests == []
    assert all(
        r.url.removeprefix("blob:").startswith(server.url.removesuffix("some/path/"))
        for r in requests
    )
    for method, path in server.requests:
        assert method == "GET"
        assert (hosted / path[1:]).exists()


def test_neither_the_page_nor_a_worker_can_reach_another_server(visit, save, elsewhere):
    tab = visit(service_workers="allow").open()
    tab.wait_until_offline_ready()
    tab.convert(save(documents.book()))
    expect(tab.page.locator(".sheet canvas").first).to_be_visible()
    assert len(tab.page.workers) >= 2  # the converter's and the PDF viewer's
    for scope in (tab.page, *tab.page.workers):
        assert scope.evaluate(REACH, elsewhere.url) == ["rejected"] * 2
    assert elsewhere.requests == []

    unbound = tab.page.context.new_page()
    unbound.goto(tab.url + "licences.txt")
    assert unbound.evaluate(REACH, elsewhere.url)[0] == "fulfilled"


def test_only_the_sites_own_files_are_stored(site, save, server, hosted):
    before = site.page.evaluate(SNAPSHOTS)
    site.choose(save(documents.encrypted(documents.book(), "secret")))
    site.page.get_by_label("Password").fill("secret")
    press(site, "Open")
    site.result()
    stored = site.page.evaluate(STORED)
    assert (stored["keys"], stored["databases"]) == ([], [])
    others = [url for url in stored["cached"] if not (hosted / url.split("/", 3)[3]).is_file()]
    assert others == list(before)
    assert site.page.evaluate(SNAPSHOTS) == before  # it dates from before the file was opened
