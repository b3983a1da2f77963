"""Against a real kube-apiserver. No controller runs, so the tests play KServe and the kubelet.

KServe's and KubeRay's kinds are stand-ins that take any field. What is in them is checked apart:
their pods by the API server, and the InferenceService by KServe's SDK.
"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from ruamel.yaml import YAML
from support import ROOT, background, cli, refusal, wait_for

from components import release
from modsite.errors import ModsiteError
from modsite.steps import deploy as step

pytestmark = pytest.mark.stack
READY = {"conditions": [{"type": "Ready", "status": "True"}]}
PIPELINE = "system:serviceaccount:kubeflow:modsite-pipeline"


def stand_in(kind, group, version):
    schema = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    served = {"name": version, "served": True, "storage": True, "subresources": {"status": {}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.lower()}s.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [served | {"schema": {"openAPIV3Schema": schema}}],
        },
    }


def pod(name, spec, labels):
    metadata = {"name": name, "labels": labels}
    return json.dumps({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})


def write_config(path, token):
    server = {"server": "https://127.0.0.1:6443", "certificate-authority": "apiserver.crt"}
    context = {"cluster": "test", "user": "test", "namespace": "kubeflow"}
    config = {
        "clusters": [{"name": "test", "cluster": server}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": context}],
        "current-context": "test",
    }
    path.write_text(json.dumps(config))


@pytest.fixture(scope="module")
def kubectl(manifests, tmp_path_factory):
    """As the administrator. KUBECONFIG, which modsite reads, is the pipeline's own account."""
    folder = tmp_path_factory.mktemp("kubernetes")
    subprocess.run(["openssl", "genrsa", "-out", folder / "key"], check=True, capture_output=True)
    (folder / "tokens").write_text("administrator,administrator,1,system:masters\n")
    write_config(folder / "administrator", "administrator")
    flags = f"""--etcd-servers=http://127.0.0.1:2379 --cert-dir={folder} --bind-address=127.0.0.1
        --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --authorization-mode=RBAC
        --service-account-key-file=key --service-account-signing-key-file=key
        --service-account-issuer=test --token-auth-file=tokens
        --service-cluster-ip-range=10.0.0.0/24"""

    def run(*arguments, given=None, check=True):
        command = ["kubectl", "--kubeconfig", folder / "administrator", "--cache-dir", folder]
        done = subprocess.run([*command, *arguments], input=given, capture_output=True, text=True)
        assert not (check and (done.returncode or done.stderr)), done.stderr
        return done.stdout.strip()

    with (
        background(["etcd", "--data-dir", folder / "etcd"], folder / "etcd.log"),
        background(["kube-apiserver", *flags.split()], folder / "log", cwd=folder),
        pytest.MonkeyPatch.context() as patch,
    ):
        wait_for(lambda: run("get", "--raw", "/readyz", check=False) == "ok", 120)
        run("create", "namespace", "kubeflow")
        run("create", "serviceaccount", "default")
        for kind in [
            ("InferenceService", "serving.kserve.io", "v1beta1"),
            ("RayCluster", "ray.io", "v1"),
        ]:
            run("apply", "-f", "-", given=json.dumps(stand_in(*kind)))
        wait_for(lambda: "items" in run("get", "rayclusters", "-o", "json", check=False))
        # A pod template that breaks the restricted standard gives a warning, which fails `run`.
        run("label", "namespace", "kubeflow", "pod-security.kubernetes.io/warn=restricted")
        run("apply", "--server-side", "--validate=strict", "-f", "-", given=manifests)
        write_config(folder / "pipeline", run("create", "token", "modsite-pipeline"))
        patch.setenv("KUBECONFIG", str(folder / "pipeline"))
        yield run


def test_the_manifests_are_accepted_and_nothing_is_exposed(kubectl):
    services = json.loads(kubectl("get", "services", "-o", "json"))["items"]
    assert [service["spec"]["type"] for service in services] == ["ClusterIP"] * 3
    ray = json.loads(kubectl("get", "raycluster", "modsite-ray", "-o", "json"))["spec"]
    images = []
    for group in (ray["headGroupSpec"], *ray["workerGroupSpecs"]):
        spec = group["template"]["spec"]
        kubectl("create", "--dry-run=server", "-f", "-", given=pod("ray", spec, {}))
        images.append(spec["containers"][0]["image"])
    assert images == ["modsite:0.1.0", "modsite:0.1.0-cuda"]


def test_the_pipelines_secrets_exist_and_its_account_can_do_little(kubectl):
    _, platform = YAML(typ="safe").load_all(ROOT / "pipelines/training.yaml")
    for executor in platform["platforms"]["kubernetes"]["deploymentSpec"]["executors"].values():
        for used in executor.get("secretAsEnv", []):
            if not used.get("optional"):
                held = json.loads(kubectl("get", "secret", used["secretName"], "-o", "json"))
                assert {each["secretKey"] for each in used["keyToEnv"]} <= held["data"].keys()
    for action in ("get secret/modsite-database", "create pods", "delete inferenceservices"):
        assert kubectl("auth", "can-i", *action.split(), "--as", PIPELINE, check=False) == "no"


def test_deploy_waits_for_the_very_version_and_follows_a_rollback(
    kubectl, trained, weaker, uri, registry, tmp_path
):
    def applied():
        return json.loads(
            kubectl("get", "inferenceservice/modsite-sim", "-o", "json", check=False) or "{}"
        )

    def deploy(version):
        with background([sys.executable, "-m", "modsite", "deploy"], tmp_path / "log") as process:
            wait_for(lambda: f"models:/modsite-sim/{version}" in str(applied()))
            spec = applied()["spec"]["predictor"]
            labels, _ = spec.pop("labels"), spec.pop("minReplicas")
            kubectl("create", "-f", "-", given=pod(f"v{version}", spec, labels))
            assert process.poll() is None
            for name in (f"pod/v{version}", "inferenceservice/modsite-sim"):
                status = json.dumps({"status": READY})
                kubectl("patch", name, "--subresource=status", "--type=merge", "-p", status)
            assert process.wait(30) == 0
        assert f"version {version} is ready" in (tmp_path / "log").read_text()

    weaker.submit(uri)
    trained.submit(uri)
    deploy(2)
    cli("models", "rollback", "sim")
    assert "not ready in time: no pod of this version" in refusal("deploy", "--timeout", 1)
    deploy(1)
    assert "refused with 403" in refusal("deploy", "--namespace", "default")


def test_the_pipelines_last_component_applies_the_champion(
    kubectl, mlflow_server, trained, monkeypatch
):
    monkeypatch.setattr(step, "TIMEOUT_SECONDS", 1)
    kubectl("delete", "pods,inferenceservices", "--all")
    component = partial(release.deploy.python_func, "sim", mlflow_server, "modsite:test")
    component()
    assert json.loads(kubectl("get", "inferenceservices", "-o", "json"))["items"] == []
    trained.submit(mlflow_server)
    with pytest.raises(ModsiteError, match="not ready in time"):
        component()
    assert "modsite:test" in kubectl("get", "inferenceservice/modsite-sim", "-o", "json")


def test_kserves_sdk_knows_every_field(trained, uri):
    def accepted(service):
        command = [ROOT / ".tools/kserve/bin/python", Path(__file__).with_name("kserve_check.py")]
        return subprocess.run(command, input=json.dumps(service), text=True).returncode == 0

    trained.submit(uri)
    service = YAML(typ="safe").load(cli("deploy", "--dry-run").stdout)
    assert accepted(service)
    service["spec"]["predictor"]["containers"][0]["readinesProbe"] = {}
    assert not accepted(service)
