"""The slow analyses that a target's `compare` settings ask for. By default there are none."""

from pathlib import Path
from typing import Any

from modsite.config import Compare, Settings
from modsite.files import atomic_folder, write_json

RESULTS = "compared.json"


def compare(target: Settings, dataset: Path, evaluated: Path, out: Path) -> None:
    with atomic_folder(out) as draft:
        asked = target.compare != Compare()
        nothing: dict[str, Any] = {"blocks": [], "metrics": {}, "curves": {}}
        write_json(draft / RESULTS, _run(target, dataset, evaluated, draft) if asked else nothing)


def _run(target: Settings, dataset: Path, evaluated: Path, folder: Path) -> dict[str, Any]:
    import torch

    from modsite.data.dataset import Dataset
    from modsite.explain.comparisons import Comparisons
    from modsite.steps.code import code_version
    from modsite.training.trainer import Recipe

    torch.set_num_threads(1)
    recipes = {
        name: Recipe.complete(name, own) for name, own in target.compare.architectures.items()
    }
    done = Comparisons(Dataset.load(dataset), evaluated, target.seed, folder)
    if recipes:
        done.architectures(recipes, code_version())
    if target.compare.encodings:
        done.encodings()
    if target.compare.embedding:
        done.embedding()
    return {"blocks": done.blocks, "metrics": done.metrics, "curves": done.curves}
