"""Fixed features of a site's surroundings, computed along a track instead of once a window.

Every block is a uint8 array of shape (features, sites). They are whole numbers, so a site's
features cannot depend on what else is on the track. No block looks past the flank it is given.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from modsite.sequence.alphabet import Codes, N, Positions
from modsite.sequence.windows import Sites

Block = NDArray[np.uint8]
Words = NDArray[np.unsignedinteger[Any]]
_T = TypeVar("_T")

PAIR_REACH = 6
TRIPLET_REACH = 3
CODON_REACH = 4
STEM_REACH = 16
_LOOP_REACH = 8
_RING_EDGES = (0, 10, 25, 45, 75, 125, 200, 300)
_STOP_CODONS = (0b110000, 0b110010, 0b111000)
_ANTI_STOPS = (0b111100, 0b011100, 0b110100)
_MAX_CODONS = 255


class Context:
    """Sites, with the blocks computed for them so far: models that score the same sites share.

    Contexts on one track can also share `along`, which holds what depends on the track alone.
    """

    def __init__(self, sites: Sites, along: dict[object, Any] | None = None) -> None:
        self.sites = sites
        self._along = {} if along is None else along
        self._blocks: dict[tuple[object, ...], Block] = {}

    def get(self, block: Callable[["Context", int], Block], size: int) -> Block:
        if (block, size) not in self._blocks:
            self._blocks[block, size] = block(self, size)
        return self._blocks[block, size]

    def along(self, compute: Callable[[Codes, int], _T], size: int = 0) -> _T:
        if (compute, size) not in self._along:
            self._along[compute, size] = compute(self.sites.track, size)
        return cast(_T, self._along[compute, size])

    def around(self, reach: int) -> Block:
        """The codes from `-reach` to `reach`."""
        return np.stack([self.get(_code_at, offset)[0] for offset in range(-reach, reach + 1)])


def _code_at(context: Context, offset: int) -> Block:
    track, centres = context.sites
    return track.take(centres + offset)[None]


def one_hot(codes: Block, kinds: int) -> Block:
    hot = codes[:, None, :] == np.arange(kinds, dtype=np.uint8)[:, None]
    return np.asarray(hot.view(np.uint8).reshape(len(codes) * kinds, -1))


def bases(context: Context, reach: int) -> Block:
    """Which base is at each offset; all zero for N."""
    return one_hot(context.around(reach), 4)


def pairs(context: Context, reach: int) -> Block:
    """Which dinucleotide starts at each offset."""
    return one_hot(words(context.around(reach), 2).astype(np.uint8), 16)


def central_triplets(context: Context, reach: int) -> Block:
    """Which 3-mer starts at each offset."""
    return one_hot(words(context.around(reach), 3).astype(np.uint8), 64)


def _running_counts(track: Codes, _: int) -> NDArray[np.uint32]:
    """Four in the four bytes of a number. Overflows cancel in a difference over 255 nt or less."""
    running = np.zeros(len(track) + 1, dtype="<u4")
    np.cumsum(np.array([1, 1 << 8, 1 << 16, 1 << 24, 0], np.uint32).take(track), out=running[1:])
    return running


def rings(context: Context, flank: int) -> Block:
    """Base counts in rings that widen away from the site, on each side."""
    running, centres = context.along(_running_counts), context.sites.centres
    edges = [edge for edge in (*_RING_EDGES, *range(550, flank, 250)) if edge < flank] + [flank]
    offsets = [-edge for edge in edges[::-1]] + [edge + 1 for edge in edges]
    at = [running.take(centres + offset) for offset in offsets]
    counts = [(end - start).view(np.uint8).reshape(-1, 4).T for start, end in pairwise(at)]
    del counts[len(edges) - 1]
    return np.concatenate(counts)


def _codons_to_stops(track: Codes, limit: int) -> tuple[Block, Block]:
    """For the codon that starts at each position: behind it, and ahead of it."""
    codons = words(track, 3)
    stop = np.logical_or.reduce([codons == codon for codon in _STOP_CODONS]) | (codons >= 64)
    stop = np.pad(stop, (0, 3 - len(stop) % 3), constant_values=True).reshape(-1, 3)
    row = np.arange(len(stop), dtype=np.int32)[:, None]
    behind = row - np.maximum.accumulate(np.where(stop, row, np.int32(-limit)))
    ahead = np.minimum.accumulate(np.where(stop, row, np.int32(len(row) + limit))[::-1])[::-1] - row
    up, down = (np.minimum(each, limit).astype(np.uint8).ravel() for each in (behind, ahead))
    return up, down


def _open_frames(context: Context, flank: int) -> Block:
    """For the frame with the longest open stretch: its number, and codons to a stop each way."""
    behind, ahead = context.along(_codons_to_stops, min(flank // 3 - 1, _MAX_CODONS))
    starts = context.sites.centres - np.arange(3)[:, None]
    up, down = behind.take(starts), ahead.take(starts)
    frame = np.argmax(up.astype(np.uint16) + down, axis=0)
    best = context.sites.centres - frame
    return np.stack([frame.astype(np.uint8), behind.take(best), ahead.take(best)])


def stops(context: Context, flank: int) -> Block:
    """How near the ends of the open reading frame are, on three scales. N ends a frame."""
    codons = context.get(_open_frames, flank)[1:]
    return np.concatenate([codons, np.minimum(codons, 40), np.minimum(codons, 10)])


def codon_bases(context: Context, flank: int) -> Block:
    """The site's place in its codon, and the bases around it taken apart for each such place."""
    frame = one_hot(context.get(_open_frames, flank)[:1], 3)
    near = context.get(bases, CODON_REACH)
    return np.concatenate([frame, *(near & place for place in frame)])


