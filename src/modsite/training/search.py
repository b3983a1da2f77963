"""The search over architectures and hyperparameters: Ray Tune, with Optuna and ASHA.

A trial reports its mean AUROC after each fold, and ASHA drops the weak ones early.
"""

import io
import json
import math
import os
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

import optuna
import ray
import torch
from ray import tune
from ray.tune.schedulers import ASHAScheduler
from ray.tune.search.optuna import OptunaSearch

from modsite.config import Tune
from modsite.data.dataset import Dataset
from modsite.errors import ModsiteError
from modsite.training import space
from modsite.training.cluster import on_head, ray_session
from modsite.training.trainer import Recipe, Trainer

Journal = dict[str, list[float]]
"""Each recipe's AUROC in the folds run so far."""

_RANDOM_TRIALS = 4


class Event(NamedTuple):
    trial: str
    number: int
    recipe: str
    result: dict[str, Any] | None
    """After a fold; nothing when the trial ends."""


def search(
    dataset: Dataset,
    settings: Tune,
    seed: int,
    journal: Path,
    progress: Callable[[float], None] = lambda auroc: None,
) -> list[dict[str, Any]]:
    """Every trial, best first. One at a time, trials repeat exactly for a seed.

    Results are appended to `journal` as they come. A search that was killed starts again from
    its first trial and reads these instead of training, so it takes the path that it took before.
    """
    space.check(settings.space, dataset.about["kind"])
    training = Dataset(dataset.track, dataset.rows[dataset.rows.fold >= 0], dataset.about)
    fit = partial(_fit, training, settings, seed, _read_journal(journal))
    journal.parent.mkdir(parents=True, exist_ok=True)
    trials: dict[str, dict[str, Any]] = {}

    def record(event: Event) -> None:
        if event.result is None:
            progress(trials[event.trial]["auroc"])
            return
        trials[event.trial] = {"number": event.number, **json.loads(event.recipe), **event.result}
        with journal.open("a") as file:
            file.write("\n" + json.dumps([event.recipe, event.result["folds"]]))

    with ray_session(_resources(settings)):
        fault = on_head(fit, record)
    if fault:
        raise ModsiteError(f"a trial failed: {fault}")
    finished = [each for each in trials.values() if len(each["folds"]) == dataset.folds]
    if len(trials) < settings.trials or not finished:
        raise ModsiteError("the search was interrupted; run it again to resume")
    return sorted(trials.values(), key=lambda t: (-len(t["folds"]), -t["auroc"], t["number"]))


def _resources(settings: Tune) -> dict[str, float]:
    return {"cpu": settings.cpus_per_trial, "gpu": settings.gpus_per_trial}


def _fit(
    dataset: Dataset, settings: Tune, seed: int, journal: Journal, send: Callable[[Event], None]
) -> str | None:
    """Runs the trials, and returns the last line of the first one's error, if any failed."""
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    searcher = OptunaSearch(
        partial(space.suggest, settings.space),
        metric="auroc",
        mode="max",
        sampler=optuna.samplers.TPESampler(seed=seed, n_startup_trials=_RANDOM_TRIALS),
        points_to_evaluate=space.first_trials(settings.space),
    )
    threads = math.ceil(settings.cpus_per_trial)
    trial = tune.with_parameters(
        _trial, dataset=dataset, seed=seed, threads=threads, journal=journal
    )
    # Tune prints a banner whatever its verbosity, and would swallow Ctrl-C.
    manners = {"TUNE_DISABLE_AUTO_CALLBACK_LOGGERS": "1", "TUNE_DISABLE_SIGINT_HANDLER": "1"}
    with (
        TemporaryDirectory() as storage,
        redirect_stdout(io.StringIO()),
        patch.dict(os.environ, manners),
    ):
        results = tune.Tuner(
            tune.with_resources(trial, _resources(settings)),
            tune_config=tune.TuneConfig(
                metric="auroc",
                mode="max",
                search_alg=searcher,
                scheduler=ASHAScheduler(max_t=dataset.folds, grace_period=2, reduction_factor=2),
                num_samples=settings.trials,
                max_concurrent_trials=settings.concurrent_trials,
                reuse_actors=True,
            ),
            run_config=tune.RunConfig(storage_path=storage, verbose=0, callbacks=[_Sender(send)]),
        ).fit()
    return str(results.errors[0]).strip().splitlines()[-1] if results.errors else None


def _trial(
    config: dict[str, Any], dataset: Dataset, seed: int, threads: int, journal: Journal
) -> None:
    torch.set_num_threads(threads)
    known, trainer = journal.get(config["recipe"], []), None
    areas: list[float] = []
    for fold in range(dataset.folds):
        if fold < len(known):
            areas.append(known[fold])
        else:
            trainer = trainer or Trainer(dataset, Recipe(**json.loads(config["recipe"])), seed)
            area = trainer.fold(fold).auroc
            areas.append(area if math.isfinite(area) else 0.0)
        node = ray.get_runtime_context().get_node_id()
        tune.report({"auroc": sum(areas) / len(areas), "folds": list(areas), "node": node})


def _read_journal(path: Path) -> Journal:
    journal: Journal = {}
    lines = path.read_text().splitlines() if path.exists() else []
    # A kill may have cut a line short.
    for recipe, folds in (json.loads(line) for line in lines if line.endswith("]]")):
        journal[recipe] = max(journal.get(recipe, []), folds, key=len)
    return journal


class _Sender(tune.Callback):  # type: ignore[misc]
    def __init__(self, send: Callable[[Event], None]) -> None:
        self._send = send

    def __reduce__(self) -> tuple[Any, ...]:
        """Tune pickles its callbacks for a restore, which the journal takes the place of."""
        return tune.Callback, ()

    def on_trial_result(
        self, iteration: int, trials: Any, trial: Any, result: dict[str, Any], **info: Any
    ) -> None:
        figures = {key: result[key] for key in ("auroc", "folds", "node")}
        self._send(Event(trial.trial_id, trials.index(trial), trial.config["recipe"], figures))

    def on_trial_complete(self, iteration: int, trials: Any, trial: Any, **info: Any) -> None:
        self._send(Event(trial.trial_id, trials.index(trial), trial.config["recipe"], None))
