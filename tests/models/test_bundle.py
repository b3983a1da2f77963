import json
import shutil

import pytest
from support import MIRROR, cli, real_data, refusal

import modsite
from modsite.errors import ModsiteError
from modsite.metrics.scores import auroc
from modsite.models.architectures import build
from modsite.models.bundle import Bundle


@pytest.mark.parametrize(
    ("file", "spoil", "message"),
    [
        ("weights.safetensors", lambda data: data[:-1] + bytes([data[-1] ^ 1]), "checksum"),
        ("bundle.json", lambda data: data[:100], "damaged"),
        ("bundle.json", lambda data: json.dumps({"format": 99}).encode(), "format 99.*upgrade"),
    ],
)
def test_a_damaged_or_newer_bundle_is_refused(trained, tmp_path, file, spoil, message):
    folder = shutil.copytree(trained.bundle, tmp_path / "bundle")
    (folder / file).write_bytes(spoil((folder / file).read_bytes()))
    with pytest.raises(ModsiteError, match=message):
        Bundle.load(folder)


def test_ymodpred_has_the_papers_size():
    assert sum(p.numel() for p in build("ymodpred", 601, {}).parameters()) == 38_418


@real_data
@pytest.mark.parametrize(
    ("target", "weights", "test", "accuracy", "area"),
    [
        ("m5C", "m5c", "m5C-test", 84.24, 0.9117),
        ("m1A", "m1A", "m1A-test", 75.93, 0.8145),
        ("Ψ", "pse", "Pse-test", 78.07, 0.8585),
        ("f5C", "f5c", "f5C-test", 80.88, 0.8840),
        ("D", "D", "D_test", 98.15, 0.9962),
    ],
)
def test_released_weights_give_the_released_figures(
    tmp_path, target, weights, test, accuracy, area
):
    released = MIRROR / "ymodpred_weights" / f"{weights}_model.pkl"
    cli("models", "import-ymodpred", released, "-t", target, "-o", tmp_path / "bundle")
    rows = modsite.predict(MIRROR / "ymodpred" / f"{test}.fasta", models=tmp_path / "bundle")
    labels = rows.sequence_id.str.startswith("Positive")
    assert 100 * (rows.called == labels).mean() == pytest.approx(accuracy, abs=0.005)
    assert auroc(labels, rows.score) == pytest.approx(area, abs=0.00005)


def test_importing_never_replaces_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    arguments = "models", "import-ymodpred", tmp_path / "notes.txt", "-t", "D", "-o"
    assert "holds other files" in refusal(*arguments, tmp_path)
    assert "not a state dict" in refusal(*arguments, tmp_path / "new")
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]
