"""Seven encodings by four classifiers, cross-validated on a data set's own folds."""

from itertools import product

import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from tqdm import tqdm

from modsite.data.dataset import Dataset
from modsite.evaluation.encodings import ENCODINGS

_MOST_OF_A_CLASS = 400
"""In each fold: an SVM's time grows with the square of its rows."""


def encoding_grid(dataset: Dataset, seed: int) -> pd.DataFrame:
    """Mean AUROC and ACC over the folds, on balanced rows, with each library's default settings."""
    rows = dataset.rows.query("fold >= 0 and role == 'labelled'").sample(frac=1, random_state=seed)
    classes = rows.groupby(["fold", "label"])
    fewer = classes.label.transform("size").groupby(rows.fold).transform("min")
    rows = rows[classes.cumcount() < fewer.clip(upper=_MOST_OF_A_CLASS)]
    windows = dataset.windows(rows)
    classifiers = {
        "LightGBM": LGBMClassifier(random_state=seed, n_jobs=1, verbose=-1),
        "logistic regression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=2000)),
        "random forest": RandomForestClassifier(random_state=seed),
        "SVM": make_pipeline(StandardScaler(), SVC()),
    }
    features = {name: pd.DataFrame(encode(windows)) for name, encode in ENCODINGS.items()}
    lines = []
    for encoding, classifier in tqdm(list(product(features, classifiers)), desc="encodings"):
        found = cross_validate(
            classifiers[classifier],
            features[encoding],
            rows.label.to_numpy(),
            cv=PredefinedSplit(rows.fold),
            scoring=["roc_auc", "accuracy"],
        )
        figures = found["test_roc_auc"].mean(), found["test_accuracy"].mean()
        lines.append((encoding, classifier, *figures))
    return pd.DataFrame(lines, columns=["encoding", "classifier", "auroc", "acc"])
