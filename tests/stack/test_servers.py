"""The pipeline on real data, with nothing shared but git, S3 and MLflow on PostgreSQL."""

import select
import shutil
import socket
import socketserver
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
from ruamel.yaml import YAML
from support import (
    MIRROR,
    ROOT,
    Steps,
    cli,
    dvc,
    git,
    make_target,
    random_text,
    real_data,
    refusal,
    run_pipeline,
)

import modsite
from modsite.data import sources
from modsite.errors import ModsiteError
from modsite.files import read_json
from modsite.params import read_sources, read_targets
from modsite.registry.store import Store
from modsite.registry.versions import Registry

pytestmark = pytest.mark.stack
TARGETS = ["m5C", "m2G"]


@contextmanager
def relay(port, last_words):
    """The address of a way to a server, which is cut for good once a request holds those words."""
    cut = threading.Event()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server:
                other = {self.request: server, server: self.request}
                while not cut.is_set():
                    source = select.select(list(other), [], [])[0][0]
                    if not (data := source.recv(1 << 16)):
                        return
                    if source is self.request and last_words in data:
                        cut.set()
                    else:
                        other[source].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as listening:
        listening.daemon_threads = True
        threading.Thread(target=listening.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listening.server_address[1]}"
        finally:
            listening.shutdown()


@pytest.fixture(scope="module")
def pushed(mlflow_server, s3, tmp_path_factory):
    """A repository whose data came from a mirror on S3, and went to a DVC remote on S3."""
    folder = tmp_path_factory.mktemp("origin")
    git(folder, "init", "--initial-branch", "main")
    cli("init", folder)
    shutil.copy(ROOT / "sources.yaml", folder)
    params = YAML().load(ROOT / "params.yaml")
    params["tune"]["trials"] = params["targets"]["m2G"]["tune"]["trials"] = 2
    YAML().dump(params, folder / "params.yaml")
    s3.create_bucket(Bucket="mirror")
    targets = read_targets(folder / "params.yaml")
    for path in {path for name in TARGETS for path in targets[name].data.paths}:
        s3.upload_file(MIRROR / path, "mirror", f"yeast/{path}")
    dvc(folder, "remote", "add", "--default", "store", "s3://dvc/modsite")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MODSITE_MIRROR", "s3://mirror/yeast")
        dvc(folder, "repro", *(f"evaluate@{name}" for name in TARGETS))
    dvc(folder, "push", *(f"validate@{name}" for name in TARGETS))
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Add data")
    return folder


@real_data
def test_the_pipeline_registers_the_models_that_dvc_trains(
    pushed, mlflow_server, s3, secret, tmp_path, monkeypatch
):
    clone = tmp_path / "clone"
    git(tmp_path, "clone", pushed, clone)
    dvc(clone, "pull", "validate@m5C")
    checks = "outputs/validate/m5C/checks.json"
    assert read_json(clone / checks) == read_json(pushed / checks)

    monkeypatch.delenv("MODSITE_MIRROR")
    given = {"repository": f"file://{clone}", "targets": TARGETS, "tracking_uri": mlflow_server}
    done = run_pipeline(tmp_path / "run", **given)
    assert done.returncode == 0, (done.stdout + done.stderr)[-3000:]
    (page,) = tmp_path.glob("run/artifacts/*/**/overview/page")
    assert all(f">{name}</h2>" in page.read_text() for name in TARGETS)
    assert any("weights" in each["Key"] for each in s3.list_objects(Bucket="mlflow")["Contents"])

    for name, value in secret("mlflow-reader").items():
        monkeypatch.setenv(name, value)
    sequences = {"random": random_text(3000)}
    for name in TARGETS:
        bundle = pushed / "outputs/evaluate" / name / "bundle"
        ours = modsite.scan(sequences, models="registry", targets=name, all=True)
        theirs = modsite.scan(sequences, models=bundle, all=True)
        assert set(ours.model) == {f"modsite-{name}/1"}
        assert ours[["score", "p_value"]].equals(theirs[["score", "p_value"]])
    assert "403" in refusal("models", "rollback", "m5C", "--to", 1)


