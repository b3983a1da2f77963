"""Gathers all that is known of a target into a page, and logs it with the model's MLflow run."""

import csv
from pathlib import Path

from modsite.evaluation.gate import Verdict
from modsite.explain import report as parts
from modsite.explain.page import BLOCKS, write_page
from modsite.files import atomic_folder, read_json, write_json
from modsite.registry import runs
from modsite.registry.store import open_store
from modsite.steps.compare import RESULTS


def report(
    dataset: Path,
    tuned: Path,
    evaluated: Path,
    explained: Path,
    compared: Path,
    gated: Path,
    out: Path,
    tracking_uri: str,
) -> None:
    """`report.html` stands alone, and `section.json` is its part of the run's page."""
    summary, extra = read_json(evaluated / "summary.json"), read_json(compared / RESULTS)
    verdict = Verdict.model_validate_json((gated / "verdict.json").read_bytes())
    blocks = [
        parts.verdict_block(verdict),
        parts.data_block(read_json(dataset / "checks.json"), summary["metrics"]["counts"]),
        parts.search_block(read_json(tuned / "trials.json"), summary),
        *parts.figure_blocks(summary["metrics"], evaluated),
        *read_json(explained / BLOCKS),
        *extra["blocks"],
    ]
    row = parts.overview_row(summary, verdict)
    row |= {n.split("/")[0]: v for n, v in extra["metrics"].items() if n.endswith("/judged_auroc")}
    row.pop("chosen", None)
    curves = extra["curves"] | {
        "chosen": _columns(evaluated / "roc.csv") | _columns(evaluated / "pr.csv")
    }
    with atomic_folder(out) as draft, open_store(tracking_uri) as store:
        write_page(draft / "report.html", f"modsite: {verdict.target}", {verdict.target: blocks})
        write_json(draft / "section.json", {"row": row, "curves": curves, "blocks": blocks})
        files = [draft / "report.html", *explained.glob("*.*"), *compared.glob("*.tsv")]
        runs.record_report(store, verdict, [f for f in files if f.name != BLOCKS], extra["metrics"])


def _columns(path: Path) -> dict[str, list[float]]:
    columns = zip(*csv.reader(path.read_text().splitlines()), strict=True)
    return {name: [float(value) for value in values] for name, *values in columns}
