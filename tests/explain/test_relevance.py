import numpy as np
import pytest
import torch
from support import random_text

from modsite.explain.relevance import relevance
from modsite.models.architectures import build
from modsite.models.network import one_hot
from modsite.models.predictor import window_logits
from modsite.sequence.alphabet import encode


def network_of(architecture, biases=True):
    torch.manual_seed(1)
    network = build(architecture, 61, {"dense": 20}).eval()
    for name, parameter in network.named_parameters():
        parameter.data *= biases if "bias" in name else 3
    return network


@pytest.mark.parametrize("architecture", ["cnn", "cnn_lstm"])
@pytest.mark.parametrize("epsilon", [1e-3, 0.3])
@pytest.mark.parametrize("text", [random_text(61), "GGNCUAACU"])
def test_the_bases_share_and_what_is_absorbed_make_the_logit(architecture, epsilon, text):
    network = network_of(architecture)
    found = relevance(network, encode(text), epsilon)
    logit = window_logits(network, [encode(text)])[0]
    assert found.bases.sum() + found.absorbed == pytest.approx(logit, abs=1e-4)
    assert abs(found.absorbed) > 1e-3 and np.count_nonzero(found.bases) <= len(text)


@pytest.mark.parametrize("architecture", ["cnn", "cnn_lstm"])
def test_with_no_biases_and_a_tiny_epsilon_the_bases_hold_it_all(architecture):
    found = relevance(network_of(architecture, biases=False), encode(random_text(61)), 1e-9)
    assert found.bases.sum() == pytest.approx(found.logit, rel=1e-3) and abs(found.logit) > 0.01


def test_for_the_cnn_it_tends_to_gradient_times_input():
    network, codes = network_of("cnn"), encode(random_text(61))
    given = one_hot(torch.tensor(codes[None])).requires_grad_()
    network.output(network.dense(network.convolutions(given.mT).flatten(1)).relu()).backward()
    expected = (given * given.grad)[0].detach()
    np.testing.assert_allclose(relevance(network, codes, 1e-9).bases, expected, atol=1e-5)
