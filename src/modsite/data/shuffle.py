"""Shuffles of many reads at once. A row is a read, followed by N up to the common width."""

import numpy as np

from modsite.sequence.alphabet import Codes, N, Positions

_SYMBOLS = N + 1


def mononucleotide(reads: Codes, lengths: Positions, rng: np.random.Generator) -> Codes:
    beyond = np.arange(reads.shape[1]) >= lengths[:, None]
    return np.take_along_axis(reads, np.argsort(rng.random(reads.shape) + beyond), axis=1)


def dinucleotide(reads: Codes, lengths: Positions, rng: np.random.Generator) -> Codes:
    """Each is drawn evenly from the sequences with the read's first base and dinucleotide counts.

    Those are the Euler paths of the graph whose edges are its dinucleotides (Altschul and Erickson,
    1985): a walk uses every edge if the last edges to leave each base all lead to the final one.
    """
    rows, width = np.arange(len(reads)), reads.shape[1]
    source = np.where(np.arange(1, width) < lengths[:, None], reads[:, :-1], _SYMBOLS)
    target, order = reads[:, 1:], rng.random(source.shape) / 2
    read, edge = _last_edges(source, target, reads[rows, lengths - 1], rng)
    order[read, edge] = 0.75
    queue = np.take_along_axis(target, np.argsort(source + order), axis=1)
    heads = np.stack([(source < base).sum(axis=1) for base in range(_SYMBOLS)], axis=1)
    shuffled = reads.copy()
    for step in range(1, width):
        going = rows[step < lengths]
        here = shuffled[going, step - 1]
        shuffled[going, step] = queue[going, heads[going, here]]
        heads[going, here] += 1
    return shuffled


def _last_edges(
    source: Codes, target: Codes, final: Codes, rng: np.random.Generator
) -> tuple[Positions, Positions]:
    """Drawn again for each read until they form a tree whose root is its final base."""
    chosen, waiting = np.full((len(source), _SYMBOLS), -1), np.arange(len(source))
    while len(waiting):
        start, end, root = source[waiting], target[waiting], final[waiting, None]
        lots = (1 + rng.random(start.shape, np.float32)) * ((start != end) & (start != root))
        own = [lots * (start == base) for base in range(_SYMBOLS)]
        edges = np.stack([np.where(each.any(axis=1), each.argmax(axis=1), -1) for each in own], 1)
        onward = np.where(edges < 0, root, np.take_along_axis(end, edges, axis=1))
        for _ in range(2):
            onward = np.take_along_axis(onward, onward, axis=1)
        chosen[waiting] = edges
        waiting = waiting[(onward != root).any(axis=1)]
    read, base = np.nonzero(chosen >= 0)
    return read, chosen[read, base]
