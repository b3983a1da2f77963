import re

import numpy as np
import pandas as pd
import pytest
import torch
from support import ROOT, Steps, real_data

from modsite.data.simulate import SITE_MOTIF
from modsite.explain.findings import model_motifs
from modsite.explain.motifs import from_enrichment
from modsite.explain.tomtom import likeness, tomtom
from modsite.models.ymodpred import YModPred
from modsite.params import read_targets
from modsite.sequence.alphabet import encode
from modsite.steps.explain import explain
from modsite.workspace import SHIPPED


def pure(text):
    return np.eye(4)[encode(text)] * 0.96 + 0.01


def test_the_planted_motif_is_found_both_ways_and_they_match(trained, tmp_path):
    explain(trained.target, trained["preprocess"], trained["evaluate"], tmp_path / "out")
    best = pd.read_csv(tmp_path / "out/motifs.tsv", sep="\t").groupby("source").first()
    assert all(SITE_MOTIF in motif for motif in best.motif) and len(best) == 2
    assert best["Tomtom p"]["mutagenesis"] < 1e-5
    first = (tmp_path / "out/motifs.meme").read_text().split("MOTIF ")[1].splitlines()
    shares = np.loadtxt(first[2:11])
    assert SITE_MOTIF in "".join("ACGU"[base] for base in shares.argmax(axis=1))
    np.testing.assert_allclose(shares.sum(axis=1), 1, atol=1e-5)


def test_nothing_is_enriched_in_random_sequences():
    rng = np.random.default_rng(0)
    found = [
        from_enrichment(*rng.integers(4, size=(2, 400, 51), dtype=np.uint8), True)
        for _ in range(10)
    ]
    assert sum(map(len, found)) == 0


def test_attention_is_that_of_the_formula_and_gives_motifs():
    torch.manual_seed(0)
    network, rng = YModPred(31).eval(), np.random.default_rng(0)
    sequences = list(rng.integers(4, size=(30, 31), dtype=np.uint8))
    tokens = torch.from_numpy(network.encode_sequences(sequences))
    x = network.embed(tokens)[0, :-1]
    query, key = (each(x).view(-1, 4, 32).transpose(0, 1) for each in (network.query, network.key))
    expected = (query @ key.mT / 32**0.5).softmax(dim=2).mean(dim=(0, 1))[1:]
    torch.testing.assert_close(network.attention(tokens)[0], expected)

    # Made to attend to G alone.
    network.embed = lambda tokens: (tokens == 7)[:, :, None].expand(-1, -1, 32).float()
    for layer in (network.query, network.key):
        layer.weight.data, layer.bias.data = layer.weight.abs(), layer.bias.abs()
    for number, codes in enumerate(sequences):
        codes[number % 20 :][:5] = 2
    assert "GGGGG" in model_motifs(network, [], sequences)[0].consensus


def test_tomtom_reads_one_strand_only():
    same, reverse, other = tomtom(
        pure("AAUGUAGCA"), [pure(t) for t in ("AUGUAGCAU", "UGCUACAUU", "CCGGCCGGC")]
    )
    assert same < 0.005 and min(reverse, other) > 0.2


def test_tomtom_equals_drawing_columns_from_its_null():
    rng = np.random.default_rng(0)
    query, target = rng.dirichlet([0.4] * 4, (2, 5))
    drawn = rng.permuted(target[rng.integers(5, size=(5, 40_000))], axis=2)
    totals = sum(likeness(query[[column]], drawn[column])[0] for column in range(5))
    share = (totals >= np.trace(likeness(query, target))).mean()
    assert 0.02 < share < 0.98 and tomtom(query, [target])[0] == pytest.approx(share, abs=0.01)


@real_data
@pytest.mark.parametrize(("target", "motif"), [("psi", "UGUA[AGR]|GUUC[AGR]"), ("m5U", "GUUC")])
def test_the_known_motifs_of_real_sites(target, motif, tmp_path):
    steps = Steps(read_targets(ROOT / "params.yaml")[target], ROOT, tmp_path).validate()
    steps.preprocess()
    (tmp_path / "bundle").symlink_to(SHIPPED / target)
    explain(steps.target, steps["preprocess"], tmp_path, tmp_path / "out")
    best = pd.read_csv(tmp_path / "out/motifs.tsv", sep="\t").groupby("source").motif.first()
    assert len(best) == 2 and all(re.search(motif, each) for each in best), best
