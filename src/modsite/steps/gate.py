"""Judges a model against its floors, the baseline and the champion, and records its runs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from modsite.config import Target
from modsite.errors import ModsiteError
from modsite.evaluation.gate import Rival, Verdict, judge
from modsite.evaluation.reload import load_fault
from modsite.files import atomic_folder, read_json, say
from modsite.registry import runs
from modsite.registry.store import open_store
from modsite.registry.versions import Registry, Version

_MIN_SHARED_GROUPS = 5


def gate(
    target: Target,
    dataset: Path,
    tuned: Path,
    evaluated: Path,
    out: Path,
    tracking_uri: str,
    override: str | None = None,
    tags: Mapping[str, str] | None = None,
) -> Verdict:
    """A rejection is a result like any other. `tags` go on the MLflow runs."""
    summary = read_json(evaluated / "summary.json")
    with open_store(tracking_uri, create=True) as store:
        registry = Registry(store)
        version = registry.holding(target.name, summary["digest"])
        if version and version.verdict and version.promoted:
            verdict = version.verdict.model_copy(update={"outcome": "unchanged"})
        elif version and version.verdict and _half_promoted(registry, version):
            verdict = version.verdict
        else:
            champion = registry.aliased(target.name)
            rival = _rival(registry, champion, summary, dataset, evaluated) if champion else None
            fault = load_fault(evaluated / "bundle")
            metrics, digest = summary["metrics"], summary["digest"]
            verdict = judge(target.name, digest, metrics, target.gate, rival, fault, override)
            files = [
                evaluated / name for name in ("roc.png", "pr.png", "losses.png", "summary.json")
            ]
            trials = read_json(tuned / "trials.json")
            run_id = runs.record(
                store, summary, trials, [*files, dataset / "checks.json"], tags or {}
            )
            verdict = verdict.model_copy(update={"run_id": run_id})
            runs.record_verdict(store, verdict)
    with atomic_folder(out) as draft:
        (draft / "verdict.json").write_text(verdict.model_dump_json(indent=1), encoding="utf-8")
    say(f"{target.name}: {verdict.outcome}{f': {verdict.reason}' if verdict.reason else ''}")
    return verdict


def _half_promoted(registry: Registry, version: Version) -> bool:
    """A run was killed while registering it, and nothing else has become champion since."""
    champion = registry.aliased(version.target)
    judged_against = version.verdict.champion if version.verdict else None
    return (champion.number if champion else None) in (version.number, judged_against)


def _rival(
    registry: Registry, champion: Version, summary: dict[str, Any], dataset: Path, evaluated: Path
) -> Rival:
    # Imported here because an unchanged model, the usual case, needs neither torch nor pandas.
    import pandas as pd

    from modsite.data.dataset import Dataset
    from modsite.evaluation.figures import row_logits, shared_rows
    from modsite.metrics.intervals import paired_gain
    from modsite.registry.loading import load

    earlier = [v for v in registry.versions(champion.target) if v.number <= champion.number]
    older_data = summary["data_hash"] not in {v.tags.get("data_hash") for v in earlier}
    known = champion.number, float(champion.tags.get("cv_auroc", "-inf")), older_data
    try:
        bundle = load(registry, champion).bundle
    except ModsiteError as error:
        return Rival(*known, gain=None, no_rows=str(error))
    data = Dataset.load(dataset)
    rows = shared_rows(data, bundle)
    if min(rows.group[rows.label == label].nunique() for label in (0, 1)) < _MIN_SHARED_GROUPS:
        return Rival(*known, gain=None)
    ours = pd.read_parquet(evaluated / "judged.parquet").logit[rows.index]
    return Rival(*known, paired_gain(rows.label, ours, row_logits(bundle, data, rows), rows.group))
