"""The rows of a site target: its sites, negatives from the same transcripts, and a null set."""

import zlib
from collections.abc import Iterator

import numpy as np
import pandas as pd

from modsite.config import PRECEDENCE, Data, Preprocess
from modsite.data.ingest import IN_INTRON
from modsite.data.splits import connect, draw
from modsite.data.transcript_groups import drawn_for_heldout, group_transcripts, overlapping
from modsite.sequence.alphabet import Codes, Positions, encode, matches, unknown
from modsite.sequence.reference import Reference

_MAX_UNLABELLED_BASES = 12_000_000
_ENOUGH_NEGATIVES, _FEWEST_A_SITE = 400_000, 4
_COLUMNS = ["original", "position", "label", "split", "role"]


def site_rows(
    examples: pd.DataFrame, transcripts: pd.DataFrame, data: Data, settings: Preprocess, seed: int
) -> tuple[Codes, pd.DataFrame, dict[str, int]]:
    """The track, the rows (without folds), and counts of the sites that were merged or dropped."""
    flank = data.window // 2
    bodies = transcripts.sequence.str.slice(flank, -flank)
    transcripts = transcripts.assign(
        original=transcripts.index.to_series().groupby(bodies).transform("first"),
        length=bodies.str.len(),
    )
    placed = _placements(examples, transcripts)
    transcripts["group"] = group_transcripts(transcripts, placed, flank)
    on_heldout_chromosome = _on_chromosomes(transcripts, settings.heldout_chromosomes)

    usable = placed[placed.is_first & (placed.problem == "")]
    sites = usable.sort_values("role", key=lambda role: role.map(PRECEDENCE), kind="stable")
    sites = sites.drop_duplicates(["original", "position"]).sort_values(["original", "position"])
    sides = _sides(sites, placed, transcripts, on_heldout_chromosome, settings)
    kept = sites.assign(split=sides, label=1)[sides != ""]
    kept["role"] = np.where(kept.role == "weak", "weak", "labelled")

    rows = pd.concat(
        [
            kept[_COLUMNS],
            _negatives(kept, placed, transcripts, data, settings, seed),
            *_unlabelled(placed, transcripts, on_heldout_chromosome, data, settings, seed),
        ],
        ignore_index=True,
    )
    counts = {"sites_merged": len(usable) - len(sites), "sites_dropped": len(sites) - len(kept)}
    return *_lay_out(rows, transcripts, flank), counts


def _placements(examples: pd.DataFrame, transcripts: pd.DataFrame) -> pd.DataFrame:
    """Every copy of every positive, set aside or not: none of them may become a negative."""
    positives = examples.loc[examples.label == 1, ["role", "problem", "transcripts", "positions"]]
    placed = positives.explode(["transcripts", "positions"]).dropna().reset_index(names="example")
    original = transcripts.set_index("id").original
    return placed.assign(
        original=placed.transcripts.map(original).astype(int),
        position=placed.positions.astype(int),
        is_first=~placed.example.duplicated(),
    )


def _on_chromosomes(transcripts: pd.DataFrame, names: list[str]) -> "pd.Series[bool]":
    """Whether a transcript, or one identical to it, lies on one of them."""
    contigs = Reference(dict.fromkeys(transcripts.chrom, unknown(0)))
    there = transcripts.chrom.isin([contigs.contig(name, "heldout_chromosomes") for name in names])
    return there.groupby(transcripts.original).transform("any")


def _sides(
    sites: pd.DataFrame,
    placed: pd.DataFrame,
    transcripts: pd.DataFrame,
    on_heldout_chromosome: "pd.Series[bool]",
    settings: Preprocess,
) -> "pd.Series[str]":
    """train, heldout, or nothing for a site that is dropped."""
    group = sites.original.map(transcripts.group)
    exact = sites.role != "weak"
    named = (placed.role == "test") | placed.original.map(on_heldout_chromosome)
    if named.any():
        held = group.isin(placed.original[named].map(transcripts.group))
        judged = (sites.role == "test") | sites.original.map(on_heldout_chromosome)
    else:
        drawn = sites.original.map(drawn_for_heldout(transcripts, settings.heldout_share))
        enough = group[exact].nunique() >= settings.min_groups_for_heldout
        judged = held = group.isin(group[drawn]) & enough
    sides = np.select([~held, judged & exact], ["train", "heldout"], "")
    return pd.Series(sides, index=sites.index)


