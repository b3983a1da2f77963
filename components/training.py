"""From a data set to an evaluated model."""

from kfp.dsl import Artifact, ClassificationMetrics, Dataset, Input, Metrics, Model, Output

from components.base import component


@component()
def tune(
    settings: str, code: str, ray_address: str, dataset: Input[Dataset], tuned: Output[Artifact]
) -> None:
    import os
    from pathlib import Path
    from tempfile import mkdtemp

    if ray_address:
        os.environ["RAY_ADDRESS"] = ray_address

    from modsite.config import Settings
    from modsite.steps.tune import tune

    target = Settings.model_validate_json(settings)
    tune(target, Path(dataset.path), Path(tuned.path), journals=Path(mkdtemp()))


@component()
def train_fold(
    settings: str,
    code: str,
    fold: int,
    dataset: Input[Dataset],
    tuned: Input[Artifact],
    scores: Output[Artifact],
) -> None:
    from pathlib import Path

    from modsite.config import Settings
    from modsite.steps.train import Training

    training = Training(
        Settings.model_validate_json(settings), Path(dataset.path), Path(tuned.path)
    )
    # The items of a list arrive as floats.
    training.fold(int(fold), Path(scores.path))


@component()
def assemble(
    settings: str,
    code: str,
    dataset: Input[Dataset],
    tuned: Input[Artifact],
    folds: Input[list[Artifact]],
    trained: Output[Model],
) -> None:
    from pathlib import Path

    from modsite.config import Settings
    from modsite.steps.train import Training

    training = Training(
        Settings.model_validate_json(settings), Path(dataset.path), Path(tuned.path)
    )
    training.assemble([Path(fold.path) for fold in folds], Path(trained.path))


@component()
def evaluate(
    code: str,
    dataset: Input[Dataset],
    trained: Input[Model],
    evaluated: Output[Model],
    metrics: Output[Metrics],
    roc: Output[ClassificationMetrics],
) -> None:
    from pathlib import Path

    import pandas as pd

    from modsite.files import read_json
    from modsite.steps.evaluate import evaluate

    evaluate(Path(dataset.path), Path(trained.path), Path(evaluated.path))
    for name, value in read_json(Path(evaluated.path, "metrics.json")).items():
        metrics.log_metric(name, value)
    curve = pd.read_csv(Path(evaluated.path, "roc.csv"))
    roc.log_roc_curve(curve.fpr.tolist(), curve.tpr.tolist(), curve.score.tolist())
