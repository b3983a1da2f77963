"""Registers a model that passed the gate, and makes it champion."""

import json
from pathlib import Path
from typing import Any

from modsite.errors import ModsiteError
from modsite.evaluation.gate import Verdict
from modsite.files import atomic_folder, read_json, write_json
from modsite.registry.store import open_store
from modsite.registry.versions import Registry


def register(evaluated: Path, gated: Path, out: Path, tracking_uri: str) -> None:
    """`result.json` says what became of the model, whatever the verdict."""
    summary = read_json(evaluated / "summary.json")
    verdict = Verdict.model_validate_json((gated / "verdict.json").read_bytes())
    if verdict.digest != summary["digest"]:
        raise ModsiteError(f"{gated}: the verdict is for another model than {evaluated}")
    with open_store(tracking_uri) as store:
        registry = Registry(store)
        version = registry.holding(verdict.target, verdict.digest)
        outcome = "unchanged" if version and version.promoted else verdict.outcome
        if outcome == "passed":
            from modsite.registry.pyfunc import log_pyfunc

            source = log_pyfunc(store, verdict.run_id, evaluated / "bundle")
            version = registry.promote(verdict, source, _lineage(summary))
        champion = registry.aliased(verdict.target)
    result = {
        "target": verdict.target,
        "outcome": "promoted" if outcome == "passed" else outcome,
        "reason": verdict.reason,
        "version": version.number if version else None,
        "champion": champion.number if champion else None,
        "metrics": summary["metrics"],
    }
    with atomic_folder(out) as draft:
        write_json(draft / "result.json", result)


def _lineage(summary: dict[str, Any]) -> dict[str, str]:
    metrics = summary["metrics"]
    return {
        **{key: summary[key] for key in ("architecture", "data_hash", "code_version")},
        "hyperparameters": json.dumps(summary["hyperparameters"]),
        "judged_on": metrics["judged_on"],
        "judged_auroc": repr(metrics["judged"]["auroc"]["value"]),
        "cv_auroc": repr(metrics["cv"]["auroc"]),
    }
