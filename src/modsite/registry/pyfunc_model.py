"""The script that MLflow runs to load a registered model. It must import without modsite."""

import sys
from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.exceptions import MlflowException
from mlflow.models import set_model
from mlflow.pyfunc import PythonModel


class Model(PythonModel):  # type: ignore[misc]
    """Scores the middle base of each `sequence`."""

    # MLflow would otherwise try to turn the annotations below into a schema.
    _skip_type_hint_validation = True

    def load_context(self, context: Any) -> None:
        # Last on the path: an installed modsite wins over the copy that travels with the model.
        sys.path.append(context.artifacts["code"])
        from modsite.models.predictor import Predictor

        self._predictor = Predictor.load(Path(context.artifacts["bundle"]))

    def predict(self, context: Any, model_input: pd.DataFrame, params: Any = None) -> pd.DataFrame:
        from modsite.errors import ModsiteError
        from modsite.inference.predict import score_texts

        try:
            scored = score_texts(self._predictor, model_input["sequence"].tolist())
        except ModsiteError as error:
            raise MlflowException.invalid_parameter_value(str(error)) from None
        return pd.DataFrame(scored._asdict(), index=model_input.index)


set_model(Model())
