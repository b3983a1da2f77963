"""Tomtom's p-value for the likeness of two motifs (Gupta et al., 2007), on one strand only.

memelite has it too, but wants a database of 25 motifs or more for its null, and compiles for most
of a minute on first use. Here the null is the targets' columns with their bases in every order.
"""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from modsite.metrics.scores import Floats

_LEVELS = 100
_LEAST_OVERLAP = 5


def tomtom(query: Floats, targets: Sequence[Floats]) -> list[float]:
    """A p-value for each target. Motifs have shape (width, 4), and their columns sum to one."""
    columns = np.concatenate(targets)
    null = np.concatenate([columns[:, order] for order in permutations(range(4))])
    odds = [np.bincount(row, minlength=_LEVELS + 1) / len(null) for row in likeness(query, null)]
    found = []
    for target in targets:
        alike, tails = likeness(query, target), []
        for shift in range(_LEAST_OVERLAP - len(query), len(target) - _LEAST_OVERLAP + 1):
            total = np.ones(1)
            for column in range(max(-shift, 0), min(len(query), len(target) - shift)):
                total = np.convolve(total, odds[column])
            tails.append(min(total[np.trace(alike, shift) :].sum(), 1 - 1e-12))
        found.append(float(-np.expm1(len(tails) * np.log1p(-min(tails)))))
    return found


def likeness(a: Floats, b: Floats) -> NDArray[np.int64]:
    """Of each column of `a` to each of `b`: their Euclidean distance, from 100 down to 0."""
    distance = np.linalg.norm(a[:, None] - b, axis=2) / 2**0.5
    return np.asarray(np.rint((1 - distance) * _LEVELS), dtype=np.int64)
