"""Real servers, set up as in infra/. `make test-stack` gives them a network of their own."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack

import boto3
import httpx
import pytest
from ruamel.yaml import YAML
from support import ROOT, background, wait_for


@pytest.fixture(scope="session", autouse=True)
def only_loopback():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.fail("these start servers on fixed ports; run them with `make test-stack`")


@pytest.fixture(scope="session")
def infra(tmp_path_factory):
    left_out = shutil.ignore_patterns(".env", "secrets")
    folder = shutil.copytree(
        ROOT / "infra", tmp_path_factory.mktemp("x") / "infra", ignore=left_out
    )
    subprocess.run([folder / "make-secrets"], check=True)
    return folder


@pytest.fixture(scope="session")
def secret(infra):
    def read(name):
        lines = (infra / "kubernetes/secrets" / f"{name}.env").read_text().split()
        return dict(line.split("=") for line in lines)

    return read


@pytest.fixture(scope="session")
def manifests(infra):
    return subprocess.check_output(["kustomize", "build", infra / "kubernetes"], text=True)


@pytest.fixture(scope="session")
def container(manifests):
    def find(name):
        objects = YAML(typ="safe").load_all(manifests)
        own = (
            o for o in objects if o["metadata"]["name"] == name and "template" in o.get("spec", {})
        )
        return next(own)["spec"]["template"]["spec"]["containers"][0]

    return find


def on_loopback(container, folder):
    words = [*container["command"], *container["args"]]
    return [word.replace("0.0.0.0", "127.0.0.1").replace("=/data", f"={folder}") for word in words]


@pytest.fixture(scope="module")
def s3(container, secret, tmp_path_factory):
    """Its settings are in the environment for as long as it runs."""
    folder = tmp_path_factory.mktemp("s3")
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (secret("s3") | {"AWS_ENDPOINT_URL": "http://127.0.0.1:8333"}).items():
            patch.setenv(name, value)
        with background(on_loopback(container("modsite-s3"), folder), folder / "log"):
            wait_for(lambda: httpx.get("http://127.0.0.1:8333").status_code == 403)
            yield boto3.Session().client("s3")


@pytest.fixture(scope="module")
def mlflow_server(s3, infra, container, secret, tmp_path_factory):
    folder, address = tmp_path_factory.mktemp("mlflow"), "http://127.0.0.1:5000"
    variables = os.environ | secret("database") | {"PGHOST": "127.0.0.1", "PGUSER": "mlflow"}
    for each in container("modsite-mlflow")["env"][1:]:
        source = each["valueFrom"]["secretKeyRef"]
        variables[each["name"]] = secret(source["name"].removeprefix("modsite-"))[source["key"]]
    (folder / "password").write_text(variables["PGPASSWORD"])
    not_root = ["unshare", "--user", "--map-user=1000"]
    initdb = ["initdb", "-U", "mlflow", "-A", "scram-sha-256", "--pwfile", folder / "password"]
    subprocess.run([*not_root, *initdb, folder / "data"], check=True, capture_output=True)
    with ExitStack() as running, pytest.MonkeyPatch.context() as patch:
        postgres = [*not_root, "postgres", "-D", folder / "data", "-h", "127.0.0.1", "-k", ""]
        running.enter_context(background(postgres, folder / "postgres.log"))
        wait_for(lambda: subprocess.run(["createdb", "mlflow"], env=variables).returncode == 0)
        script, *arguments = on_loopback(container("modsite-mlflow"), folder)
        command = [infra / script, *arguments]
        running.enter_context(background(command, folder / "log", env=variables, cwd=folder))
        wait_for(lambda: httpx.get(f"{address}/health").is_success, 180)
        for name, value in (secret("mlflow") | {"MLFLOW_TRACKING_URI": address}).items():
            patch.setenv(name, value)
        yield address
