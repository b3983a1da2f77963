"""Transcripts, read from GTF or GFF3, and the map between their coordinates and the genome's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

import numpy as np

from modsite.errors import ModsiteError
from modsite.files import StrPath, open_text
from modsite.sequence.alphabet import Positions

_GTF_FIELD = re.compile(r'(\w+) +"?([^";]*)"?')
_GFF_FIELD = re.compile(r"(\w+)=([^;]*)")
_BIOTYPE_KEYS = ("transcript_biotype", "transcript_type", "biotype", "gene_biotype", "gene_type")
_RNA_KINDS = {"protein_coding": "mRNA", "transcript": "mRNA", "gene": "mRNA", "Mt_tRNA": "tRNA"}
_EXON_TYPES = ("exon", "noncoding_exon")


@dataclass(frozen=True, slots=True)
class Transcript:
    id: str
    gene: str
    rna: str
    """The kind of RNA: mRNA, tRNA, snoRNA and so on."""
    chrom: str
    strand: str
    exons: tuple[tuple[int, int], ...]
    """In genome order on either strand."""

    @property
    def start(self) -> int:
        return self.exons[0][0]

    @property
    def end(self) -> int:
        return self.exons[-1][1]

    def __len__(self) -> int:
        return sum(end - start for start, end in self.exons)

    def to_genome(self, positions: Positions) -> Positions:
        starts, ends = np.array(self.exons).T
        forward = positions if self.strand == "+" else len(self) - 1 - positions
        spliced_ends = np.cumsum(ends - starts)
        exon = np.searchsorted(spliced_ends, forward, side="right")
        return np.asarray(forward + (ends - spliced_ends)[exon])

    def from_genome(self, position: int) -> int | None:
        """The position in the spliced transcript, or None outside its exons."""
        before = 0
        for start, end in self.exons:
            if start <= position < end:
                forward = before + position - start
                return forward if self.strand == "+" else len(self) - 1 - forward
            before += end - start
        return None


@dataclass(frozen=True, slots=True)
class _Feature:
    line: int
    chrom: str
    type: str
    start: int
    end: int
    strand: str
    fields: dict[str, str]

    @property
    def parents(self) -> list[str]:
        if "Parent" in self.fields:
            return [unquote(parent) for parent in self.fields["Parent"].split(",")]
        name = self.fields.get("transcript_id") or self.fields.get("gene_id")
        return [name] if name else []


def read_annotation(path: StrPath) -> list[Transcript]:
    """Every transcript that has exons or, failing that, coding segments; in genome order."""
    named: dict[str, _Feature] = {}
    parts: dict[tuple[str, str, str], list[_Feature]] = {}
    for feature in _features(path):
        if feature.type in (*_EXON_TYPES, "CDS", "stop_codon"):
            if feature.strand not in ("+", "-") or not feature.parents:
                raise ModsiteError(
                    f"{path}, line {feature.line}: the {feature.type} needs a strand (+ or -) "
                    "and a transcript_id or Parent"
                )
            for parent in feature.parents:
                parts.setdefault((parent, feature.chrom, feature.strand), []).append(feature)
        elif "ID" in feature.fields:
            named[unquote(feature.fields["ID"])] = feature
    if not parts:
        raise ModsiteError(f"{path}: holds no exons; is it GTF or GFF3?")
    transcripts = [_assemble(name, own, named.get(name)) for (name, _, _), own in parts.items()]
    return sorted(transcripts, key=lambda t: (t.chrom, t.start, t.id))


def _features(path: StrPath) -> Iterator[_Feature]:
    with open_text(path) as text:
        for number, line in enumerate(text, 1):
            if line.startswith("##FASTA"):
                break
            if not line.strip() or line.startswith(("#", "track ", "browser ")):
                continue
            try:
                chrom, _, kind, first, last, _, strand, _, notes = line.strip().split("\t")[:9]
                start, end = int(first) - 1, int(last)
            except ValueError:
                raise ModsiteError(
                    f"{path}, line {number}: not GTF or GFF3, which have nine tab-separated "
                    "columns with whole numbers in the fourth and fifth"
                ) from None
            if not 0 <= start < end:
                raise ModsiteError(f"{path}, line {number}: {first}-{last} is no 1-based interval")
            pattern = _GFF_FIELD if _GFF_FIELD.match(notes) else _GTF_FIELD
            yield _Feature(number, chrom, kind, start, end, strand, dict(pattern.findall(notes)))


def _assemble(name: str, parts: list[_Feature], parent: _Feature | None) -> Transcript:
    parts = [part for part in parts if part.type in _EXON_TYPES] or parts
    exons: list[tuple[int, int]] = []
    for start, end in sorted((part.start, part.end) for part in parts):
        if exons and start <= exons[-1][1]:
            start, previous_end = exons.pop()
            end = max(end, previous_end)
        exons.append((start, end))
    fields = (parent or parts[0]).fields
    default = parent.type.removesuffix("_gene") if parent else "mRNA"
    biotype = next((fields[key] for key in _BIOTYPE_KEYS if key in fields), default)
    gene = fields.get("gene_id") or unquote(fields.get("Parent", name))
    return Transcript(
        id=name.removeprefix("transcript:"),
        gene=gene.removeprefix("gene:"),
        rna=_RNA_KINDS.get(biotype, biotype),
        chrom=parts[0].chrom,
        strand=parts[0].strand,
        exons=tuple(exons),
    )
