"""The final model: trained on all training rows, calibrated, and packed as a bundle."""

import numpy as np
import pandas as pd

from modsite.data.dataset import Dataset
from modsite.metrics.calibration import Calibration
from modsite.metrics.scores import Floats
from modsite.models.bundle import Bundle, Manifest
from modsite.models.network import Network
from modsite.models.predictor import make_example
from modsite.training.trainer import Trainer, score_rows

_MRNA_P, _OTHER_P = 0.01, 0.05
_MIN_NULL = 200
_DESCRIBED = ("target", "kind", "rna", "motif", "window", "form", "credit", "data_hash")


def pack(
    trainer: Trainer, network: Network, calibration: Calibration | None, code_version: str
) -> Bundle:
    about = trainer.dataset.about
    sites = trainer.rows[trainer.rows.label == 1]
    units = trainer.rows[["group", "unit"]].drop_duplicates()
    manifest = Manifest(
        **{key: about[key] for key in _DESCRIBED},
        architecture=trainer.recipe.architecture,
        hyperparameters=trainer.recipe.hyperparameters,
        code_version=code_version,
        calibration=calibration,
        seen={str(rna): int(count) for rna, count in sites.rna.value_counts().items()},
        example=make_example(network, about["motif"], about["window"]),
        training_groups=sorted(sorted(each) for _, each in units.groupby("group").unit),
    )
    return Bundle(manifest, network)


def calibrate(network: Network, dataset: Dataset, out_of_fold: pd.DataFrame) -> Calibration:
    """Users give mRNAs bare or with flanks, so the null set is half of each."""
    null, views = dataset.part("null"), dataset.views[:2]
    unseen: Floats = np.concatenate(
        [score_rows(network, dataset, null[i :: len(views)], view) for i, view in enumerate(views)]
    )
    negatives = out_of_fold[views[0]][dataset.rows.label[out_of_fold.index] == 0]
    is_site, enough = dataset.about["kind"] == "site", len(null) >= _MIN_NULL
    if dataset.about["rna"] == "tRNA":
        words = "the other candidates of tRNAs, out of fold"
        return Calibration.fit(words, negatives, _OTHER_P, background=unseen if enough else None)
    max_p = _MRNA_P if is_site else _OTHER_P
    if not enough:
        return Calibration.fit("the negatives, out of fold", negatives, max_p)
    words = "candidates of mRNAs with no known site" if is_site else "negatives"
    return Calibration.fit(f"{words}, neither trained on nor held out", unseen, max_p)
