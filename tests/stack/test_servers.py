"""The pipeline on real data, with nothing shared but git, S3 and MLflow on PostgreSQL."""

import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from ruamel.yaml import YAML
from support import MIRROR, ROOT, cli, dvc, git, random_text, real_data, refusal, run_pipeline

import modsite
from modsite.config import read_sources, read_targets
from modsite.data import sources
from modsite.errors import ModsiteError
from modsite.files import read_json
from modsite.registry.store import Store
from modsite.registry.versions import Registry

pytestmark = pytest.mark.stack
TARGETS = ["m5C", "m2G"]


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
