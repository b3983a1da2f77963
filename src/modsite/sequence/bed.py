"""Single-base sites and intervals, read from BED or bedRMod."""

from collections.abc import Iterator
from typing import NamedTuple

from modsite.errors import ModsiteError
from modsite.files import StrPath, display_name, open_text
from modsite.sequence.reference import Reference


class BedSite(NamedTuple):
    line: int
    chrom: str
    """As the genome names it."""
    position: int
    strand: str
    name: str
    unmodified: bool
    """Whether the column that bedRMod keeps for the per cent modified is zero."""


class Interval(NamedTuple):
    chrom: str
    start: int
    end: int
    strand: str
    """Empty if the file gives none."""


def read_intervals(path: StrPath, reference: Reference) -> Iterator[Interval]:
    return (_interval(fields, reference, where) for _, where, fields in _lines(path))


def read_sites(path: StrPath, reference: Reference) -> Iterator[BedSite]:
    """A site without a strand takes that of the transcripts over it, if they agree."""
    return (_site(number, fields, reference, where) for number, where, fields in _lines(path))


def _lines(path: StrPath) -> Iterator[tuple[int, str, list[str]]]:
    found = False
    with open_text(path) as text:
        for number, line in enumerate(text, 1):
            fields = [f.strip().strip('"') for f in line.split("\t" if "\t" in line else None)]
            if any(fields) and not _is_heading(fields):
                found = True
                yield number, f"{display_name(path)}, line {number}", fields
    if not found:
        raise ModsiteError(f"{display_name(path)}: holds no sites")


def _is_heading(fields: list[str]) -> bool:
    word = fields[0].lower().partition(" ")[0]
    return word.startswith("#") or word in ("track", "browser", "chrom", "chr", "chromosome")


def _interval(fields: list[str], reference: Reference, where: str) -> Interval:
    try:
        start, end = int(fields[1]), int(fields[2])
    except (IndexError, ValueError):
        raise ModsiteError(
            f"{where}: not BED, which starts with tab-separated chrom, start and end"
        ) from None
    if start == end:
        raise ModsiteError(
            f"{where}: start equals end, as with 1-based positions; "
            f"in BED, base {end} has start {end - 1} and end {end}"
        )
    if start > end:
        raise ModsiteError(f"{where}: the start, {start}, is after the end")
    chrom = reference.contig(fields[0], where)
    if not 0 <= start < len(reference.genome[chrom]):
        raise ModsiteError(f"{where}: {start} lies outside {chrom}; is it another assembly?")
    strand = "".join(fields[5:6]).strip(".")
    if strand not in ("+", "-", ""):
        raise ModsiteError(f"{where}: the strand is {strand!r}, not + or -")
    return Interval(chrom, start, end, strand)


def _site(number: int, fields: list[str], reference: Reference, where: str) -> BedSite:
    chrom, start, end, strand = _interval(fields, reference, where)
    if end - start != 1:
        raise ModsiteError(f"{where}: {start}-{end} is not a single base")
    if not strand:
        strands = [s for s in "+-" if reference.transcripts_at(chrom, start, s)]
        if len(strands) != 1:
            raise ModsiteError(
                f"{where}: has no strand, and the annotation does not settle it; "
                "give + or - in the sixth column"
            )
        strand = strands[0]
    unmodified = len(fields) > 10 and fields[10].startswith("0") and not fields[10].strip("0.")
    return BedSite(number, chrom, start, strand, "".join(fields[3:4]), unmodified)
