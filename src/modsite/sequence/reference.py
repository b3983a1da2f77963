"""A genome with its transcripts: contig names, spliced sequence, and what lies at a position."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from modsite.errors import ModsiteError
from modsite.files import StrPath
from modsite.sequence.alphabet import Codes, reverse_complement
from modsite.sequence.annotation import Transcript, read_annotation
from modsite.sequence.fasta import read_fasta
from modsite.sequence.windows import padded_slice

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi"
_MITOCHONDRION = {"mito": "m", "mt": "m"}
_BIN = 4096


def _plain(contig: str) -> str:
    name = contig.lower().removeprefix("chr")
    return _MITOCHONDRION.get(name, name)


class Reference:
    def __init__(self, genome: Mapping[str, Codes], transcripts: Iterable[Transcript] = ()) -> None:
        self.genome = genome
        self.transcripts = list(transcripts)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        aliases = {_plain(name): name for name in self.genome}
        # X is ten only where sixteen chromosomes are numbered, as in yeast, and none is an X.
        for number, roman in enumerate(_ROMAN.split(), 1):
            if roman == "x" and ("ix" not in aliases or "17" in aliases):
                continue
            if name := aliases.get(roman) or aliases.get(str(number)):
                aliases.setdefault(roman, name)
                aliases.setdefault(str(number), name)
        return aliases

    def contig(self, name: str, where: str) -> str:
        """The genome's own name for a contig: `I`, `chrI` and `chr1` are one."""
        found = name if name in self.genome else self._aliases.get(_plain(name))
        if found is None:
            some = ", ".join(list(self.genome)[:3])
            raise ModsiteError(f"{where}: the genome has no contig {name!r} (it has {some}, ...)")
        return found

    def spliced(self, transcript: Transcript, flank: int = 0) -> Codes:
        """The exons from 5' to 3', with `flank` bases of the genome on each side."""
        contig = self.genome[transcript.chrom]
        codes = np.concatenate(
            [
                padded_slice(contig, transcript.start - flank, transcript.start),
                *(contig[start:end] for start, end in transcript.exons),
                padded_slice(contig, transcript.end, transcript.end + flank),
            ]
        )
        return codes if transcript.strand == "+" else reverse_complement(codes)

    def window(
        self, chrom: str, position: int, strand: str, flank: int, spliced: bool = True
    ) -> Codes:
        """Around a base: along the longest transcript there, else straight along the genome."""
        for transcript, at in self.transcripts_at(chrom, position, strand)[:1]:
            if spliced and len(transcript.exons) > 1:
                return self.spliced(transcript, flank)[at : at + 2 * flank + 1].copy()
        codes = padded_slice(self.genome[chrom], position - flank, position + flank + 1)
        return codes if strand == "+" else reverse_complement(codes)

    def transcripts_at(
        self, chrom: str, position: int, strand: str
    ) -> list[tuple[Transcript, int]]:
        """Each transcript with an exon here, and the position in it; the longest first."""
        spanning = self.spanning(chrom, position, strand)
        return [(t, at) for t in spanning if (at := t.from_genome(position)) is not None]

    def spanning(self, chrom: str, position: int, strand: str) -> list[Transcript]:
        """Each transcript with an exon or an intron here."""
        nearby = self._bins.get((chrom, strand, position // _BIN), [])
        return [t for t in nearby if t.start <= position < t.end]

    @cached_property
    def _bins(self) -> dict[tuple[str, str, int], list[Transcript]]:
        bins = defaultdict(list)
        for t in sorted(self.transcripts, key=lambda t: (-len(t), t.id)):
            for index in range(t.start // _BIN, (t.end - 1) // _BIN + 1):
                bins[t.chrom, t.strand, index].append(t)
        return bins


def read_reference(genome: StrPath, annotation: StrPath | None = None) -> Reference:
    contigs: dict[str, Codes] = {}
    for record in read_fasta(genome):
        if record.id in contigs:
            raise ModsiteError(f"{record.where}: a second contig of this name")
        contigs[record.id] = record.encode()
    names = Reference(contigs)
    transcripts = []
    repeats: Counter[str] = Counter()
    for transcript in read_annotation(annotation) if annotation else []:
        where = f"{annotation}, transcript {transcript.id}"
        chrom = names.contig(transcript.chrom, where)
        if transcript.end > len(contigs[chrom]):
            raise ModsiteError(f"{where}: ends past the end of {chrom}; is it another assembly?")
        # The same name in two places (as on X and Y) must still give two transcripts.
        repeats[transcript.id] += 1
        suffix = f"#{repeats[transcript.id]}" if repeats[transcript.id] > 1 else ""
        transcripts.append(replace(transcript, id=transcript.id + suffix, chrom=chrom))
    return Reference(contigs, transcripts)
