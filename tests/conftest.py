import os
import shutil

import pytest
from hypothesis import settings
from support import GOOD, MIRROR, Steps, make_target

from modsite.data.simulate import simulate

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
settings.load_profile("seeded")

# Tests must never reach the developer's own servers or accounts.
for name in [name for name in os.environ if name.startswith(("AWS_", "RAY_ADDRESS", "KUBE"))]:
    del os.environ[name]
os.environ.pop("MLFLOW_TRACKING_URI", None)
os.environ.update(
    AWS_EC2_METADATA_DISABLED="true",
    AWS_ACCESS_KEY_ID="test",
    AWS_SECRET_ACCESS_KEY="test",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_ENDPOINT_URL="http://127.0.0.1:9",
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
)
if os.environ.get("MODSITE_MIRROR") and MIRROR.is_dir():
    os.environ["MODSITE_MIRROR"] = str(MIRROR)


@pytest.fixture(scope="session")
def simulated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated")
    simulate(folder)
    return folder


@pytest.fixture
def files(simulated, tmp_path):
    """A copy of the simulated files to spoil."""
    return shutil.copytree(simulated, tmp_path / "files")


@pytest.fixture(scope="session")
def trained(simulated, tmp_path_factory):
    return Steps(make_target(), simulated, tmp_path_factory.mktemp("trained")).all()


@pytest.fixture(scope="session")
def retrained(trained, tmp_path_factory):
    """Makes another model from the same data set."""

    def make(recipe=GOOD, **given):
        steps = Steps(make_target(recipe=recipe, **given), None, tmp_path_factory.mktemp("other"))
        shutil.copytree(trained["preprocess"], steps["preprocess"])
        return steps.train()

    return make


@pytest.fixture(scope="session")
def weaker(retrained):
    return retrained({**GOOD, "reach": 100, "context": True, "l2_linear": 0.0, "l2_hidden": 0.0})


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    from modsite.registry.store import Store

    return Store(f"sqlite:///{tmp_path_factory.mktemp('empty') / 'mlflow.db'}", create=True).file


@pytest.fixture
def uri(empty_store, tmp_path, monkeypatch):
    """A real, empty MLflow store, which is also the one that commands use."""
    (tmp_path / "mlruns").mkdir()
    address = f"sqlite:///{shutil.copy(empty_store, tmp_path / 'mlruns')}"
    monkeypatch.setenv("MLFLOW_TRACKING_URI", address)
    return address


@pytest.fixture
def registry(uri):
    from modsite.registry.store import Store
    from modsite.registry.versions import Registry

    return Registry(Store(uri, create=False))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[offline])
