import numpy as np
import pytest
from support import GOOD, WINDOWS, Steps, make_target, random_text, write_fasta

import modsite
from modsite.data.dataset import Dataset
from modsite.errors import ModsiteError
from modsite.models.bundle import Bundle
from modsite.sequence.fasta import read_fasta
from modsite.training.trainer import Recipe, Trainer


def test_the_planted_motif_is_learned_and_the_false_call_rate_is_true(trained):
    assert trained.metrics["judged_on"] == "held out" and trained.metrics["cv"]["auroc"] > 0.9
    rng = np.random.default_rng(5)
    unseen = {
        str(i): "".join(rng.choice(list("ACGU"), 1000, p=[0.3, 0.2, 0.2, 0.3])) for i in range(150)
    }
    rows = modsite.scan(unseen, models=trained.bundle, all=True)
    assert 0.007 < rows.called.mean() < 0.013
    assert rows.attrs["summary"][0]["by_chance"] == pytest.approx(len(rows) / 100, rel=0.02)


def test_a_seed_decides_the_model(trained, retrained):
    digest = Bundle.load(trained.bundle).digest
    assert Bundle.load(retrained().bundle).digest == digest
    assert Bundle.load(retrained(seed=1).bundle).digest != digest


def test_held_out_labels_have_no_part_in_the_model(trained):
    dataset, recipe = Dataset.load(trained["preprocess"]), Recipe.complete("sitenet", GOOD)
    flipped = dataset.rows.label.where(dataset.rows.split != "heldout", 1 - dataset.rows.label)
    other = Dataset(dataset.track, dataset.rows.assign(label=flipped), dataset.about)
    a, b = (Trainer(each, recipe, 0).train()[0].linear for each in (dataset, other))
    assert a.equal(b)


def test_one_positive_to_a_hundred_negatives(files):
    positives = [(r.id, r.text.strip()) for r in read_fasta(files / "positives.fa")]
    write_fasta(files / "positives.fa", positives[:60])
    negatives = {f"n{i}": (t := random_text(101, i))[:50] + "A" + t[51:] for i in range(6000)}
    write_fasta(files / "negatives.fa", negatives)
    metrics = Steps(make_target(data=WINDOWS), files, files / "out").all().metrics
    assert metrics["cv"]["auroc"] > 0.85 and metrics["cut"] == "the calling threshold"


def test_ymodpred_trains_in_the_same_loop(files):
    dataset = Steps(make_target(data=WINDOWS), files, files / "out").validate().preprocess()
    recipe = Recipe.complete("ymodpred", {"epochs": 4, "batch_size": 32, "negative_ratio": 1})
    _, losses = Trainer(dataset, recipe, 0).train()
    assert losses[-1]["train_loss"] < losses[0]["train_loss"]


def test_a_misspelt_or_mistyped_hyperparameter_is_named():
    with pytest.raises(ModsiteError, match="no hyperparameter 'epoch'"):
        Recipe.complete("sitenet", {"epoch": 3})
    with pytest.raises(ModsiteError, match="hidden must be int"):
        Recipe.complete("sitenet", {"hidden": 0.5})
