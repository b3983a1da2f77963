"""Searches for the best architecture and hyperparameters: `recipe.json` and `trials.json`."""

import hashlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tqdm import tqdm

from modsite.config import Settings
from modsite.data.dataset import Dataset
from modsite.files import atomic_folder, sha256, write_json
from modsite.steps.code import step_hash
from modsite.training.space import only_recipe
from modsite.training.trainer import Recipe


def tune(target: Settings, dataset: Path, out: Path, journals: Path) -> None:
    """`journals` is a folder that outlives a kill, from which the search then resumes."""
    recipe, trials = only_recipe(target.tune.space), list[dict[str, Any]]()
    inputs = [target.seed, step_hash("tune"), *map(sha256, sorted(dataset.iterdir()))]
    journal = journals / f"{target.name}-{hashlib.sha256(str(inputs).encode()).hexdigest()[:16]}"
    if recipe is None:
        from modsite.training.search import search

        with tqdm(total=target.tune.trials, desc=f"{target.name}: search", unit="trial") as bar:

            def progress(auroc: float) -> None:
                bar.set_postfix_str(f"last AUROC {auroc:.3f}", refresh=False)
                bar.update()

            trials = search(Dataset.load(dataset), target.tune, target.seed, journal, progress)
        recipe = Recipe(trials[0]["architecture"], trials[0]["hyperparameters"])
    with atomic_folder(out) as draft:
        write_json(draft / "recipe.json", asdict(recipe))
        write_json(draft / "trials.json", trials)
    journal.unlink(missing_ok=True)
