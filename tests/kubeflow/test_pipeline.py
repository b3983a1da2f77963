import base64
import json
import shutil
import subprocess
import sys
import threading
from wsgiref.simple_server import make_server

import pytest
from dulwich.repo import Repo
from dulwich.server import DictBackend
from dulwich.web import make_wsgi_chain
from ruamel.yaml import YAML
from support import GOOD, ROOT, WINDOWS, cli, dvc, git, run_pipeline, settings

from modsite.errors import ModsiteError
from modsite.files import read_json
from modsite.registry import runs
from modsite.steps import take_data

COMPILED = ROOT / "pipelines" / "training.yaml"


def test_the_compiled_pipeline_is_fresh(tmp_path):
    command = [sys.executable, "-m", "pipelines", "-o", tmp_path / "fresh.yaml"]
    subprocess.run(command, cwd=ROOT, check=True)
    assert (tmp_path / "fresh.yaml").read_text() == COMPILED.read_text(), (
        "run `python -m pipelines`"
    )


def test_caching_gpus_and_secrets():
    spec, platform = YAML(typ="safe").load_all(COMPILED)
    dags = [each["dag"] for each in [spec["root"], *spec["components"].values()] if "dag" in each]
    tasks = {name: task for dag in dags for name, task in dag["tasks"].items()}
    pods = platform["platforms"]["kubernetes"]["deploymentSpec"]["executors"]
    containers = spec["deploymentSpec"]["executors"]
    steps = [name.removeprefix("exec-") for name in containers]
    cached = {name for name in steps if tasks[name]["cachingOptions"].get("enableCache")}
    analyses = {"analyse", "analyse-2"}
    assert (
        cached
        == {"take-data", "preprocess", "tune", "train-fold", "assemble", "evaluate"} | analyses
    )
    for name in ("exec-tune", "exec-train-fold", "exec-assemble"):
        assert containers[name]["container"]["resources"]["accelerator"]["resourceCount"] == "1"
        assert pods[name]["nodeSelector"] and pods[name]["tolerations"]
    assert pods["exec-gate"]["secretAsEnv"][0]["secretName"] == "modsite-mlflow"


@pytest.fixture(scope="module")
def repository(simulated, tmp_path_factory):
    folder = shutil.copytree(simulated, tmp_path_factory.mktemp("git") / "repository")
    git(folder, "init", "--initial-branch", "main")
    cli("init", folder)
    shared = {"data": WINDOWS, "preprocess": {"folds": 2}}
    targets = {
        "good": settings(**shared),
        "poor": settings(**shared, recipe={**GOOD, "learning_rate": 1e-7}),
    }
    (folder / "params.yaml").write_text(json.dumps({"targets": targets}))
    dvc(folder, "remote", "add", "--default", "store", folder.parent / "remote")
    dvc(folder, "repro", "evaluate@good", "validate@poor")
    dvc(folder, "push", "validate@good", "validate@poor")
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Add data")
    return folder


def test_the_pipeline_registers_what_dvc_trains_and_one_failure_stops_no_other(
    repository, uri, registry, tmp_path
):
    targets = ["absent", "good", "poor"]
    done = run_pipeline(tmp_path, repository=str(repository), targets=targets, tracking_uri=uri)
    assert done.returncode and "has no target 'absent'" in done.stdout + done.stderr
    assert registry.aliases() == {"good": {"champion": 1}}, done.stdout[-3000:]
    digest = read_json(repository / "outputs/evaluate/good/summary.json")["digest"]
    assert registry.aliased("good").tags["digest"] == digest
    parents = registry.store.client.search_runs(
        [registry.store.experiment()], "tags.level = 'target'"
    )
    assert {run.data.tags["verdict"] for run in parents} == {"passed", "rejected"}
    assert "close-runs" in done.stdout + done.stderr


def test_data_are_pinned_by_content_and_missing_data_are_named(repository, tmp_path):
    before = take_data.pin(str(repository), "main", "good")
    git(repository, "commit", "--allow-empty", "--message", "Change nothing")
    after = take_data.pin(f"file://{repository}", "main", "GOOD")
    assert before.data == after.data and before.commit != after.commit
    unpushed = json.dumps(json.loads(after.data) | {"md5": "0" * 32 + ".dir"})
    with pytest.raises(ModsiteError, match="has `dvc push` been run"):
        take_data.take_data(unpushed, tmp_path / "data")
    with pytest.raises(ModsiteError, match="no-such-branch"):
        take_data.pin(str(repository), "no-such-branch", "good")


def test_a_private_repositorys_login_comes_from_the_environment(repository, monkeypatch):
    served = make_wsgi_chain(DictBackend({"/": Repo(str(repository))}))
    login = "Basic " + base64.b64encode(b"lab:p@ss/word").decode()

    def guarded(request, respond):
        if request.get("HTTP_AUTHORIZATION") == login:
            return served(request, respond)
        respond("401 Unauthorized", [("WWW-Authenticate", "Basic")])
        return []

    with make_server("127.0.0.1", 0, guarded) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{host.server_port}/"
        monkeypatch.setenv("GIT_USERNAME", "lab")
        monkeypatch.setenv("GIT_PASSWORD", "wrong-password")
        with pytest.raises(ModsiteError, match="cannot read") as refused:
            take_data.pin(address, "main", "good")
        monkeypatch.setenv("GIT_PASSWORD", "p@ss/word")
        pinned = take_data.pin(address, "main", "good")
        host.shutdown()
    assert "wrong-password" not in str(refused.value) and pinned.target.name == "good"


def test_the_exit_handler_closes_its_own_runs_only(registry):
    store = registry.store
    ids = [
        store.client.create_run(store.experiment(), tags={"pipeline_run": n}).info.run_id
        for n in "ab"
    ]
    runs.close_runs(store, "pipeline_run", "a", "FAILED")
    assert [store.client.get_run(each).info.status for each in ids] == ["FAILED", "RUNNING"]
