"""A KServe InferenceService for one version of a model, and putting it on a cluster."""

import hashlib
import json
import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from modsite.errors import ModsiteError, without_secrets
from modsite.registry.versions import Version

_GROUP, _API, _PLURAL = "serving.kserve.io", "v1beta1", "inferenceservices"
_OWN_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
_PORT, _REQUEST_SECONDS = 8080, 30


def service_name(target: str) -> str:
    """A DNS label. Two targets never differ in case alone, but may in `_` and `-`."""
    name = f"modsite-{target.lower()}"
    if "_" in name or name.endswith("-"):
        name = f"{name.replace('_', '-')}-{hashlib.sha256(name.encode()).hexdigest()[:4]}"
    return name


def inference_service(version: Version, image: str, tracking_uri: str) -> dict[str, Any]:
    verdict, model = version.verdict, f"{version.name}/{version.number}"
    if not (
        verdict and verdict.outcome == "passed" and verdict.digest == version.tags.get("digest")
    ):
        raise ModsiteError(f"{model} has no passing verdict, so it is not deployed")
    if (
        not tracking_uri.startswith(("http://", "https://"))
        or without_secrets(tracking_uri) != tracking_uri
    ):
        raise ModsiteError(
            "pods need an MLflow server to load the model from; give its address, with no "
            "password in it, as --registry-url"
        )
    name = service_name(version.target)
    labels = {"modsite/service": name, "modsite/version": str(version.number)}
    secrets = {
        "MODSITE_TOKEN": "modsite-serving",
        "MLFLOW_TRACKING_USERNAME": "modsite-mlflow-reader",
        "MLFLOW_TRACKING_PASSWORD": "modsite-mlflow-reader",
    }
    container = {
        "name": "kserve-container",
        "image": image,
        "command": ["modsite", "serve"],
        "args": ["--models", f"models:/{model}", "--host", "0.0.0.0", "--port", str(_PORT)],
        "ports": [{"containerPort": _PORT, "protocol": "TCP"}],
        "env": [
            {"name": "MLFLOW_TRACKING_URI", "value": tracking_uri},
            *(
                {"name": key, "valueFrom": {"secretKeyRef": {"name": secret, "key": key}}}
                for key, secret in secrets.items()
            ),
        ],
        "readinessProbe": {"httpGet": {"path": "/v2/health/ready", "port": _PORT}},
        "resources": {
            "requests": {"cpu": "250m", "memory": "1Gi"},
            "limits": {"cpu": "2", "memory": "2Gi"},
        },
        "securityContext": {
            "runAsNonRoot": True,
            "allowPrivilegeEscalation": False,
            "capabilities": {"drop": ["ALL"]},
            "seccompProfile": {"type": "RuntimeDefault"},
        },
    }
    predictor = {"minReplicas": 1, "labels": labels, "automountServiceAccountToken": False}
    return {
        "apiVersion": f"{_GROUP}/{_API}",
        "kind": "InferenceService",
        "metadata": {"name": name, "labels": labels},
        "spec": {"predictor": {**predictor, "containers": [container]}},
    }


class Cluster:
    """The one that kubectl would use or, in a pod, the pod's own."""

    def __init__(self, namespace: str | None) -> None:
        from kubernetes import client, config

        logging.getLogger("urllib3").setLevel(logging.ERROR)
        try:
            if os.environ.get("KUBERNETES_SERVICE_HOST") and not os.environ.get("KUBECONFIG"):
                config.load_incluster_config()
                own = _OWN_NAMESPACE.read_text()
            else:
                config.load_kube_config(os.environ.get("KUBECONFIG"))
                contexts = config.list_kube_config_contexts(os.environ.get("KUBECONFIG"))
                own = contexts[1]["context"].get("namespace", "default")
        except config.ConfigException as error:
            raise ModsiteError(f"no Kubernetes cluster is configured: {error}") from None
        self.namespace, self._api = namespace or own, client.ApiClient()

    def apply(self, service: dict[str, Any]) -> None:
        """Server-side, so that fields which others have set are kept."""
        options = {"fieldManager": "modsite", "force": "true", "fieldValidation": "Strict"}
        self._call("PATCH", self._path(service), options, service)

    def wait(self, service: dict[str, Any], seconds: float) -> str:
        """Its address, once it is ready and a pod of this very version is.

        KServe's own Ready stays true through a rollout, on the strength of the old version.
        """
        deadline, labels = time.monotonic() + seconds, service["metadata"]["labels"]
        selector = {"labelSelector": ",".join(f"{key}={value}" for key, value in labels.items())}
        while True:
            status = self._call("GET", self._path(service), {}).get("status") or {}
            pods = self._call("GET", f"/api/v1/namespaces/{self.namespace}/pods", selector)["items"]
            live = [pod["status"] for pod in pods if "deletionTimestamp" not in pod["metadata"]]
            if _is_ready(status) and any(map(_is_ready, live)):
                return str(status.get("url", ""))
            if time.monotonic() > deadline:
                conditions = [c for each in (status, *live) for c in each.get("conditions", [])]
                unmet = [c.get("message", c["type"]) for c in conditions if c["status"] != "True"]
                cause = "; ".join(unmet) or "no pod of this version is"
                raise ModsiteError(f"{service['metadata']['name']} is not ready in time: {cause}")
            time.sleep(min(2, seconds / 5))

    def _path(self, service: dict[str, Any]) -> str:
        name = service["metadata"]["name"]
        return f"/apis/{_GROUP}/{_API}/namespaces/{self.namespace}/{_PLURAL}/{name}"

    def _call(self, method: str, path: str, query: dict[str, str], body: Any = None) -> Any:
        with _one_line():
            return self._api.call_api(
                path,
                method,
                query_params=list(query.items()),
                header_params={"Content-Type": "application/apply-patch+yaml"} if body else {},
                body=body,
                response_type="object",
                auth_settings=["BearerToken"],
                _return_http_data_only=True,
                _request_timeout=_REQUEST_SECONDS,
            )


def _is_ready(status: dict[str, Any]) -> bool:
    return any(c["type"] == "Ready" and c["status"] == "True" for c in status.get("conditions", []))


@contextmanager
def _one_line() -> Iterator[None]:
    from kubernetes.client import ApiException
    from urllib3.exceptions import HTTPError

    try:
        yield
    except ApiException as error:
        body = error.body or ""
        cause = json.loads(body).get("message") if body.startswith("{") else error.reason
        hint = "; is KServe installed, and does the namespace exist?" if error.status == 404 else ""
        raise ModsiteError(f"Kubernetes refused with {error.status}: {cause}{hint}") from None
    except HTTPError as error:
        raise ModsiteError(
            f"Kubernetes cannot be reached: {getattr(error, 'reason', error)}"
        ) from None
