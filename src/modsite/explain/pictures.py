"""The figures of the explanations. None holds any text of the user's."""

from collections.abc import Mapping, Sequence
from typing import Any

import logomaker
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from modsite.explain.motifs import Motif
from modsite.explain.mutagenesis import BIN, Mutants
from modsite.metrics.scores import Floats
from modsite.sequence.alphabet import decode

_COLOURS = {"A": "#109648", "C": "#255c99", "G": "#e69f00", "U": "#d62839"}
_SHOWN = 41


def _figure(width: float, height: float, *grid: int, **options: Any) -> tuple[Figure, list[Any]]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, list(np.ravel(figure.subplots(*grid, **options)))


def mutation_map(mutants: Mutants) -> Figure:
    """All of the stretch, and below it the 41 nt around the site or the base that matters most."""
    figure, (whole, close) = _figure(10, 3.1, 2, 1)
    changes, first = np.nan_to_num(mutants.changes), mutants.start + 1
    middle = int(mutants.importance.argmax()) if mutants.centre is None else mutants.centre
    start = max(min(middle - _SHOWN // 2, len(changes) - _SHOWN), 0)
    whole.plot(first + np.arange(len(changes)), np.abs(changes).max(axis=1), linewidth=0.8)
    whole.locator_params("x", integer=True)
    whole.set(ylabel="Largest change", xlabel="Position")
    shown, limit = changes[start : start + _SHOWN].T, max(np.abs(changes).max(), 1e-6)
    image = close.imshow(shown, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto")
    letters = decode(mutants.codes[start : start + _SHOWN])
    close.set_xticks(range(len(letters)), [*letters])
    close.set_yticks(range(4), [*_COLOURS])
    close.set(
        ylabel="Changed to",
        xlabel=f"Positions {first + start} to {first + start + len(letters) - 1}",
    )
    if mutants.centre is not None:
        close.get_xticklabels()[middle - start].set(color="#d62839", weight="bold")
    figure.colorbar(image, label="Change in score", aspect=6, pad=0.01)
    return figure


def distance_plot(bins: Mapping[str, pd.DataFrame], origin: str) -> Figure:
    figure, panels = _figure(10, 2.6, 1, 2)
    for axes, column in zip(panels, ("mean", "variance"), strict=True):
        for name, table in bins.items():
            axes.plot(table["from"] + (BIN - 1) / 2, table[column], ".-", label=name)
        axes.set(xlabel=f"nt from {origin}", title=f"{column.capitalize()} of the absolute change")
        axes.set_ylim(bottom=0)
    panels[0].legend(frameon=False)
    return figure


def logos(motifs: Sequence[Motif]) -> Figure:
    figure, panels = _figure(2.5 * len(motifs), 1.6, 1, len(motifs), sharey=True)
    for axes, motif in zip(panels, motifs, strict=True):
        bits = 2 + (motif.shares * np.log2(motif.shares)).sum(axis=1, keepdims=True)
        heights = pd.DataFrame(motif.shares * bits, columns=[*_COLOURS])
        logomaker.Logo(heights, color_scheme=_COLOURS, ax=axes)
        axes.set(ylim=(0, 2), xticks=[])
        axes.set_title(f"{motif.source}, {motif.sites} sites", fontsize="medium")
    panels[0].set_ylabel("bits")
    return figure


def relevance_plot(by_base: Floats, first: int) -> Figure:
    figure, (axes,) = _figure(10, 2.4)
    for (base, colour), shares in zip(_COLOURS.items(), by_base.T, strict=True):
        axes.vlines(first + np.arange(len(shares)), 0, shares, colour, label=base)
    axes.set(xlabel="Position", ylabel="Relevance")
    axes.legend(frameon=False, ncols=4)
    return figure


def embedding_plot(points: Mapping[str, Floats], values: ArrayLike, meaning: str) -> Figure:
    figure, panels = _figure(9, 4, 1, len(points))
    for axes, (name, each) in zip(panels, points.items(), strict=True):
        dots = axes.scatter(*each.T, c=values, s=8, cmap="coolwarm", vmin=0, vmax=1)
        axes.set(title=name, xticks=[], yticks=[])
    figure.colorbar(dots, label=meaning)
    return figure


def heat_map(table: pd.DataFrame, title: str) -> Figure:
    figure, (axes,) = _figure(5.6, 3.8)
    axes.imshow(table, cmap="YlGn", vmin=0.5, vmax=1.2, aspect="auto")
    axes.set_xticks(range(table.shape[1]), [name.replace(" ", "\n") for name in table.columns])
    axes.set_yticks(range(len(table)), table.index)
    axes.set_title(title)
    for (row, column), value in np.ndenumerate(table):
        axes.text(column, row, f"{value:.3f}", ha="center", va="center")
    return figure