def hairpins(context: Context, reach: int) -> Block:
    """The strength of a stem that closes a loop around the site, for each pair of arm lengths.

    G-C adds 3, A-U 2 and G-U 1; a mismatch takes 3 and a bulge 6. A stem ends where it is best.
    """
    codes = context.around(reach).view(np.int8)
    codes = codes + (codes & N)
    left, right = codes[reach - 1 :: -1], codes[reach + 1 :]
    stem = np.zeros((reach + 2, reach + 2, codes.shape[1]), dtype=np.int8)
    for i in range(reach - 1, -1, -1):
        total = left[i] + right
        strong = ((left[i] == 1) | (left[i] == 2)).view(np.int8)
        gain = (total == 3).view(np.int8) * (5 + strong) + (total == 5).view(np.int8) * 4 - 3
        bulged = np.maximum(stem[i + 2, 1:-1], stem[i + 1, 2:]) - 6
        stem[i, :-2] = np.maximum(gain + np.maximum(stem[i + 1, 1:-1], bulged), 0)
    grid = np.maximum(stem[:_LOOP_REACH, :_LOOP_REACH] - 5, 0).view(np.uint8)
    grid[0, :2] = grid[1, 0] = 0  # A loop has three bases or more.
    by_left, by_right = grid.max(axis=1), grid.max(axis=0)
    best = [by_left.max(axis=0)[None], grid[:4, :4].max(axis=(0, 1))[None]]
    return np.concatenate([grid.reshape(-1, grid.shape[2]), by_left, by_right, *best])


def triplets_by_side(context: Context, flank: int) -> Block:
    """3-mer counts, upstream and downstream apart."""
    return _counts(context.along(words, 3), 64, context.sites.centres, (-flank, 0, flank - 1))


def triplets(context: Context, flank: int) -> Block:
    return _counts(context.along(words, 3), 64, context.sites.centres, (-flank, flank - 1))


def quadruplets(context: Context, flank: int) -> Block:
    return _counts(context.along(words, 4), 256, context.sites.centres, (-flank, flank - 2))


def codon_usage(context: Context, flank: int) -> Block:
    """Codon counts in the frame with fewest stops, on the site's own strand and on the other."""
    found, centres = context.along(words, 3), context.sites.centres
    framed = np.where(found < 64, found + np.arange(len(found)) % 3 * 64, 192)
    by_frame = _counts(framed, 192, centres, (-flank, flank - 1)).reshape(3, 64, -1)
    # Frames are taken in order from the site, so that a tie does not depend on the track.
    by_frame = np.take_along_axis(by_frame, ((centres + np.arange(3)[:, None]) % 3)[:, None], 0)
    fewest = (by_frame[:, each].sum(axis=1).argmin(axis=0) for each in (_STOP_CODONS, _ANTI_STOPS))
    return np.concatenate([np.take_along_axis(by_frame, f[None, None], 0)[0] for f in fewest])


def words(codes: Codes, k: int) -> Words:
    """The k-mer that starts at each place along the first axis; 4**k where it holds an N."""
    count = len(codes) - k + 1
    word = np.zeros((count, *codes.shape[1:]), dtype=np.uint16 if k < 8 else np.uint32)
    unknown = np.zeros_like(word)
    for offset in range(k):
        word <<= 2
        word |= codes[offset : offset + count]
        unknown |= codes[offset : offset + count] & N
    return np.asarray(np.minimum(word | unknown << (2 * k - 2), 4**k))


def _counts(found: Words, known: int, centres: Positions, offsets: tuple[int, ...]) -> Block:
    """Counts of the `known` words that start between each offset and the next, up to 255.

    The track is cut at every edge and each stretch counted once, which is quick whether the
    sites are side by side or a window apart.
    """
    kinds, edges = known + 1, centres + np.array(offsets)[:, None]
    cuts = np.zeros(len(found) + 1, dtype=np.int64)
    cuts[edges] = 1
    stretch = cuts.cumsum()
    counts = np.bincount(stretch[:-1] * kinds + found, minlength=(stretch[-1] + 1) * kinds)
    running = counts.reshape(-1, kinds).astype(np.uint16).cumsum(axis=0, dtype=np.uint16)
    at = running[stretch[edges] - 1, :-1]
    return np.concatenate(
        [np.minimum(end - start, 255).astype(np.uint8).T for start, end in pairwise(at)]
    )
