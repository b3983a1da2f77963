import pytest
from support import ROOT, settings

from modsite.errors import ModsiteError
from modsite.params import read_targets, read_yaml, resolve_targets, usual_targets
from modsite.training import space
from modsite.workspace import TEMPLATES


@pytest.mark.parametrize(
    ("targets", "message"),
    [
        ({"a": settings(tune={"trails": 3})}, "target a: tune.trails: unknown key"),
        ({"a": settings(seed="one")}, "seed: Input should be a valid integer"),
        ({"a": settings(gate={"floors": {}})}, "the policy is empty"),
        ({"a b": settings()}, "must be a letter"),
        ({"a/b": settings()}, "must be a letter"),
        ({"a'": settings()}, "must be a letter"),
        ({"m5C": settings(), "M5c": settings()}, "is taken, by 'm5C'"),
    ],
)
def test_mistakes_are_named(targets, message):
    with pytest.raises(ModsiteError, match=message):
        resolve_targets({"targets": targets}, "params.yaml")


def test_the_gpu_profile_adds_ymodpred_to_each_search():
    on_gpu = resolve_targets(read_yaml(ROOT / "params.yaml") | {"profile": "gpu"}, "params.yaml")
    for name, target in read_targets(ROOT / "params.yaml").items():
        space.check(on_gpu[name].tune.space, "site")
        assert list(on_gpu[name].tune.space) == [*target.tune.space, "ymodpred"]
        assert on_gpu[name].tune.gpus_per_trial == 0.25


@pytest.mark.parametrize("ready", ["readers", "rbp", "published"])
def test_the_ready_parameter_files_are_valid_in_every_profile(ready):
    document, pinned = read_yaml(TEMPLATES / f"{ready}.yaml"), read_yaml(ROOT / "sources.yaml")
    for profile in document.get("profiles", ["cpu"]):
        for target in resolve_targets(document | {"profile": profile}, ready).values():
            space.check(target.tune.space, target.data.kind)
            assert ready == "rbp" or set(target.data.paths) <= pinned.keys()


def test_the_long_reader_windows_wait_for_the_gpu_profile():
    path = TEMPLATES / "readers.yaml"
    left_out = read_targets(path).keys() - usual_targets(path)
    assert left_out == {"eif3a_mature_1001", "eif3a_mature_2001"}


def test_a_new_workspace_gets_this_repositorys_stages():
    assert (TEMPLATES / "dvc.yaml").read_text() == (ROOT / "dvc.yaml").read_text()
