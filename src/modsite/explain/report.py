"""A target's part of the report, from what its steps wrote."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from modsite.evaluation.gate import Verdict
from modsite.explain.page import Block, block
from modsite.metrics.intervals import Estimate
from modsite.metrics.scores import LABELS


def data_block(checks: Mapping[str, Any], counts: Mapping[str, int]) -> Block:
    aside = ", ".join(f"{count:,} {cause}" for cause, count in checks["set_aside"].items())
    lines = [f"{checks['examples']:,} examples were given. Set aside: {aside or 'none'}."]
    lines += [finding["message"] for finding in checks["findings"]]
    rows = []
    for split, name in (("train", "training"), ("heldout", "held out"), ("null", "null set")):
        for role in ("labelled", "weak", "background"):
            sizes = {c: counts.get(f"{split}_{role}_{c}", 0) for c in ("positives", "negatives")}
            groups = counts.get(f"{split}_groups", "") if role == "labelled" else ""
            if any(sizes.values()):
                rows.append({"rows": f"{name}, {role}", **sizes, "groups": groups})
    return block("Data checks", "\n".join(lines), rows=rows)


def search_block(trials: Sequence[Mapping[str, Any]], summary: Mapping[str, Any]) -> Block:
    chosen = ", ".join(f"{name} {value}" for name, value in summary["hyperparameters"].items())
    settings = [trial["hyperparameters"] for trial in trials]
    varied = {k for each in settings for k in each if len({str(s.get(k)) for s in settings}) > 1}
    rows = [
        {"trial": t["number"], "CV AUROC": t["auroc"], "folds run": len(t["folds"])}
        | {"architecture": t["architecture"]}
        | {name: value for name, value in t["hyperparameters"].items() if name in varied}
        for t in trials
    ]
    how = "Chosen by cross-validation" if trials else "The space holds one recipe"
    return block("Search", f"{how}: {summary['architecture']}, with {chosen}.", rows=rows)


def figure_blocks(metrics: Mapping[str, Any], evaluated: Path) -> list[Block]:
    folds = [*enumerate(metrics["folds"]), ("mean", metrics["cv"])]
    parts = {"model": metrics["judged"], "k-mer baseline": metrics["baseline"]}
    judged = [
        {"": LABELS[name]} | {who: Estimate(**p[name]) for who, p in parts.items() if name in p}
        for name in metrics["judged"]
    ]
    text = (
        f"{metrics['positives']:,} positives in {metrics['groups']:,} groups, against "
        f"{metrics['negatives']:,} negatives, with 95% intervals over groups. Sn, Sp, ACC and MCC "
        f"are at {metrics['cut']}."
    )
    blocks = [
        block("Folds", rows=[{"fold": n} | {LABELS[k]: v for k, v in f.items()} for n, f in folds]),
        block("Curves", pictures=[evaluated / f"{name}.png" for name in ("roc", "pr", "losses")]),
        block(f"Model and baseline, {metrics['judged_on']}", text, rows=judged),
    ]
    if probes := metrics.get("probes"):
        rows = [
            {"": who, "average precision": own["average_precision"], "r": own["pearson_r"] or ""}
            for who, own in (("model", probes), ("7-mer baseline", probes["baseline"]))
        ]
        text = f"The strongest {probes['top']:,} of {probes['count']:,} are the positives."
        blocks.append(block("Probes", text, rows=rows))
    return blocks


def verdict_block(verdict: Verdict) -> Block:
    rows = [
        {"rule": rule.name, "": "passed" if rule.passed else "FAILED", "why": rule.detail}
        for rule in verdict.rules
    ]
    earlier = "This model is registered already, with the verdict below."
    text = earlier if verdict.outcome == "unchanged" else ""
    return block(f"Verdict: {verdict.outcome}", text, rows=rows)


def overview_row(summary: Mapping[str, Any], verdict: Verdict) -> dict[str, Any]:
    metrics = summary["metrics"]
    row = {
        "target": summary["target"],
        "architecture": summary["architecture"],
        "CV AUROC": metrics["cv"]["auroc"],
        "AUROC": str(Estimate(**metrics["judged"]["auroc"])),
        "baseline": metrics["baseline"]["auroc"]["value"],
        "Sn at 5%": metrics["judged"]["sn_at_5pct"]["value"],
        "judged on": f"{metrics['judged_on']}, {metrics['groups']} groups",
        "verdict": verdict.outcome,
    }
    if probes := metrics.get("probes"):
        row["probes: AP"] = probes["average_precision"]
        row["baseline's AP"] = probes["baseline"]["average_precision"]
    return row
