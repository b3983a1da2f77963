"""Which sequences are too alike to stand on two sides of a split, in about linear time.

Comparing all pairs is quadratic. Instead, 32-mers are sorted, so that each lies beside those that
share its longest prefix, and only such neighbours are aligned.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from scipy.cluster.hierarchy import DisjointSet

from modsite.sequence.alphabet import Codes, N, Positions, trimmed, unknown
from modsite.sequence.windows import centres_of

IDENTITY = 0.7
STRETCH = 601
SHORT, SHORT_IDENTITY = 150, 0.9
"""Unrelated tRNAs reach 70%, so sequences this short must be near copies."""
SHARED = 100
_K = 32
_BATCH = 1 << 22

Words = NDArray[np.uint64]


def similar_pairs(sequences: Sequence[Codes]) -> Iterator[tuple[int, int]]:
    """Enough pairs to connect any two that share 100 nt, or are 70% identical over 601 nt.

    Where one is shorter than 601 nt, identity is taken over its length.
    """
    known = [trimmed(codes) for codes in sequences]
    joined = DisjointSet(range(len(known)))
    for a, b, shift in _seeded_pairs(known).tolist():
        if not joined.connected(a, b) and _alike(known[a], known[b], shift):
            joined.merge(a, b)
            yield a, b


def same_centre_pairs(windows: Sequence[Codes]) -> Iterator[tuple[int, int]]:
    """Pairs whose central 21 nt are the same, or whose central 41 nt are 90% identical."""
    centres = centres_of(windows, 20).windows(20)
    known = (centres < N).sum(axis=1)
    # Four mismatches leave one of five blocks whole, and sorting by it brings the pair together.
    for start in (10, 0, 8, 16, 25, 33):
        rotated = np.ascontiguousarray(np.roll(centres, -start, axis=1) + 1)
        order = np.argsort(rotated.view("S41").ravel(), kind="stable")
        for lag in (1, 2, 3):
            a, b = order[:-lag], order[lag:]
            differs = centres[a] != centres[b]
            close = ~differs[:, 10:31].any(axis=1) | (differs.sum(axis=1) <= known[a] // 10)
            yield from zip(a[close].tolist(), b[close].tolist(), strict=True)


def fingerprint(codes: Codes) -> int:
    """The least hash of its 32-mers, which near copies and close overlaps tend to share."""
    known = trimmed(codes)
    words = _words(np.concatenate([known, unknown(max(_K - len(known), 0))]))
    return int(_scramble(words).min())


def _words(codes: Codes) -> Words:
    words = (codes & 3).astype(np.uint64)
    for size in (1, 2, 4, 8, 16):
        words = words[:-size] << np.uint64(2 * size) | words[size:]
    return words


def _scramble(words: Words) -> Words:
    return (words ^ np.uint64(0x2545F4914F6CDD1D)) * np.uint64(0x9E3779B97F4A7C15)


def _mismatches(a: Words, b: Words) -> NDArray[np.uint8]:
    differs = a ^ b
    either_bit = (differs | differs >> np.uint64(1)) & np.uint64(0x5555555555555555)
    return np.asarray(np.bitwise_count(either_bit))


def _seeded_pairs(sequences: Sequence[Codes]) -> Positions:
    """Rows of (a, b, shift): position i of a looks like position i + shift of b."""
    lengths = np.array([len(codes) for codes in sequences])
    starts = _K + np.cumsum(lengths) - lengths
    track = np.concatenate([unknown(_K), *sequences, unknown(2 * _K)])
    # A third of the places serve as seeds, picked by content so that copies pick the same ones.
    share = 1.0 if len(track) < 1_000_000 else 1 / 3
    batches = []
    for start in range(_K, len(track) - 2 * _K, _BATCH):
        part = track[start - _K : start + _BATCH + 2 * _K]
        words = _words(part)
        inner = slice(_K, -_K - 1)
        picked = _scramble(words[inner] >> np.uint64(52)) <= share * 2**64
        at = np.flatnonzero(picked & (part[_K : -2 * _K] < N))
        batches.append((at + start, words[at], words[at + _K], words[at + 2 * _K]))
    if not batches:
        return np.empty((0, 3), dtype=np.int64)
    places, before, seeds, after = (np.concatenate(column) for column in zip(*batches, strict=True))
    order = np.argsort(seeds, kind="stable")
    for column in (places, before, seeds, after):
        column[:] = column[order]
    found = []
    for lag in (1, 2):
        inside = _mismatches(seeds[:-lag], seeds[lag:])
        around = _mismatches(before[:-lag], before[lag:]) + _mismatches(after[:-lag], after[lag:])
        close = np.flatnonzero((inside <= 3) | (inside + around <= 36))
        pair = np.sort([places[close], places[close + lag]], axis=0)
        owner = np.searchsorted(starts, pair, side="right") - 1
        offset = pair - starts[owner]
        found.append(np.stack([*owner, offset[1] - offset[0]], axis=1)[owner[0] != owner[1]])
    return np.unique(np.concatenate(found), axis=0)


def _alike(a: Codes, b: Codes, shift: int) -> bool:
    shorter = min(len(a), len(b))
    a, b = a[max(-shift, 0) :], b[max(shift, 0) :]
    overlap = min(len(a), len(b))
    same = np.concatenate([[0], np.cumsum((a[:overlap] == b[:overlap]) & (a[:overlap] < N))])
    if overlap >= SHARED and (same[SHARED:] - same[:-SHARED]).max() == SHARED:
        return True
    stretch = min(shorter, STRETCH)
    size = min(stretch, overlap)
    best = int(np.argmax(same[size:] - same[: len(same) - size]))
    a, b = a[best : best + size], b[best : best + size]
    # N must not match N.
    matched = Levenshtein.similarity(a.tobytes(), (b + (b & N)).tobytes())
    return matched >= stretch * (SHORT_IDENTITY if shorter < SHORT else IDENTITY)
