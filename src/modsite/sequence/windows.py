"""Sites and their surroundings. Beyond a sequence's ends is N."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from modsite.sequence.alphabet import Codes, Positions, unknown


class Sites(NamedTuple):
    """Positions on one long track of codes, so that neighbours can share work.

    Whoever builds the track leaves a model's whole window on it around each centre.
    """

    track: Codes
    centres: Positions

    def take(self, rows: Positions | slice) -> "Sites":
        return Sites(self.track, self.centres[rows])

    def windows(self, flank: int) -> Codes:
        """Shape (sites, 2 * flank + 1)."""
        views = np.lib.stride_tricks.sliding_window_view(self.track, 2 * flank + 1)
        return views[self.centres - flank]


def padded_slice(codes: Codes, start: int, end: int) -> Codes:
    """`codes[start:end]`, with N where the interval leaves the sequence."""
    if start >= 0 and end <= len(codes):
        return codes[start:end]
    out = unknown(end - start)
    first = max(start, 0)
    inside = codes[first : max(end, 0)]
    out[first - start : first - start + len(inside)] = inside
    return out


def centres_of(sequences: Sequence[Codes], flank: int) -> Sites:
    """The middle base of each sequence, with `flank` bases on each side."""
    windows = [padded_slice(s, len(s) // 2 - flank, len(s) // 2 + flank + 1) for s in sequences]
    return Sites(np.concatenate(windows), np.arange(len(windows)) * (2 * flank + 1) + flank)
