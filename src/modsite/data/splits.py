"""Groups, the side that each falls on, and folds."""

import hashlib
import heapq
from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from modsite.errors import ModsiteError
from modsite.sequence.alphabet import Positions


def connect(count: int, pairs: Iterable[tuple[int, int]]) -> Positions:
    """A group number for each of `count` things, such that every pair shares one."""
    a, b = np.array(list(pairs), dtype=np.int64).reshape(-1, 2).T
    graph = coo_array((np.ones(len(a), dtype=bool), (a, b)), shape=(count, count))
    return np.asarray(connected_components(graph, directed=False)[1], dtype=np.int64)


def sharing(keys: "pd.Series[str]") -> list[tuple[int, int]]:
    """Pairs of index values that connect all entries with one key."""
    keys = keys.dropna()
    first = keys.index.to_series().groupby(keys).transform("first")
    return list(zip(first.tolist(), keys.index.tolist(), strict=True))


def draw(key: object) -> float:
    """A number from 0 to 1 that depends on the key alone: not on the seed, nor on other data."""
    return int.from_bytes(hashlib.sha256(str(key).encode()).digest()[:6]) / 2**48


def assign_folds(rows: pd.DataFrame, folds: int, seed: int) -> "pd.Series[int]":
    """Whole groups, largest first, each to the fold that has least of what it brings."""
    judged = rows.role == "labelled"
    sizes = pd.DataFrame(
        {
            "positives": judged & (rows.label == 1),
            "negatives": judged & (rows.label == 0),
            "others": ~judged,
        }
    )
    groups = sizes.groupby(rows.group).sum().sample(frac=1, random_state=seed)
    for name in ("positives", "negatives"):
        if (found := (groups[name] > 0).sum()) < folds:
            raise ModsiteError(
                f"the training {name} fall into {found} independent groups (by gene, overlap and "
                f"similarity), and {folds} folds need at least {folds}"
            )
    fold_of: dict[object, int] = {}
    totals = np.zeros((folds, 3), dtype=int)
    for column, name in enumerate(groups.columns):
        heap = [(totals[fold, column], fold) for fold in range(folds)]
        heapq.heapify(heap)
        waiting = groups[(groups[name] > 0) & ~groups.index.isin(fold_of)]
        waiting = waiting.sort_values(name, ascending=False, kind="stable")
        for group, counts in zip(waiting.index, waiting.to_numpy(), strict=True):
            fold = fold_of[group] = heap[0][1]
            totals[fold] += counts
            heapq.heapreplace(heap, (totals[fold, column], fold))
    if not totals[:, :2].all():
        raise ModsiteError(f"the groups cannot be dealt into {folds} folds that hold both classes")
    return rows.group.map(fold_of)
