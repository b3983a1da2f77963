import gzip

import pytest
from playwright.sync_api import expect
from support import cli, random_text, server

from modsite.workspace import EXAMPLE

expect.set_options(timeout=30_000)


@pytest.fixture
def page(browser, http):
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on(
        "request", lambda r: "127.0.0.1" in r.url or r.url.startswith("data:") or faults.append(r)
    )
    page.goto(str(http.base_url))
    expect(page.locator("#targets input")).to_have_count(10)
    yield page
    assert not faults


def download(page, button):
    with page.expect_download() as started:
        page.get_by_text(button).click()
    return started.value.path().read_text()


def test_the_example_its_tracks_table_threshold_and_downloads(page):
    expected = cli("scan", EXAMPLE).stdout
    calls = page.locator("#calls tbody tr")
    page.get_by_text("Load an example").click()
    expect(calls).to_have_count(expected.count("\n") - 1)
    expect(page.locator("#tracks circle")).to_have_count(calls.count())
    assert download(page, "Download TSV") == expected

    page.get_by_role("button", name="Position").click()
    positions = [int(text) for text in calls.locator("td:nth-child(2)").all_inner_texts()]
    assert positions == sorted(positions)

    page.locator("#threshold").fill("8")
    expect(page.locator("#cut")).to_have_text("0.1")
    expect(calls).to_have_count(cli("scan", EXAMPLE, "--max-p", 0.1).stdout.count("\n") - 1)
    assert download(page, "Download BED").count("\n") == calls.count()

    page.locator("#cards summary").first.click()
    expect(page.locator("#cards details").first).to_contain_text("independent groups")


def test_an_uploaded_header_stays_text_and_errors_are_shown(page, tmp_path):
    header = "<script>alert(1)</script><img/src=x>"
    fasta = f">{header}\n{random_text(2000)}\n>=1+1\n{random_text(2000)}\n"
    (tmp_path / "x.fa.gz").write_bytes(gzip.compress(fasta.encode()))
    page.locator("#file").set_input_files(tmp_path / "x.fa.gz")
    page.locator("#scan").click()
    expect(page.locator("#tracks figcaption b")).to_have_text([header, "=1+1"])
    assert page.locator("main img, main script").count() == 0
    assert "\n'=1+1\t" in download(page, "Download TSV")

    page.locator("#fasta").fill(">p\nMKLEF")
    page.locator("#scan").click()
    expect(page.locator("#status")).to_contain_text("is this a protein?")
    expect(page.locator("#results")).to_be_hidden()


def test_the_api_docs_need_nothing_from_outside(page, http):
    page.goto(f"{http.base_url}/docs")
    expect(page.get_by_text("/v2/models/{name}/infer", exact=True)).to_be_visible()


def test_the_page_asks_for_the_token(browser, tmp_path):
    with server(tmp_path, "-t", "psi", MODSITE_TOKEN="t" * 20) as http:
        page = browser.new_page()
        page.goto(str(http.base_url))
        page.locator("#token").fill("t" * 20)
        page.get_by_text("Connect").click()
        expect(page.locator("#targets input")).to_have_count(1)
