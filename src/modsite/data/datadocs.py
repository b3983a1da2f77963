"""Running Great Expectations suites, and keeping their results as Data Docs that work offline."""

import re
import shutil
from pathlib import Path
from typing import Any

import great_expectations as gx
import pandas as pd

_OUTSIDE_TAGS = re.compile(
    r"""<script[^>]*src=["']https?://.*?</script>|<(?:link|img)[^>]*=["']https?://[^>]*>"""
    r"|@import url\([^)]*\);?",
    re.DOTALL,
)
# The pages lean on Bootstrap from a CDN, which is cut out; this stands in for it.
_HEAD = """<head>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px system-ui, sans-serif; margin: 1em 2em; }
table { border-collapse: collapse; margin-bottom: 1em; }
td, th { border-bottom: 1px solid #ddd; padding: .3em .8em; text-align: left; }
.badge { background: #e8e8e8; border-radius: 3px; padding: 0 .3em; }
#section-1-content-block-3 { display: none; }
.modal, .navbar, .d-none, footer, button, .btn, .col-lg-2, .col-md-2 { display: none; }
.fa-check-circle::before { content: "passed"; color: #17753a; font-style: normal; }
.fa-times::before { content: "failed"; color: #b3261e; font-style: normal; }
</style>"""


class Checker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._context = gx.get_context(mode="ephemeral")
        self._context.variables.progress_bars = {"globally": False}
        self._source = self._context.data_sources.add_pandas("modsite")

    def failing_rows(self, name: str, table: pd.DataFrame, rules: list[Any]) -> list[list[int]]:
        """For each expectation, the index of every row that breaks it."""
        for number, rule in enumerate(rules):
            rule.meta = {"number": number}
        suite = self._context.suites.add(gx.ExpectationSuite(name=name, expectations=rules))
        batch = self._source.add_dataframe_asset(name).add_batch_definition_whole_dataframe(name)
        definition = gx.ValidationDefinition(name=name, data=batch, suite=suite)
        outcome = self._context.validation_definitions.add(definition).run(
            batch_parameters={"dataframe": table},
            result_format={"result_format": "COMPLETE", "return_unexpected_index_query": False},
        )
        results = sorted(outcome.results, key=lambda each: each.expectation_config.meta["number"])
        return [each.result["unexpected_index_list"] for each in results]

    def write_docs(self) -> None:
        for site in self._context.get_site_names():
            self._context.delete_data_docs_site(site)
        backend = {"class_name": "TupleFilesystemStoreBackend", "base_directory": str(self._folder)}
        self._context.add_data_docs_site(
            "modsite",
            {"class_name": "SiteBuilder", "store_backend": backend, "show_how_to_buttons": False},
        )
        self._context.build_data_docs()
        shutil.rmtree(self._folder / "static")
        for page in self._folder.rglob("*.html"):
            html = _OUTSIDE_TAGS.sub("", page.read_text(encoding="utf-8"))
            page.write_text(html.replace("<head>", _HEAD, 1), encoding="utf-8")
        self._write_index()

    def _write_index(self) -> None:
        """Great Expectations' own index is drawn by a script from a CDN."""
        links = "".join(
            f'<li><a href="{page.relative_to(self._folder).as_posix()}">{suite.name}</a></li>'
            for suite in sorted((self._folder / "validations").iterdir())
            for page in suite.rglob("*.html")
        )
        html = f"<!doctype html>{_HEAD}<title>Data Docs</title></head><h1>Data Docs</h1><ul>{links}"
        (self._folder / "index.html").write_text(html, encoding="utf-8")
