"""The search over architectures and hyperparameters: Ray Tune, with Optuna and ASHA.

A trial reports its mean AUROC after each fold, and ASHA drops the weak ones early.
"""

import io
import json
import math
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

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
from modsite.training.cluster import ray_session
from modsite.training.trainer import Recipe, Trainer

Journal = dict[str, list[float]]
"""Each recipe's AUROC in the folds run so far."""

_RANDOM_TRIALS = 4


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
    space.check(settings.space)
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(seed=seed, n_startup_trials=_RANDOM_TRIALS)
    searcher = OptunaSearch(
        partial(space.suggest, settings.space),
        metric="auroc",
        mode="max",
        sampler=sampler,
        points_to_evaluate=space.first_trials(settings.space),
    )
    resources = {"cpu": settings.cpus_per_trial, "gpu": settings.gpus_per_trial}
    # Tune prints a banner whatever its verbosity.
    with ray_session(resources), TemporaryDirectory() as storage, redirect_stdout(io.StringIO()):
        trial = tune.with_parameters(
            _trial,
            dataset=Dataset(dataset.track, dataset.part("train"), dataset.about),
            seed=seed,
            threads=math.ceil(settings.cpus_per_trial),
            journal=_read_journal(journal),
        )
        results = tune.Tuner(
            tune.with_resources(trial, resources),
            tune_config=tune.TuneConfig(
                metric="auroc",
                mode="max",
                search_alg=searcher,
                scheduler=ASHAScheduler(max_t=dataset.folds, grace_period=2, reduction_factor=2),
                num_samples=settings.trials,
                max_concurrent_trials=settings.concurrent_trials,
                reuse_actors=True,
            ),
            run_config=tune.RunConfig(
                storage_path=storage, verbose=0, callbacks=[_Recorder(journal, progress)]
            ),
        ).fit()
    if results.errors:
        raise ModsiteError(f"a trial failed: {str(results.errors[0]).strip().splitlines()[-1]}")
    trials = [
        {
            "number": number,
            **json.loads(result.config["recipe"]),
            **{key: result.metrics[key] for key in ("auroc", "folds", "node")},
        }
        for number, result in enumerate(results)
        if "auroc" in result.metrics
    ]
    finished = [each for each in trials if len(each["folds"]) == dataset.folds]
    if len(trials) < settings.trials or not finished:
        raise ModsiteError("the search was interrupted; run it again to resume")
    return sorted(trials, key=lambda each: (-len(each["folds"]), -each["auroc"]))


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


class _Recorder(tune.Callback):  # type: ignore[misc]
    def __init__(self, journal: Path, progress: Callable[[float], None]) -> None:
        self._journal, self._progress = journal, progress

    def on_trial_result(
        self, iteration: int, trials: Any, trial: Any, result: dict[str, Any], **info: Any
    ) -> None:
        self._journal.parent.mkdir(parents=True, exist_ok=True)
        with self._journal.open("a") as file:
            file.write("\n" + json.dumps([trial.config["recipe"], result["folds"]]))

    def on_trial_complete(self, iteration: int, trials: Any, trial: Any, **info: Any) -> None:
        self._progress(trial.last_result["auroc"])
