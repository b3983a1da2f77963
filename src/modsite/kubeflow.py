"""Starting and following a run on a Kubeflow Pipelines host."""

import io
import json
import logging
import re
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import kfp
from kfp.components import load_component_from_file
from kfp_server_api import ApiException
from urllib3.exceptions import HTTPError

from modsite.errors import ModsiteError, without_secrets
from modsite.files import sha256

_EXPERIMENT = "modsite"
_ENDED = ("SUCCEEDED", "FAILED", "SKIPPED", "CANCELED")
_TIMEOUT_SECONDS, _LONGEST_POLL_SECONDS, _MISSED_POLLS = 60, 15, 8


def read_pipeline(path: Path, given: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """Its name, and the parameters in their declared types. Those that are not text are JSON."""
    try:
        pipeline = load_component_from_file(str(path))
    except OSError:
        raise
    except Exception:
        raise ModsiteError(f"{path}: not a compiled Kubeflow pipeline") from None
    declared, parameters = pipeline.component_spec.inputs or {}, {}
    for name, value in given.items():
        if name not in declared:
            raise ModsiteError(f"{path} has no parameter {name!r}, only {', '.join(declared)}")
        if re.search(r"://[^/@]*:[^/@]*@|https?://[^/@]+@", str(value)):
            raise ModsiteError(f"{name} holds a password, which Kubeflow would show; use a Secret")
        as_is = declared[name].type == "String" or not isinstance(value, str)
        try:
            parameters[name] = value if as_is else json.loads(value)
        except ValueError:
            raise ModsiteError(f"{name} must be a {declared[name].type}, as JSON") from None
    if missing := [name for name in pipeline.required_inputs if name not in given]:
        raise ModsiteError(f"{path} needs --param {missing[0]}=VALUE")
    return pipeline.name, parameters


class Host:
    def __init__(self, address: str, namespace: str | None, token: str | None) -> None:
        if not address.startswith(("http://", "https://")):
            raise ModsiteError(f"the host {address!r} must start with http:// or https://")
        self._address, self._namespace = address.rstrip("/"), namespace
        logging.getLogger("urllib3").setLevel(logging.ERROR)
        # Any namespace but its default spares the client a health check that retries for 25 s.
        with warnings.catch_warnings(action="ignore"):
            self._client = kfp.Client(self._address, namespace="unused", existing_token=token)
        self._client._context_setting["namespace"] = namespace or ""
        api = self._client._run_api.api_client
        request = api.request
        api.request = lambda *a, **k: request(*a, **k | {"_request_timeout": _TIMEOUT_SECONDS})

    def start(self, path: Path, name: str, parameters: dict[str, Any], account: str | None) -> str:
        """The run's ID."""
        now = datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S-%f")
        client, in_namespace = self._client, {"namespace": self._namespace}
        with self._one_line():
            named = {"operation": "EQUALS", "key": "display_name", "stringValue": name}
            found = client.list_pipelines(
                filter=json.dumps({"predicates": [named]}), **in_namespace
            )
            upload = partial(client.upload_pipeline, str(path), name, **in_namespace)
            pipeline = (found.pipelines[0] if found.pipelines else upload()).pipeline_id
            label = f"{name}-{sha256(path)[:8]}-{now}"
            version = client.upload_pipeline_version(str(path), label, pipeline_id=pipeline)
            run = client.run_pipeline(
                client.create_experiment(_EXPERIMENT, **in_namespace).experiment_id,
                f"{name}-{now}",
                params=parameters,
                pipeline_id=pipeline,
                version_id=version.pipeline_version_id,
                service_account=account,
            )
        return str(run.run_id)

    def address(self, run: str) -> str:
        return f"{self._address}/#/runs/details/{run}"

    def wait(self, run: str, report: Callable[[str], None]) -> str:
        """The state that it ends in. A run outlasts a short loss of the host, and so does this."""
        state, pause, missed = "", 0.25, 0
        while state not in _ENDED:
            time.sleep(pause := min(2 * pause, _LONGEST_POLL_SECONDS))
            try:
                with self._one_line():
                    now, missed = self._client.get_run(run).state or "PENDING", 0
            except ModsiteError as error:
                if (missed := missed + 1) == _MISSED_POLLS:
                    raise ModsiteError(f"{error}; the run may still be going") from None
            else:
                if now != state:
                    report(state := now)
        return state

    @contextmanager
    def _one_line(self) -> Iterator[None]:
        try:
            with redirect_stdout(io.StringIO()):
                yield
        except ApiException as error:
            hint = "; check --token and --namespace" if error.status in (401, 403) else ""
            detail = " ".join(str(error.body or "").split())[:200]
            raise self._fault(
                f"refused with {error.status} {error.reason}{hint}: {detail}"
            ) from None
        except HTTPError as error:
            raise self._fault(f"cannot be reached: {getattr(error, 'reason', error)}") from None

    def _fault(self, what: str) -> ModsiteError:
        return ModsiteError(without_secrets(f"Kubeflow at {self._address} {what}"))