def _candidates(codes: Codes, data: Data) -> Positions:
    flank = data.window // 2
    return np.flatnonzero(matches(codes, data.motif)[flank:-flank])


def _negatives(
    sites: pd.DataFrame,
    placed: pd.DataFrame,
    transcripts: pd.DataFrame,
    data: Data,
    settings: Preprocess,
    seed: int,
) -> pd.DataFrame:
    known = placed[placed.position != IN_INTRON].groupby("original").position.agg(list).to_dict()
    described = transcripts[["id", "rna", "length", "sequence"]].loc[sites.original.unique()]
    by_owner: dict[int, list[tuple[str, str, int]]] = {}
    for owner, role, split, position in sites[["original", "role", "split", "position"]].to_numpy():
        by_owner.setdefault(owner, []).append((role, split, position))
    reach, found = settings.match_centre // 2, []
    wanted = min(settings.negatives_per_site, max(_ENOUGH_NEGATIVES // len(sites), _FEWEST_A_SITE))
    for owner, name, rna, length, sequence in described.itertuples():
        codes = encode(sequence)
        free = np.zeros(length, dtype=bool)
        free[_candidates(codes, data)] = True
        free[known[owner]] = False
        if rna == "tRNA":
            free[[p - (p > 0) for p in settings.unsure_in_trna if abs(p) <= length]] = False
        views = np.lib.stride_tricks.sliding_window_view(codes, settings.match_centre)
        centre = views[data.window // 2 - reach :][:length] @ 5 ** np.arange(settings.match_centre)
        # Seeded by transcript, so that other data do not change a transcript's negatives.
        order = np.random.default_rng([seed, zlib.crc32(name.encode())]).permutation(length)
        for role, split, position in sorted(by_owner[owner]):
            drawn = order[(free & (centre == centre[position]))[order]][:wanted]
            free[drawn] = False
            found += [(owner, each, 0, split, role) for each in drawn.tolist()]
    return pd.DataFrame(found, columns=_COLUMNS)


def _unlabelled(
    placed: pd.DataFrame,
    transcripts: pd.DataFrame,
    on_heldout_chromosome: "pd.Series[bool]",
    data: Data,
    settings: Preprocess,
    seed: int,
) -> Iterator[pd.DataFrame]:
    """Candidates of mRNAs that hold no site and overlap none that does."""
    taken = transcripts.group.isin(placed.original.map(transcripts.group))
    locus = pd.Series(connect(len(transcripts), overlapping(transcripts, 0)))
    taken = taken.groupby(locus).transform("any").groupby(transcripts.group).transform("any")
    free = transcripts[~taken & ~on_heldout_chromosome & (transcripts.rna == "mRNA")]
    free = free[free.original == free.index].drop_duplicates("group")
    free = free.assign(lot=free.gene.map(draw)).sort_values("lot")
    free = free[free.length.cumsum() <= _MAX_UNLABELLED_BASES]
    trained = len(free) // 3 if data.rna == "tRNA" else 0
    pools = [
        ("train", free[:trained], settings.background_size),
        ("null", free[trained:], settings.null_size),
    ]
    for split, pool, size in pools:
        positions = [_candidates(encode(sequence), data) for sequence in pool.sequence]
        rows = pd.DataFrame(
            {
                "original": np.repeat(pool.index, [len(each) for each in positions]),
                "position": np.concatenate([np.empty(0, dtype=int), *positions]),
            }
        )
        rows = rows.sample(min(size, len(rows)), random_state=seed).sort_index()
        yield rows.assign(label=0, split=split, role="background")


def _lay_out(
    rows: pd.DataFrame, transcripts: pd.DataFrame, flank: int
) -> tuple[Codes, pd.DataFrame]:
    used = transcripts.loc[np.unique(rows.original)]
    sizes = used.length + 2 * flank
    used = used.assign(offset=sizes.cumsum() - sizes)
    own = used.drop(columns="sequence").loc[rows.original].reset_index(drop=True)
    rows = rows.drop(columns="original").assign(
        centre=own.offset + flank + rows.position,
        left=rows.position,
        right=own.length - 1 - rows.position,
        group=own.group,
        unit=own.gene,
        rna=own.rna,
        transcript=own.id,
    )
    return encode("".join(used.sequence)), rows
