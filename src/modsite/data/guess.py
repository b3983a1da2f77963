"""What `modsite add` works out from a target's files, so that the user need not say it."""

from collections import Counter
from itertools import chain, islice
from pathlib import Path
from typing import Any

from modsite.config import MAX_WINDOW, MIN_WINDOW, Data, DataFile
from modsite.data.locate import locate
from modsite.data.readers import file_format, read_examples, read_modified_sites
from modsite.errors import ModsiteError
from modsite.files import open_text
from modsite.sequence.alphabet import LETTERS, Codes, centre_matches, encode
from modsite.sequence.modifications import lookup
from modsite.sequence.reads import read_reads
from modsite.sequence.reference import Reference, read_reference

_NEARLY_ALL, _MOST = 0.95, 0.75
_READS_LOOKED_AT = 100_000
_READER_WINDOW = 251


def guess(target: str, data: Data) -> dict[str, Any]:
    """`motif`, `window` or `rna`. What does not fit them is left for validation to explain."""
    for path in data.paths:
        with open_text(path):
            pass
    if data.kind == "reads":
        reads = (islice(read_reads(file.path), _READS_LOOKED_AT) for file in data.used_files)
        longest = max(len(read.encode()) for read in chain(*reads))
        return {"window": _checked(max(longest, MIN_WINDOW) | 1, data.used_files[0])}
    if data.peaks:
        return {"motif": "DRACH", "window": _READER_WINDOW}
    reference = read_reference(data.genome, data.annotation) if data.genome else None
    return _from_labelled(target, data.files, reference)


def _from_labelled(
    target: str, files: list[DataFile], reference: Reference | None
) -> dict[str, Any]:
    windows: list[Codes] = []
    loci: list[tuple[str, int, str]] = []
    for file in files:
        if file_format(Path(file.path)) != "bed":
            read = _positives(file)
            windows += read
            loci += [each[0] for each in locate(read, reference) if each] if reference else []
        elif reference is None:
            raise ModsiteError(f"{file.path}: BED needs --genome and --annotation")
        else:
            sites = read_modified_sites(Path(file.path), file, target, reference)
            loci += [(site.chrom, site.position, site.strand) for site in sites]
            windows += [reference.window(*locus, 2) for locus in loci[-len(sites) :]]
    if not windows:
        raise ModsiteError(
            f"{', '.join(file.path for file in files)}: no readable sequence is labelled positive"
        )
    if reference:
        kinds = Counter(t.rna for locus in loci for t, _ in reference.transcripts_at(*locus)[:1])
        rna = "tRNA" if kinds["tRNA"] > _MOST * kinds.total() else "mRNA"
        return {"motif": _motif(target, files, windows, is_site=True), "rna": rna}
    length = Counter(map(len, windows)).most_common(1)[0][0]
    if length % 2 == 0:
        raise ModsiteError(
            f"{files[0].path}: the windows are {length} nt long, so they have no middle base to "
            "score; cut them to an odd length"
        )
    motif = _motif(target, files, windows, is_site=False)
    return {"motif": motif, "window": _checked(length, files[0])}


def _checked(length: int, file: DataFile) -> int:
    if not MIN_WINDOW <= length <= MAX_WINDOW:
        raise ModsiteError(
            f"{file.path}: holds sequences of {length:,} nt, and a model takes {MIN_WINDOW} to "
            f"{MAX_WINDOW:,}"
        )
    return length


def _positives(file: DataFile) -> list[Codes]:
    windows, faults = [], []
    for example in read_examples(Path(file.path), file):
        try:
            codes = encode(example.text)
        except ValueError as error:
            faults.append(f"{file.path}, {example.record}: {error}")
        else:
            windows.append((example.label, codes))
    if len(faults) > len(windows):
        raise ModsiteError(faults[0])
    return [codes for label, codes in windows if label == 1 and len(codes)]


def _motif(target: str, files: list[DataFile], windows: list[Codes], is_site: bool) -> str:
    """Negatives have to meet every rule that the positives were picked by, such as RRACH."""

    def share(motif: str) -> float:
        return sum(centre_matches(window, motif) for window in windows) / len(windows)

    known = lookup(files[0].modification or target)
    base = known.motif[len(known.motif) // 2] if known else max(LETTERS[:4], key=share)
    if not known and not is_site and share(base) < _MOST:
        return "N"
    narrower = ("RRACH", "DRACH") if base == "A" else ()
    return next(
        (motif for motif in narrower if share(motif) >= _NEARLY_ALL * share(base) > 0), base
    )
