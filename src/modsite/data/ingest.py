"""A target's files as two tables: its examples and, for a site target, the transcripts.

Examples have the columns `file record name label role sequence`; with peaks also `gene`, and for a
site target `place transcripts positions`.
The last two list every transcript that holds the example's centre, and where; the first of them
is the one it is trained in. `place` is that transcript's kind of RNA, or says why there is none.
"""

from pathlib import Path

import pandas as pd

from modsite.config import Data, DataFile
from modsite.data.libraries import read_library
from modsite.data.locate import Locus, locate
from modsite.data.peaks import label_by_peaks
from modsite.data.readers import file_format, read_examples, read_modified_sites
from modsite.data.sources import stored_name
from modsite.errors import ModsiteError
from modsite.files import say
from modsite.sequence.alphabet import decode, encode, normal
from modsite.sequence.bed import read_intervals
from modsite.sequence.reference import Reference

ANTISENSE, UNTRANSCRIBED, ABSENT = "antisense", "outside transcripts", "not in the genome"
IN_INTRON = -1
"""The position of a site in an intron: not trained on, but a test site holds its gene out."""
_COLUMNS = ["record", "name", "label", "sequence"]


def ingest_examples(
    target: str, data: Data, folder: Path, reference: Reference | None
) -> pd.DataFrame:
    frames = [_read(target, data, folder, file, reference) for file in data.used_files]
    examples = pd.concat(frames, ignore_index=True).astype({"label": "Int8"})
    if reference is None or data.peaks:
        return examples
    loci: list[list[Locus] | None] = examples.pop("loci").tolist()
    sequences = examples.sequence.tolist()
    readable = examples.sequence.str.fullmatch("[ACGUN]+").tolist()
    wanted = [row for row, known in enumerate(loci) if known is None and readable[row]]
    found = locate([encode(sequences[row]) for row in wanted], reference)
    for row, each in zip(wanted, found, strict=True):
        loci[row] = each
    placed = [_place(each or [], reference, data.rna) for each in loci]
    return examples.join(pd.DataFrame(placed, columns=["place", "transcripts", "positions"]))


def _read(
    target: str, data: Data, folder: Path, file: DataFile, reference: Reference | None
) -> pd.DataFrame:
    path = folder / stored_name(file.path)
    if data.kind == "reads":
        alike = sum(each.label == file.label for each in data.used_files)
        frame = read_library(path, file, data.reads, -(-data.reads.sample // alike))
        return frame.assign(file=file.path, role=file.role)
    if file_format(path) != "bed" and not data.peaks:
        if not (read := list(read_examples(path, file))):
            raise ModsiteError(f"{file.path}: holds no sequences")
        frame = pd.DataFrame([(*each[:3], normal(each.text)) for each in read], columns=_COLUMNS)
        frame = frame.assign(file=file.path, role=[each.role or file.role for each in read])
        return frame.assign(loci=None) if reference else frame
    if reference is None:
        raise ModsiteError(f"{file.path}: BED needs a site target, with a genome and an annotation")
    sites = read_modified_sites(path, file, "m6A" if data.peaks else target, reference)
    if data.peaks:
        peaks = read_intervals(folder / stored_name(data.peaks), reference)
        frame, left_out = label_by_peaks(sites, peaks, reference, data, file.path)
        for reason, count in left_out.items():
            say(f"{target}: {count:,} of the {len(sites):,} sites are left out: {reason}")
        return frame.assign(file=file.path, role=file.role)
    label = int(file.label != "negative")
    loci = [Locus(site.chrom, site.position, site.strand) for site in sites]
    rows = [
        (f"line {site.line}", site.name, label, decode(reference.window(*locus, data.window // 2)))
        for site, locus in zip(sites, loci, strict=True)
    ]
    frame = pd.DataFrame(rows, columns=_COLUMNS)
    return frame.assign(file=file.path, role=file.role, loci=pd.Series([[each] for each in loci]))


def _place(loci: list[Locus], reference: Reference, rna: str) -> tuple[str, list[str], list[int]]:
    hits = [hit for locus in loci for hit in reference.transcripts_at(*locus)]
    hits.sort(key=lambda hit: hit[0].rna != rna)
    if hits:
        place = hits[0][0].rna
    elif any(reference.spanning(c, p, "-" if strand == "+" else "+") for c, p, strand in loci):
        place = ANTISENSE
    else:
        place = UNTRANSCRIBED if loci else ABSENT
    for locus in loci:
        spanning = reference.spanning(*locus)
        hits += [(t, IN_INTRON) for t in spanning if t.from_genome(locus.position) is None]
    return place, [t.id for t, _ in hits], [position for _, position in hits]


def transcript_table(reference: Reference, flank: int) -> pd.DataFrame:
    """`sequence` is spliced, with `flank` bases of the genome on each side."""
    rows = [
        (
            t.id,
            t.gene,
            t.rna,
            t.chrom,
            t.strand,
            t.start,
            t.end,
            decode(reference.spliced(t, flank)),
        )
        for t in reference.transcripts
    ]
    columns = ["id", "gene", "rna", "chrom", "strand", "start", "end", "sequence"]
    return pd.DataFrame(rows, columns=columns)
