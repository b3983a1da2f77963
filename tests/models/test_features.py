from collections import Counter
from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.ymodpred_training import NaiveAttention
from modsite.models import cloverleaf, features
from modsite.models.architectures import build
from modsite.models.features import Context
from modsite.models.predictor import window_logits
from modsite.models.ymodpred import YModPred
from modsite.sequence.alphabet import decode, encode
from modsite.sequence.windows import Sites, centres_of

EVERYTHING = dict.fromkeys(["context", "triplets", "hairpins", "words", "codons", "trna"], True)
TRNA_PHE = "GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCA"
BLOCKS = [
    (features.bases, 20),
    (features.pairs, 6),
    (features.rings, 300),
    (features.rings, 1000),
    (features.stops, 300),
    (features.stops, 12),
    (features.codon_bases, 50),
    (features.hairpins, 16),
    (features.triplets_by_side, 300),
    (features.quadruplets, 7),
    (features.codon_usage, 40),
    (cloverleaf.cloverleaf, 80),
]


def track(seed, length=2600):
    rng = np.random.default_rng(seed)
    codes = rng.choice(5, length, p=[0.22, 0.3, 0.3, 0.175, 0.005]).astype(np.uint8)
    for start in rng.integers(length - 80, size=8):
        codes[start : start + len(TRNA_PHE)] = encode(TRNA_PHE)
    return codes


@pytest.mark.parametrize(("block", "flank"), BLOCKS)
@given(seed=st.integers(0, 10_000))
def test_a_block_depends_on_the_window_alone(block, flank, seed):
    sites = Sites(track(seed), np.arange(1000, 1600, 2))
    apart = centres_of(list(sites.windows(flank)), flank)
    assert (Context(sites).get(block, flank) == Context(apart).get(block, flank)).all()


def test_counts_equal_those_made_by_hand():
    window = track(1, 601)
    context, text = Context(centres_of([window], 300)), decode(window)
    counted = Counter(text[i : i + 3] for i in range(599))
    expected = [counted["".join(word)] for word in product("ACGU", repeat=3)]
    assert context.get(features.triplets, 300).ravel().tolist() == expected
    rings = context.get(features.rings, 300).reshape(-1, 4)
    assert rings[0].tolist() == [text[:100].count(base) for base in "ACGU"]
    assert rings[7].tolist() == [text[301:311].count(base) for base in "ACGU"]


def test_codon_usage_is_of_the_open_frame():
    window = encode("CCAC" + "CUAACUGAC" * 3)
    counts = Context(centres_of([window], 15)).get(features.codon_usage, 15)[:64, 0]
    found = {
        "".join(word): n for word, n in zip(product("ACGU", repeat=3), counts, strict=True) if n
    }
    assert found == {"CAC": 1, "CUA": 3, "ACU": 3, "GAC": 3}


def test_ymodpreds_fused_attention_is_the_naive_one():
    torch.manual_seed(0)
    fused, naive, tokens = YModPred(21).eval(), NaiveAttention(21).eval(), torch.randint(8, (4, 23))
    naive.load_state_dict(fused.state_dict())
    for network in (fused, naive):
        network(tokens).sum().backward()
    torch.testing.assert_close(fused(tokens), naive(tokens))
    torch.testing.assert_close(fused.key.weight.grad, naive.key.weight.grad)


def test_the_cloverleaf_is_found_in_a_trna_and_not_in_its_reverse():
    windows = [encode(TRNA_PHE), encode(TRNA_PHE[::-1])]
    levels = Context(centres_of(windows, 80)).get(cloverleaf.cloverleaf, 80)[:7].sum(axis=0)
    assert levels[0] == 7 and levels[1] <= 2


def test_a_score_is_the_same_to_the_bit_in_any_batch_and_is_what_training_saw():
    torch.manual_seed(0)
    network = build("sitenet", 601, EVERYTHING)
    sites = Sites(track(2, 6000), np.arange(300, 5700))
    inputs = torch.from_numpy(network.encode(Context(sites)))
    network.adapt(inputs)
    torch.nn.init.normal_(network.linear, std=0.05)
    together = network.eval().logits(inputs)
    windows = sites.windows(300)
    for size in (1, 7, 100):
        assert window_logits(network, list(windows[-size:])).tolist() == together[-size:].tolist()
    assert together.numpy() == pytest.approx(network(inputs).detach().numpy(), abs=0.01)
