"""A target's parent run, with its trials and folds beneath it.

Runs are written from the steps' outputs once they are all there. So a step that came from a cache
is recorded like any other, and training needs no connection to MLflow.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mlflow.entities import Metric, Param

from modsite.evaluation.gate import Verdict
from modsite.registry.store import Store

_PARENT = "mlflow.parentRunId"
_ABANDONED_AFTER_MS = 3_600_000


def record(
    store: Store,
    summary: Mapping[str, Any],
    trials: Sequence[Mapping[str, Any]],
    files: Sequence[Path],
    tags: Mapping[str, str],
) -> str:
    """The ID of the parent run. A bundle that has one already keeps it."""
    experiment, target, metrics = store.experiment(), summary["target"], summary["metrics"]
    shared = {"target": target, "digest": summary["digest"], **tags}
    with store.lock():
        earlier = store.client.search_runs([experiment], f"tags.digest = '{summary['digest']}'")
        for run in earlier:
            if _PARENT not in run.data.tags and run.info.status == "FINISHED":
                return str(run.info.run_id)
        _close_abandoned(store, earlier)
        lineage = {key: summary[key] for key in ("data_hash", "code_version")}
        described = {**shared, **lineage, "level": "target", "judged_on": metrics["judged_on"]}
        with _run(store, experiment, target, described) as parent:
            values = _named("cv", metrics["cv"])
            for part, prefix in (("judged", "judged"), ("baseline", "baseline")):
                values |= _named(prefix, {k: each["value"] for k, each in metrics[part].items()})
            values |= _named(
                "judged_auroc", {k: metrics["judged"]["auroc"][k] for k in ("low", "high")}
            )
            _log(store, parent, summary, values, summary["losses"]["final"])
            for file in files:
                store.client.log_artifact(parent, str(file))
            child = {**shared, _PARENT: parent}
            for trial in sorted(trials, key=lambda each: each["number"]):
                own = {**child, "level": "trial", "folds_run": str(len(trial["folds"]))}
                with _run(store, experiment, f"{target} trial {trial['number']}", own) as run:
                    _log(store, run, trial, {"cv_auroc": trial["auroc"]}, [])
            for fold, losses in enumerate(summary["losses"]["folds"]):
                own = {**child, "level": "fold"}
                with _run(store, experiment, f"{target} fold {fold}", own) as run:
                    _log(store, run, summary, _named("cv", metrics["folds"][fold]), losses)
    return parent


def record_verdict(store: Store, verdict: Verdict) -> None:
    store.client.set_tag(verdict.run_id, "verdict", verdict.outcome)
    store.client.log_text(verdict.run_id, verdict.model_dump_json(indent=1), "verdict.json")


def record_report(
    store: Store, verdict: Verdict, files: Sequence[Path], metrics: Mapping[str, float]
) -> None:
    """With the model's own run, unless someone has deleted that."""
    if store.client.get_run(verdict.run_id).info.lifecycle_stage == "active":
        now = int(time.time() * 1000)
        store.client.log_batch(verdict.run_id, [Metric(*each, now, 0) for each in metrics.items()])
        for file in files:
            store.client.log_artifact(verdict.run_id, str(file), "report")


def close_runs(store: Store, tag: str, value: str, status: str) -> int:
    """End the runs with this tag that are still open, and say how many they were."""
    running = store.client.search_runs([store.experiment()], "attributes.status = 'RUNNING'")
    own = [run for run in running if run.data.tags.get(tag) == value]
    for run in own:
        store.client.set_terminated(run.info.run_id, status)
    return len(own)


def _close_abandoned(store: Store, same_bundle: Sequence[Any]) -> None:
    """Under SQLite's lock every open run is dead. On a server, another may be at work."""
    running = store.client.search_runs([store.experiment()], "attributes.status = 'RUNNING'")
    repeated = {run.info.run_id for run in same_bundle}
    for run in running:
        old = run.info.start_time < time.time() * 1000 - _ABANDONED_AFTER_MS
        if "digest" in run.data.tags and (store.file or old or run.info.run_id in repeated):
            store.client.set_terminated(run.info.run_id, "KILLED")


@contextmanager
def _run(store: Store, experiment: str, name: str, tags: Mapping[str, str]) -> Iterator[str]:
    run_id = store.client.create_run(experiment, tags=dict(tags), run_name=name).info.run_id
    status = "FAILED"
    try:
        yield run_id
        status = "FINISHED"
    finally:
        store.client.set_terminated(run_id, status)


def _named(prefix: str, values: Mapping[str, float]) -> dict[str, float]:
    return {f"{prefix}_{name}": value for name, value in values.items()}


def _log(
    store: Store,
    run_id: str,
    recipe: Mapping[str, Any],
    values: Mapping[str, float],
    epochs: Sequence[Mapping[str, float]],
) -> None:
    now = int(time.time() * 1000)
    settings = {"architecture": recipe["architecture"], **recipe["hyperparameters"]}
    steps = [(0, values), *enumerate(epochs, 1)]
    store.client.log_batch(
        run_id,
        [Metric(name, value, now, step) for step, each in steps for name, value in each.items()],
        [Param(name, str(value)) for name, value in settings.items()],
    )
