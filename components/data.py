"""From a git revision to a data set."""

from typing import NamedTuple

from kfp.dsl import Dataset, Input, Output

from components.base import component


@component()
def pin(repository: str, revision: str, target: str) -> NamedTuple(  # type: ignore[valid-type]
    "Pinned",
    [
        ("target", str),
        ("commit", str),
        ("data", str),
        ("folds", list),
        ("preprocess", str),
        ("tune", str),
        ("train", str),
        ("explain", str),
        ("compare", str),
        ("preprocess_code", str),
        ("tune_code", str),
        ("train_code", str),
        ("explain_code", str),
        ("compare_code", str),
        ("evaluate_code", str),
    ],
):
    """Never cached, as a branch moves. Its outputs are the cache keys of all that follows."""
    from modsite.steps import code, plan, take_data

    found, data, commit = take_data.pin(repository, revision, target)
    steps = ("preprocess", "tune", "train", "explain", "compare")
    return (
        found.model_dump_json(),
        commit,
        data,
        list(range(found.preprocess.folds)),
        *(plan.settings_for(step, found) for step in steps),
        *(code.step_hash(step) for step in (*steps, "evaluate")),
    )


@component()
def take_data(data: str, validated: Output[Dataset]) -> None:
    from pathlib import Path

    from modsite.steps.take_data import take_data

    take_data(data, Path(validated.path))


@component()
def preprocess(
    settings: str, code: str, validated: Input[Dataset], dataset: Output[Dataset]
) -> None:
    from pathlib import Path

    from modsite.config import Settings
    from modsite.files import read_json
    from modsite.steps.preprocess import preprocess

    preprocess(Settings.model_validate_json(settings), Path(validated.path), Path(dataset.path))
    dataset.metadata.update(read_json(Path(dataset.path, "about.json"))["counts"])
