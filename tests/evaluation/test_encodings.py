"""Against values worked out from the definitions."""

import numpy as np
import pytest

from modsite.evaluation import encodings
from modsite.sequence.alphabet import encode

AA, AC, AG, CA, CG, GC, UU = 0, 1, 2, 4, 6, 9, 15
P = encodings.PROPERTIES


def of(name, text, **options):
    return getattr(encodings, name)(np.stack([encode(text), encode("U" * len(text))]), **options)[0]


def nonzero(values):
    return {int(at): pytest.approx(values[at]) for at in np.flatnonzero(values)}


def test_compositions():
    assert of("nac", "AACGN").tolist() == [0.5, 0.25, 0.25, 0]
    assert nonzero(of("kmer", "AAAACNG")) == {0: 2 / 3, 1: 1 / 3}
    assert of("anf", "UCGUUCA") == pytest.approx([1, 1 / 2, 1 / 3, 2 / 4, 3 / 5, 2 / 6, 1 / 7])
    spaced = {AA: 1 / 3, AC: 1 / 3, CG: 1 / 3, 16 + AC: 1 / 2, 16 + AG: 1 / 2}
    assert nonzero(of("cksnap", "AACG", gaps=1)) == spaced
    assert nonzero(of("asdc", "AACG")) == {AA: 1 / 6, AC: 2 / 6, AG: 2 / 6, CG: 1 / 6}


def test_those_of_dinucleotide_properties():
    values = P[[AA, AC, CA]]
    a, b, c = values - values.mean(axis=0)
    assert of("dac", "AACA") == pytest.approx([*((a * b + b * c) / 2), *(a * c)])

    def unlike(x, y):
        return ((P[x] - P[y]) ** 2).mean()

    lags = 0.1 * np.array([(unlike(AA, AC) + unlike(AC, CA)) / 2, unlike(AA, CA)])
    expected = {AA: 1 / 3, AC: 1 / 3, CA: 1 / 3, 16: lags[0], 17: lags[1]}
    assert nonzero(of("psednc", "AACA")) == {k: v / (1 + lags.sum()) for k, v in expected.items()}


def test_the_properties_are_those_of_stacked_pairs():
    assert (P[AA] == P[UU]).all() and P[:, 2].argmin() == GC and P[:, 2].argmax() == AA


@pytest.mark.parametrize("name", encodings.ENCODINGS)
def test_unknown_bases_give_finite_values(name):
    assert np.isfinite(encodings.ENCODINGS[name](np.full((2, 15), 4, dtype=np.uint8))).all()