def test_the_servers_refuse_strangers(mlflow_server, monkeypatch, tmp_path):
    assert httpx.get(f"{mlflow_server}/api/2.0/mlflow/registered-models/search").status_code == 401
    monkeypatch.setenv("MLFLOW_TRACKING_PASSWORD", "not the password")
    assert "401" in refusal("models", "list")
    monkeypatch.setenv("MODSITE_MIRROR", "s3://dvc")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "not the key")
    name, source = next(iter(read_sources(ROOT / "sources.yaml").items()))
    with pytest.raises(ModsiteError, match=r"403.*check MODSITE_MIRROR"):
        sources.fetch(name, source, tmp_path / "fetched")


def test_of_two_runs_that_promote_at_once_one_wins(mlflow_server, trained, weaker, monkeypatch):
    rivals, together = [trained, weaker], threading.Barrier(2)
    assert [steps.gate(mlflow_server).outcome for steps in rivals] == ["passed"] * 2
    promote = Registry.promote
    monkeypatch.setattr(Registry, "promote", lambda *a: (together.wait(60), promote(*a))[1])
    with ThreadPoolExecutor() as pool:
        faults = [f.exception() for f in [pool.submit(s.register, mlflow_server) for s in rivals]]
    (fault,) = filter(None, faults)
    assert "another run changed the champion" in str(fault)
    assert len(Registry(Store(mlflow_server, create=False)).versions("sim")) == 1
    assert modsite.load_models("registry", "sim")[0].check() < 1e-6


@pytest.mark.parametrize(("name", "words"), [("gate", b"log-batch"), ("register", b"models/alias")])
def test_mlflow_going_away_midway_is_one_line_and_a_repeat_ends_well(
    mlflow_server, simulated, tmp_path, name, words
):
    steps = Steps(make_target(f"lost_in_{name}"), simulated, tmp_path).all()
    if name == "register":
        steps.gate(mlflow_server)
    with relay(5000, words) as address, pytest.raises(ModsiteError, match="MLflow store") as fault:
        getattr(steps, name)(address)
    assert "\n" not in str(fault.value) and not steps[name].exists()
    assert steps.submit(mlflow_server)["champion"] == 1
    store = Store(mlflow_server, create=False)
    assert not store.client.search_runs([store.experiment()], "attributes.status = 'RUNNING'")
    assert modsite.load_models("registry", steps.target.name)[0].check() < 1e-6


def test_s3_going_away_midway_is_one_line_and_leaves_nothing(s3, tmp_path, monkeypatch):
    name, source = next(iter(read_sources(ROOT / "sources.yaml").items()))
    s3.create_bucket(Bucket="lost")
    s3.put_object(Bucket="lost", Key=name, Body=b"ACGU")
    monkeypatch.setenv("MODSITE_MIRROR", "s3://lost")
    monkeypatch.setattr("boto3.DEFAULT_SESSION", None)
    with relay(8333, b"GET /lost") as address, pytest.raises(ModsiteError, match="cannot fetch"):
        monkeypatch.setenv("AWS_ENDPOINT_URL", address)
        sources.fetch(name, source, tmp_path / "fetched")
    assert not list(tmp_path.iterdir())


def test_the_compose_file_needs_secrets_and_publishes_on_loopback_only(infra, tmp_path):
    def resolved(*options):
        command = ["docker-compose", "--file", infra / "compose.yaml", *options, "config"]
        bare = {"PATH": str(ROOT / ".tools/bin")}
        return subprocess.run(command, capture_output=True, text=True, env=bare)

    services = YAML(typ="safe").load(resolved().stdout)["services"]
    ports = [port["host_ip"] for each in services.values() for port in each.get("ports", [])]
    assert ports == ["127.0.0.1"] * 2
    (tmp_path / "empty").touch()
    assert "run infra/make-secrets" in resolved("--env-file", tmp_path / "empty").stderr
