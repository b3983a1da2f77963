"""The MLflow store: SQLite under a workspace's `mlruns/`, or wherever MLFLOW_TRACKING_URI says."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

import mlflow
from boto3.exceptions import Boto3Error
from botocore.exceptions import BotoCoreError, ClientError
from filelock import FileLock
from mlflow import MlflowClient
from mlflow.exceptions import MlflowException
from sqlalchemy.exc import SQLAlchemyError

from modsite.errors import ModsiteError, without_secrets

EXPERIMENT = "modsite"
_FOR_TRAINING = {"mlflow.experimentKind": "custom_model_development"}
"""Without it, the UI opens on its pages for language models."""
_SQLITE = "sqlite:///"
_PATH_COLUMNS = (
    ("experiments", "artifact_location"),
    ("runs", "artifact_uri"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
)
_FAULTS = (MlflowException, SQLAlchemyError, sqlite3.Error, Boto3Error, BotoCoreError, ClientError)
# MLflow's own defaults print to standard output, and take four minutes to give up on a server.
_MANNERS = {
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "3",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
}


def tracking_uri(workspace: Path) -> str:
    given = os.environ.get("MLFLOW_TRACKING_URI")
    return given or f"{_SQLITE}{workspace.resolve() / 'mlruns' / 'mlflow.db'}"


class Store:
    def __init__(self, uri: str, create: bool) -> None:
        self.uri = uri
        self.file = Path(uri.removeprefix(_SQLITE)).resolve() if uri.startswith(_SQLITE) else None
        if self.file and not self.file.exists():
            if not create:
                raise ModsiteError(
                    f"there is no registry at {self.file}; go to a workspace that has had a "
                    "`modsite run`, or set MLFLOW_TRACKING_URI"
                )
            self.file.parent.mkdir(parents=True, exist_ok=True)
        for name, value in _MANNERS.items():
            os.environ.setdefault(name, value)
        logging.getLogger("mlflow").setLevel(logging.ERROR)
        with self.lock():
            if self.file and not self.file.exists():
                _create(self.file)
            self.client = MlflowClient(uri, uri)
            if self.file:
                self._follow_move(self.file)

    def lock(self) -> AbstractContextManager[object]:
        """Between the processes that share an SQLite file. A server has no such thing."""
        return FileLock(f"{self.file}.lock") if self.file else nullcontext()

    def experiment(self) -> str:
        if not self.client.get_experiment_by_name(EXPERIMENT):
            artifacts = (self.file.parent / "artifacts").as_uri() if self.file else None
            with self.lock(), unless_exists():
                self.client.create_experiment(EXPERIMENT, artifacts, _FOR_TRAINING)
        found = self.client.get_experiment_by_name(EXPERIMENT)
        if found.lifecycle_stage == "deleted":
            self.client.restore_experiment(found.experiment_id)
        return str(found.experiment_id)

    def download(self, artifact_uri: str, folder: Path) -> Path:
        return Path(
            mlflow.artifacts.download_artifacts(
                artifact_uri, dst_path=str(folder), tracking_uri=self.uri
            )
        )

    def _follow_move(self, file: Path) -> None:
        """MLflow stores absolute paths, which a moved or copied workspace has to have rewritten."""
        found = self.client.get_experiment_by_name(EXPERIMENT)
        here = file.parent / "artifacts"
        old = found.artifact_location if found else ""
        if old.startswith("file:") and old != here.as_uri() and here.is_dir():
            with closing(sqlite3.connect(file, timeout=60)) as database, database:
                for table, column in _PATH_COLUMNS:
                    database.execute(
                        f"UPDATE {table} SET {column} = :new || substr({column}, length(:old) + 1) "
                        f"WHERE substr({column}, 1, length(:old)) = :old",
                        {"old": old, "new": here.as_uri()},
                    )


def _create(file: Path) -> None:
    """Under another name first: MLflow cannot mend a database that it was killed while making."""
    draft = file.with_name(f".partial-{os.getpid()}-{os.urandom(4).hex()}.db")
    MlflowClient(f"{_SQLITE}{draft}").search_experiments()
    draft.rename(file)


@contextmanager
def unless_exists() -> Iterator[None]:
    try:
        yield
    except MlflowException as error:
        if error.error_code != "RESOURCE_ALREADY_EXISTS":
            raise


@contextmanager
def open_store(uri: str, create: bool = False) -> Iterator[Store]:
    """A fault of MLflow's, or of its database or bucket, leaves as one line."""
    try:
        yield Store(uri, create)
    except _FAULTS as error:
        message = f"the MLflow store at {uri} failed: {str(error).strip().splitlines()[0][:300]}"
        raise ModsiteError(without_secrets(message)) from error
