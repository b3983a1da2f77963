"""Which labelled transcripts belong together, and which of the groups are held out."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from modsite.data.ingest import IN_INTRON
from modsite.data.similarity import same_centre_pairs, similar_pairs
from modsite.data.splits import connect, draw, sharing
from modsite.sequence.alphabet import Codes, Positions, encode

_FAMILY = re.compile(r"^t[A-Z]\([ACGU]{3}\)|(?<=tRNA-)\w{3,4}-[ACGT]{3}")
_NEIGHBOURHOOD = 10_000


def family(transcripts: pd.DataFrame) -> "pd.Series[str]":
    """A tRNA's amino acid and anticodon, where its name gives them as SGD's or GtRNAdb's do."""
    names = transcripts.gene[transcripts.rna == "tRNA"]
    return names.str.extract(f"({_FAMILY.pattern})", expand=False).reindex(transcripts.index)


def group_transcripts(transcripts: pd.DataFrame, placed: pd.DataFrame, flank: int) -> Positions:
    """A group number for every transcript. `placed` has a row for each copy of each site."""
    labelled = transcripts[transcripts.original.isin(placed.original)]
    originals = transcripts.loc[labelled.original.unique()]
    # What flanks a tRNA is often a transposon, which says nothing of its family.
    bodies = [
        encode(sequence[flank:-flank] if rna == "tRNA" else sequence)
        for sequence, rna in zip(originals.sequence, originals.rna, strict=True)
    ]
    sites = placed[placed.position != IN_INTRON].drop_duplicates(["original", "position"])
    centres: list[Codes] = [
        encode(transcripts.sequence[owner][position : position + 2 * flank + 1])
        for owner, position in zip(sites.original, sites.position, strict=True)
    ]
    owners = sites.original.to_numpy()
    pairs = [
        *zip(transcripts.index, transcripts.original, strict=True),
        *sharing(transcripts.gene),
        *sharing(family(transcripts)),
        *sharing(placed.set_index("original").example),
        *overlapping(labelled, flank),
        *((originals.index[a], originals.index[b]) for a, b in similar_pairs(bodies)),
        *((owners[a], owners[b]) for a, b in same_centre_pairs(centres)),
    ]
    return connect(len(transcripts), pairs)


def overlapping(transcripts: pd.DataFrame, flank: int) -> Iterator[tuple[int, int]]:
    """Enough pairs to connect the transcripts whose windows can overlap on one strand."""
    for _, strand in transcripts.sort_values("start").groupby(["chrom", "strand"]):
        reach = np.maximum.accumulate(strand.end.to_numpy()) + 2 * flank
        touching = strand.start.to_numpy()[1:] < reach[:-1]
        yield from zip(strand.index[:-1][touching], strand.index[1:][touching], strict=True)


def drawn_for_heldout(transcripts: pd.DataFrame, share: float) -> "pd.Series[bool]":
    """Each transcript's side. Neighbours and tRNA families draw together, as they will merge."""
    place = transcripts.chrom + ":" + (transcripts.start // _NEIGHBOURHOOD).astype(str)
    return family(transcripts).fillna(place).map(draw) < share
