import random
import shutil

import pytest
from support import GOOD, WINDOWS, Steps, cli, make_target, refusal, write_fasta

import modsite
from modsite.errors import ModsiteError
from modsite.sequence.fasta import read_fasta


def test_a_label_shuffled_model_is_refused(files, uri, registry):
    records = [
        (r.id, r.text.strip()) for f in WINDOWS["files"] for r in read_fasta(files / f["path"])
    ]
    random.Random(0).shuffle(records)
    write_fasta(files / "positives.fa", [(i, text) for i, (_, text) in enumerate(records[:400])])
    write_fasta(files / "negatives.fa", [(i, text) for i, (_, text) in enumerate(records[400:])])
    result = Steps(make_target(data=WINDOWS), files, files / "out").all().submit(uri)
    assert result["outcome"] == "rejected" and "under its floor" in result["reason"]
    assert registry.aliases() == {}


def test_a_worse_challenger_is_refused(trained, weaker, uri, registry):
    assert trained.submit(uri)["outcome"] == "promoted"
    result = weaker.submit(uri)
    assert result["outcome"] == "rejected" and "does not beat version 1" in result["reason"]
    assert registry.aliases() == {"sim": {"champion": 1}} and len(registry.versions("sim")) == 1


def test_a_better_one_is_promoted_and_a_rollback_is_not_undone(trained, weaker, uri, registry):
    weaker.submit(uri)
    assert trained.submit(uri)["version"] == 2
    assert registry.aliases() == {"sim": {"champion": 2, "previous": 1}}
    verdict = registry.version("sim", 2).verdict
    assert {"progress", "champion", "baseline", "loads"} < {rule.name for rule in verdict.rules}

    cli("models", "rollback", "SIM")
    result = trained.submit(uri)
    assert (result["outcome"], result["version"], result["champion"]) == ("unchanged", 2, 1)
    assert registry.version("sim", 2).verdict == verdict
    assert modsite.load_models("registry")[0].name == "modsite-sim/1"
    assert modsite.load_models("models:/modsite-sim/2")[0].name == "modsite-sim/2"
    assert "champion" in cli("models", "list").stdout.splitlines()[2]
    assert "no earlier champion" in refusal("models", "rollback", "sim")
    assert registry.rollback("sim", to=2).number == registry.aliased("sim").number == 2


def test_without_shared_held_out_rows_only_an_override_promotes(trained, simulated, tmp_path, uri):
    trained.submit(uri)
    pooled = {"min_groups_for_heldout": 1000, "negatives_per_site": 5, "null_size": 1000}
    lines = (simulated / "sites.bed").read_text().splitlines(keepends=True)
    files = shutil.copytree(simulated, tmp_path / "files")
    (files / "sites.bed").write_text("".join(lines[2:]))
    steps = Steps(make_target(recipe=GOOD, preprocess=pooled), files, tmp_path).all()
    assert steps.metrics["judged_on"] == "pooled out of fold"
    assert "--override" in steps.submit(uri)["reason"]
    assert steps.submit(uri, "fewer, better labels")["outcome"] == "promoted"
    assert "by override 'fewer, better labels'" in cli("models", "list").stdout


def test_of_two_models_judged_against_one_champion_only_one_is_promoted(
    trained, weaker, uri, registry
):
    assert trained.gate(uri).outcome == weaker.gate(uri).outcome == "passed"
    trained.register(uri)
    with pytest.raises(ModsiteError, match="another run changed the champion"):
        weaker.register(uri)
    assert [version.number for version in registry.versions("sim")] == [1]


def test_a_registration_that_was_cut_short_is_finished_with_no_second_version(
    trained, uri, registry, monkeypatch
):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(type(registry), "_crown", lambda *_: exit(9))
        trained.submit(uri)
    assert registry.aliases() == {"sim": {}}
    assert trained.submit(uri)["champion"] == 1 and len(registry.versions("sim")) == 1
