"""A bundle wrapped as an MLflow pyfunc, with no pickle."""

import shutil
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import mlflow.pyfunc
import pandas as pd
from mlflow.models import ModelSignature
from mlflow.types import ColSpec, Schema

import modsite
from modsite.files import read_json
from modsite.registry.store import Store

_REQUIREMENTS = ("mlflow", "numpy", "pandas", "pyarrow", "safetensors", "torch", "xopen")
_SCORING_CODE = ("__init__.py", "errors.py", "files.py", "offline.py")
_SCORING_FOLDERS = ("sequence", "metrics", "models", "inference")
_OUTPUTS = {"score": "double", "p_value": "double", "called": "boolean", "note": "string"}


def log_pyfunc(store: Store, run_id: str, bundle: Path) -> str:
    """Store it with the run, and return its address."""
    with TemporaryDirectory() as scratch:
        code, model = Path(scratch, "code"), Path(scratch, "model")
        _copy_scoring_code(code / "modsite")
        mlflow.pyfunc.save_model(
            str(model),
            python_model=str(Path(__file__).with_name("pyfunc_model.py")),
            artifacts={"bundle": str(bundle), "code": str(code)},
            signature=ModelSignature(
                Schema([ColSpec("string", "sequence")]),
                Schema([ColSpec(kind, name) for name, kind in _OUTPUTS.items()]),
            ),
            input_example=pd.DataFrame(
                {"sequence": list(read_json(bundle / "bundle.json")["example"])}
            ),
            pip_requirements=[f"{name}=={version(name).split('+')[0]}" for name in _REQUIREMENTS],
        )
        store.client.log_artifacts(run_id, str(model), "model")
    return f"{store.client.get_run(run_id).info.artifact_uri}/model"


def _copy_scoring_code(destination: Path) -> None:
    package = Path(modsite.__file__).parent
    for folder in _SCORING_FOLDERS:
        shutil.copytree(
            package / folder, destination / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in _SCORING_CODE:
        shutil.copyfile(package / file, destination / file)
