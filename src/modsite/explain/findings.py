"""Explanations of some sequences, as blocks of a page and as files beside it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from modsite.explain import pictures
from modsite.explain.motifs import Motif, as_meme, from_importance
from modsite.explain.mutagenesis import Mutants, by_distance
from modsite.explain.page import Block, block
from modsite.explain.relevance import EPSILON, relevance
from modsite.explain.tomtom import tomtom
from modsite.metrics.scores import scores
from modsite.models.network import Network
from modsite.models.reader_cnn import ReaderCNN
from modsite.models.ymodpred import YModPred
from modsite.sequence.alphabet import LETTERS, Codes
from modsite.sequence.windows import centres_of

_TOP_POSITIONS = 5


def map_block(title: str, mutants: Mutants) -> Block:
    text = f"It scores {scores(np.float64(mutants.logit)):.3f}. Blue changes lower the score."
    return block(title, text, [pictures.mutation_map(mutants)])


def distance_block(mutated: Mapping[str, Sequence[Mutants]], folder: Path) -> Block:
    """Writes `bins.tsv`."""
    bins = {name: by_distance(each) for name, each in mutated.items()}
    listed = pd.concat(bins, names=["sequences"]).reset_index("sequences")
    listed.to_csv(folder / "bins.tsv", sep="\t", index=False, float_format="%.4g")
    whole = next(iter(mutated.values()))[0].centre is None
    counts = " and ".join(f"{len(each)} {name}" for name, each in mutated.items())
    text = f"Each base of {counts} was changed to each other one. The bins are 20 nt wide."
    figure = pictures.distance_plot(bins, "the 5' end" if whole else "the site")
    return block("Mutagenesis by distance", text, [figure])


def relevance_table(network: ReaderCNN, sequence: Codes) -> tuple[pd.DataFrame, float]:
    """A row for each base that the network sees, and the share that biases and ε absorb."""
    found = relevance(network, sequence)
    positions = np.arange(len(found.bases)) + len(sequence) // 2 - network.flank
    inside = (positions >= 0) & (positions < len(sequence))
    table = {
        "position": positions[inside] + 1,
        "base": [LETTERS[code] for code in sequence[positions[inside]]],
        "relevance": found.bases.sum(axis=1)[inside],
    }
    return pd.DataFrame(table), found.absorbed


def relevance_block(title: str, table: pd.DataFrame, absorbed: float) -> Block:
    ranked = table.sort_values("relevance", ascending=False)
    sides = {"for": ranked.query("relevance > 0"), "against": ranked.query("relevance < 0")[::-1]}
    rows = [
        {"": side} | {n: f"{base}{at} ({value:+.3f})" for n, (at, base, value) in enumerate(top, 1)}
        for side, each in sides.items()
        for top in [each.to_numpy()[:_TOP_POSITIONS]]
    ]
    text = (
        f"ε-LRP with ε = {EPSILON:g}; an LSTM's gates follow the signal-take-all rule. Its bases "
        f"hold {table.relevance.sum():+.3f} of the logit, and biases and ε absorb {absorbed:+.3f}."
    )
    by_base = (table.base.to_numpy()[:, None] == np.array([*LETTERS[:4]])) * table[
        ["relevance"]
    ].to_numpy()
    return block(title, text, [pictures.relevance_plot(by_base, table.position.min())], rows)


def model_motifs(
    network: Network, mutated: Sequence[Mutants], sequences: Sequence[Codes]
) -> list[Motif]:
    motifs = from_importance("mutagenesis", [(each.codes, each.importance) for each in mutated])
    if isinstance(network, YModPred):
        tokens = torch.from_numpy(network.encode_sequences(sequences)).to(network.device)
        with torch.inference_mode():
            attention = torch.cat([network.attention(each) for each in tokens.split(4)]).cpu()
        windows = centres_of(sequences, network.flank).windows(network.flank)
        motifs += from_importance("attention", list(zip(windows, attention.numpy(), strict=True)))
    return motifs


def motif_block(learned: Sequence[Motif], enriched: Sequence[Motif], folder: Path) -> Block:
    """Writes `motifs.meme` and `motifs.tsv`."""
    rows = []
    for motif in [*learned, *enriched]:
        row = {"source": motif.source, "motif": motif.consensus, "sites": motif.sites}
        if enriched and motif.source != "enrichment":
            p_values = tomtom(motif.shares, [each.shares for each in enriched])
            nearest = enriched[int(np.argmin(p_values))]
            row |= {"nearest enriched motif": nearest.consensus, "Tomtom p": min(p_values)}
        rows.append(row)
    (folder / "motifs.meme").write_text(as_meme([*learned, *enriched]))
    pd.DataFrame(rows).to_csv(folder / "motifs.tsv", sep="\t", index=False, float_format="%.3g")
    text = "A model's motif is built on the 5-mer that weighs most in five sequences or more."
    if enriched:
        text += (
            " Enrichment uses no model: it is Fisher's test on 5-mers, positives against negatives."
            " Tomtom p-values are on one strand, and not corrected for the number of motifs."
        )
    sources = dict.fromkeys(motif.source for motif in [*learned, *enriched])
    drawn = [pictures.logos([m for m in [*learned, *enriched] if m.source == s]) for s in sources]
    return block("Motifs", text if rows else f"{text} None was found.", drawn, rows)
