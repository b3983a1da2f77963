"""Trains each fold, then the final model, each with the k-mer baseline beside it."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import torch
from tqdm import tqdm

from modsite.config import Settings
from modsite.data.dataset import Dataset
from modsite.errors import ModsiteError
from modsite.files import atomic_folder, read_json, write_json
from modsite.steps.code import code_version
from modsite.training.final import calibrate, pack
from modsite.training.trainer import Recipe, Trainer, baseline_for


class Training:
    """Holds the encoded rows, so that one process that runs every fold encodes them once."""

    def __init__(self, target: Settings, dataset: Path, tuned: Path) -> None:
        # Sums over a batch depend on how they are shared among threads, and so would the weights.
        torch.set_num_threads(1)
        self.dataset = Dataset.load(dataset)
        self.model = Trainer(self.dataset, Recipe(**read_json(tuned / "recipe.json")), target.seed)
        self.baseline = Trainer(self.dataset, baseline_for(target.data.kind), target.seed)

    def fold(self, fold: int, out: Path) -> None:
        result, baseline = self.model.fold(fold), self.baseline.fold(fold)
        scores = result.scores.assign(baseline=baseline.scores[self.dataset.views[0]])
        with atomic_folder(out) as draft:
            scores.to_parquet(draft / "scores.parquet")
            write_json(draft / "fold.json", {"fold": fold, "losses": result.losses})

    def assemble(self, folds: Sequence[Path], out: Path) -> None:
        """`folds` may come in any order."""
        described = sorted(
            (read_json(each / "fold.json") for each in folds), key=lambda d: d["fold"]
        )
        if (found := [each["fold"] for each in described]) != list(range(self.dataset.folds)):
            raise ModsiteError(f"there are {self.dataset.folds} folds, but these were run: {found}")
        scores = pd.concat(pd.read_parquet(each / "scores.parquet") for each in folds).sort_index()
        network, losses = self.model.train()
        calibration = calibrate(network, self.dataset, scores)
        with atomic_folder(out) as draft:
            pack(self.model, network, calibration, code_version()).save(draft / "bundle")
            baseline, _ = self.baseline.train()
            pack(self.baseline, baseline, None, code_version()).save(draft / "baseline")
            scores.to_parquet(draft / "out_of_fold.parquet")
            curves = {"final": losses, "folds": [each["losses"] for each in described]}
            write_json(draft / "losses.json", curves)


def train(target: Settings, dataset: Path, tuned: Path, out: Path) -> None:
    training = Training(target, dataset, tuned)
    with TemporaryDirectory() as scratch:
        folds = [Path(scratch, str(fold)) for fold in range(training.dataset.folds)]
        for fold, folder in enumerate(tqdm(folds, desc=f"{target.name}: train", unit="fold")):
            training.fold(fold, folder)
        training.assemble(folds, out)
