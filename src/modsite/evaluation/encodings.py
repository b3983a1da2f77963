"""The seven encodings that YModPred was compared with.

Each takes codes of shape (windows, width) and gives (windows, features). Whatever holds an N is
left out of both a count and its total.
"""

from collections.abc import Callable

import numpy as np

from modsite.metrics.scores import Floats
from modsite.models.features import words
from modsite.sequence.alphabet import Codes, N, encode, reverse_complement

# Enthalpy (kcal/mol) and entropy (cal/mol/K) of each stack of two RNA base pairs, from Xia et al.,
# Biochemistry 37:14719 (1998), as Biopython tabulates them.
_STACKS = {
    "AA": (-6.82, -19.0),
    "AU": (-9.38, -26.7),
    "UA": (-7.69, -20.5),
    "CA": (-10.44, -26.9),
    "GU": (-11.40, -29.5),
    "CU": (-10.48, -27.1),
    "GA": (-12.44, -32.5),
    "CG": (-10.64, -26.7),
    "GC": (-14.88, -36.9),
    "GG": (-13.39, -32.7),
}
_KELVIN = 310.15


def _properties() -> Floats:
    table = np.empty((4, 4, 3))
    for pair, (heat, entropy) in _STACKS.items():
        for codes in (encode(pair), reverse_complement(encode(pair))):
            table[*codes] = heat, entropy, heat - _KELVIN * entropy / 1000
    flat = table.reshape(16, 3)
    return np.asarray((flat - flat.mean(axis=0)) / flat.std(axis=0))


PROPERTIES = _properties()
"""Enthalpy, entropy and free energy at 37 °C of the 16 dinucleotides, as z-scores."""


def _shares(counts: Floats) -> Floats:
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))


def _hot(windows: Codes) -> Floats:
    return np.eye(N + 1)[windows, :N]


def _pair_shares(first: Floats, second: Floats) -> Floats:
    return _shares((first.mT @ second).reshape(len(first), 16))


def kmer(windows: Codes, k: int = 3) -> Floats:
    """The share of each k-mer."""
    kinds = 4**k + 1
    numbered = words(windows.T, k) + kinds * np.arange(len(windows))
    counts = np.bincount(numbered.ravel(), minlength=kinds * len(windows)).reshape(-1, kinds)
    return _shares(counts[:, :-1].astype(float))


def nac(windows: Codes) -> Floats:
    """Nucleic acid composition."""
    return kmer(windows, 1)


def anf(windows: Codes) -> Floats:
    """Accumulated nucleotide frequency: at each position, its base's share of the window so far."""
    hot = _hot(windows)
    counts = hot.cumsum(axis=1)
    return np.asarray((counts * hot).sum(axis=2) / np.maximum(counts.sum(axis=2), 1))


def cksnap(windows: Codes, gaps: int = 5) -> Floats:
    """Composition of k-spaced nucleic acid pairs, for each gap from none to `gaps`."""
    hot = _hot(windows)
    return np.hstack([_pair_shares(hot[:, :-step], hot[:, step:]) for step in range(1, gaps + 2)])


def asdc(windows: Codes) -> Floats:
    """Adaptive skip dinucleotide composition: pairs at any distance."""
    hot = _hot(windows)
    return _pair_shares(hot.cumsum(axis=1) - hot, hot)


def _along(windows: Codes) -> np.ma.MaskedArray:
    """Shape (windows, dinucleotides, properties)."""
    table = np.vstack([PROPERTIES, np.full(3, np.nan)])
    return np.ma.masked_invalid(table[words(windows.T, 2).T])


def dac(windows: Codes, lags: int = 2) -> Floats:
    """Dinucleotide auto-covariance, for each lag and property."""
    values = _along(windows)
    values = values - values.mean(axis=1, keepdims=True)
    products = (values[:, :-lag] * values[:, lag:] for lag in range(1, lags + 1))
    return np.hstack([each.mean(axis=1).filled(0) for each in products])


def psednc(windows: Codes, lags: int = 2, weight: float = 0.1) -> Floats:
    """Pseudo dinucleotide composition: 16 shares, then how unlike dinucleotides are at each lag."""
    values = _along(windows)
    gaps = ((values[:, :-lag] - values[:, lag:]) ** 2 for lag in range(1, lags + 1))
    unlike = weight * np.stack([each.mean(axis=(1, 2)).filled(0) for each in gaps], axis=1)
    return _shares(np.hstack([kmer(windows, 2), unlike]))


ENCODINGS: dict[str, Callable[[Codes], Floats]] = {
    "Kmer": kmer,
    "NAC": nac,
    "ANF": anf,
    "CKSNAP": cksnap,
    "ASDC": asdc,
    "DAC": dac,
    "PseDNC": psednc,
}
