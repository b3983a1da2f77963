import numpy as np
import pytest
import torch
from support import random_text

from modsite.data.simulate import SITE_MOTIF
from modsite.explain.mutagenesis import by_distance, mutagenesis
from modsite.models.architectures import ARCHITECTURES, build
from modsite.models.bundle import Bundle
from modsite.models.predictor import window_logits
from modsite.sequence.alphabet import encode


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("text", ["GNU", "ACGUNNACGUACGGA", random_text(45)])
def test_it_equals_changing_one_base_at_a_time(architecture, text):
    torch.manual_seed(0)
    network = build(architecture, 41, {"dense": 8}).eval()
    for parameter in network.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)
    found = mutagenesis(network, encode(text))
    assert found.logit == pytest.approx(window_logits(network, [encode(text)])[0], abs=1e-5)
    for (offset, base), logit in np.ndenumerate(found.logits):
        at, letter = found.start + offset, "ACGU"[base]
        if letter == text[at] or offset == found.centre:
            assert np.isnan(logit)
        else:
            alone = window_logits(network, [encode(text[:at] + letter + text[at + 1 :])])
            assert logit == pytest.approx(alone[0], abs=1e-4)
    assert np.nanstd(found.logits) > 0 or len(text) == 3


def test_it_peaks_on_the_planted_motif(trained):
    network = Bundle.load(trained.bundle).network
    found = mutagenesis(network, encode(random_text(400) + SITE_MOTIF + random_text(400, 1)))
    assert set(found.start + np.argsort(-found.importance)[:7]) == set(range(400, 407))


def test_the_bins_are_twenty_bases_from_the_site():
    network = build("ymodpred", 83, {}).eval()
    found = mutagenesis(network, encode(random_text(83)))
    bins = by_distance([found]).set_index(["from", "to"])
    assert bins.index.tolist() == [(-60, -41), (-40, -21), (-20, -1), (1, 20), (21, 40), (41, 60)]
    assert bins["mean"][-20, -1] == pytest.approx(np.nanmean(np.abs(found.changes[21:41])))
    assert bins.variance[1, 20] == pytest.approx(np.nanvar(np.abs(found.changes[42:62]), ddof=1))
