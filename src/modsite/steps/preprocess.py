"""Draws negatives, forms groups, and deals them into the held-out set and the folds."""

import shutil
from pathlib import Path

import pandas as pd

from modsite.config import Data, Settings
from modsite.data.preprocess import build_dataset
from modsite.errors import ModsiteError
from modsite.files import atomic_folder, read_json, say


def preprocess(target: Settings, validated: Path, out: Path) -> None:
    if Data(**read_json(validated / "data.json")) != target.data:
        raise ModsiteError(
            f"{target.name}: its data settings have changed since the data were validated; run "
            f"`dvc repro validate@{target.name}` and `dvc push`, and commit dvc.lock"
        )
    examples = pd.read_parquet(validated / "examples.parquet")
    is_site = target.data.kind == "site"
    transcripts = pd.read_parquet(validated / "transcripts.parquet") if is_site else None
    dataset = build_dataset(
        target.name, examples, transcripts, target.data, target.preprocess, target.seed
    )
    with atomic_folder(out) as draft:
        dataset.save(draft)
        for name in ["checks.json", *["probes.parquet"] * bool(target.data.probes)]:
            shutil.copyfile(validated / name, draft / name)

    counts = dataset.about["counts"]

    def side(split: str) -> str:
        return f"{counts[f'{split}_labelled_positives']} in {counts[f'{split}_groups']} groups"

    why = (
        "no test file" if target.data.benchmark == "published" else "too few groups to hold any out"
    )
    judged = f"{why}, so it is judged on pooled out-of-fold scores"
    if "heldout_groups" in counts:
        judged = f"{side('heldout')} held out"
    say(f"{target.name}: positives: {side('train')} to train on; {judged}")
