"""Single-base sites, read from BED or bedRMod."""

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


def read_sites(path: StrPath, reference: Reference) -> Iterator[BedSite]:
    """A site without a strand takes that of the transcripts over it, if they agree."""
    found = False
    with open_text(path) as text:
        for number, line in enumerate(text, 1):
            fields = [f.strip().strip('"') for f in line.split("\t" if "\t" in line else None)]
            if not any(fields) or _is_heading(fields):
                continue
            found = True
            yield _site(number, fields, reference, f"{display_name(path)}, line {number}")
    if not found:
        raise ModsiteError(f"{display_name(path)}: holds no sites")


def _is_heading(fields: list[str]) -> bool:
    word = fields[0].lower().partition(" ")[0]
    return word.startswith("#") or word in ("track", "browser", "chrom", "chr", "chromosome")


def _site(number: int, fields: list[str], reference: Reference, where: str) -> BedSite:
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
    if end - start != 1:
        raise ModsiteError(f"{where}: {start}-{end} is not a single base")
    chrom = reference.contig(fields[0], where)
    if not 0 <= start < len(reference.genome[chrom]):
        raise ModsiteError(f"{where}: {start} lies outside {chrom}; is it another assembly?")
    name, _, strand = [*fields[3:6], "", "", ""][:3]
    if strand in ("", "."):
        strands = [s for s in "+-" if reference.transcripts_at(chrom, start, s)]
        if len(strands) != 1:
            raise ModsiteError(
                f"{where}: has no strand, and the annotation does not settle it; "
                "give + or - in the sixth column"
            )
        strand = strands[0]
    elif strand not in ("+", "-"):
        raise ModsiteError(f"{where}: the strand is {strand!r}, not + or -")
    unmodified = len(fields) > 10 and fields[10].startswith("0") and not fields[10].strip("0.")
    return BedSite(number, chrom, start, strand, name, unmodified)
