"""Features that say whether a site is in a tRNA, and where in it.

They rest on the bases that nearly all cytosolic tRNAs share, not on the training data: those of
the D-arm (positions 8 to 19) and the T-arm (49 to 65). A match scores about its worth in bits.
"""

import numpy as np
from numpy.typing import NDArray

from modsite.models.features import Block, Context, one_hot
from modsite.sequence.alphabet import IUPAC, LETTERS, Codes, N

REACH = 80

_D_ARM = "URGYNYARU"
_T_ARM = "NNNNGUUCRANYCNNNN"
_ARM_GAPS = (39, 16)
"""The T-arm starts 39 nt after the D-arm or up to 15 later, by the length of the variable arm."""
_STARTS = (-60, 64)
"""The D-arm is sought from 60 nt before a site to 3 nt after it."""
_LEVELS = np.arange(20, 34, 2, dtype=np.uint8)[:, None]
_LIKELY = 26


def _arms(track: Codes, _: int) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    """From each position on, the best pair of arms; and the best T-arm for a D-arm there."""
    guanines = np.pad((track[:-1] == 2) & (track[1:] == 2), (0, 11)).view(np.uint8)
    # G18 and G19 come one base later in tRNAs that have a position 17.
    d_arm = _match(track, _D_ARM) + 4 * (guanines[9:-1] | guanines[10:])
    t_arm = _match(track, _T_ARM)
    coded = track + (track & N)
    for offset in range(4):
        total = coded[offset : offset - 16] + coded[16 - offset :][: len(track) - 16]
        t_arm[:-16] += (total == 3).view(np.uint8) * 2 + (total == 5).view(np.uint8)
    t_best = _running_best(t_arm, _ARM_GAPS[1])[_ARM_GAPS[0] :]
    both = d_arm[: len(t_best)] + (t_best >> 8).astype(np.uint8)
    return _running_best(both, _STARTS[1]), t_best


def cloverleaf(context: Context, reach: int) -> Block:
    """How well the best pair of arms around the site matches and, if well, where each starts."""
    (pairs, t_best), centres = context.along(_arms), context.sites.centres
    best = pairs.take(centres + _STARTS[0])
    score, d_start = (best >> 8).astype(np.uint8), (best & 255).astype(np.uint8)
    t_start = d_start + (t_best.take(centres + _STARTS[0] + d_start) & 255).astype(np.uint8)
    places = np.where(score >= _LIKELY, [d_start, t_start], np.uint8(255))
    return np.concatenate([(score >= _LEVELS).view(np.uint8), one_hot(places, 80)])


def _match(track: Codes, consensus: str) -> NDArray[np.uint8]:
    """The score of `consensus` starting at each position."""
    score = np.zeros(len(track), dtype=np.uint8)
    for offset, letter in enumerate(consensus):
        if letter != "N":
            for base in IUPAC[letter]:
                hit = (track[offset:] == LETTERS.index(base)).view(np.uint8)
                score[: len(hit)] += hit * (2 // len(IUPAC[letter]))
    return score


def _running_best(scores: NDArray[np.uint8], width: int) -> NDArray[np.uint16]:
    """The best of the next `width` (a power of two) scores, times 256, plus how far on it is."""
    best, span = np.pad(scores, (0, width)).astype(np.uint16) << 8, 1
    while span < width:
        best, span = np.maximum(best[:-span], best[span:] + span), 2 * span
    return np.asarray(best[: len(scores)])
