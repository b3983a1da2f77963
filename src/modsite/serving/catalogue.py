"""The models in service, and the thread that keeps them in step with the registry."""

import threading
import time
from collections.abc import Sequence

from fastapi import HTTPException

from modsite.api import load_models
from modsite.errors import ModsiteError
from modsite.models.predictor import Predictor
from modsite.sequence.modifications import choose
from modsite.serving.telemetry import Telemetry
from modsite.workspace import find_workspace, is_registry

_RETRY_BROKEN_SECONDS = 60


class Catalogue:
    """A request takes its predictors once, and so sees one version of each from start to end."""

    def __init__(self, source: str | None, targets: Sequence[str], telemetry: Telemetry) -> None:
        self._source, self._targets, self._telemetry = source, targets, telemetry
        self._models: dict[str, Predictor] = {}
        self._retry_at: dict[tuple[str, int], float] = {}
        if is_registry(source):
            self._refresh()
        else:
            for predictor in load_models(source, targets):
                self._admit(predictor)
        if not self._models:
            raise ModsiteError("no model could be loaded; the log above says why")

    def get(self, names: Sequence[str] = ()) -> list[Predictor]:
        models = self._models
        try:
            wanted = choose(
                [name.removeprefix("modsite-") for name in names], models, "this server"
            )
        except ModsiteError as error:
            raise HTTPException(404, str(error)) from None
        return [models[target] for target in wanted]

    def follow(self, seconds: float, stop: threading.Event) -> None:
        """Run in a thread of its own. Nothing that goes wrong here may stop the server."""
        while is_registry(self._source) and not stop.wait(seconds):
            try:
                self._refresh()
                self._telemetry.registry_up.set(1)
            except Exception as error:
                self._telemetry.registry_up.set(0)
                self._telemetry.log.error("registry unreachable", cause=str(error))

    def _refresh(self) -> None:
        from modsite.registry import loading
        from modsite.registry.store import open_store, tracking_uri
        from modsite.registry.versions import Registry

        with open_store(tracking_uri(find_workspace())) as store:
            registry = Registry(store)
            for version in loading.select(registry, str(self._source), self._targets):
                current, key = self._models.get(version.target), (version.target, version.number)
                if current and current.version == str(version.number):
                    continue
                if self._retry_at.get(key, 0) > time.monotonic():
                    continue
                try:
                    self._admit(loading.load(registry, version))
                except Exception as error:
                    self._retry_at[key] = time.monotonic() + _RETRY_BROKEN_SECONDS
                    self._telemetry.failures.labels(version.target).inc()
                    model = f"{version.name}/{version.number}"
                    self._telemetry.log.error("model refused", model=model, cause=str(error))

    def _admit(self, predictor: Predictor) -> None:
        predictor.check()
        old = self._models.get(predictor.target)
        self._models = {**self._models, predictor.target: predictor}
        if old:
            self._telemetry.serving.remove(old.target, old.version)
        self._telemetry.serving.labels(predictor.target, predictor.version).set(1)
        self._telemetry.log.info("model loaded", model=predictor.name)
