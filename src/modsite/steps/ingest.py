"""Reads a target's files into Parquet: `examples` and, if it has them, `transcripts`, `probes`."""

from pathlib import Path

from modsite.config import Settings
from modsite.data.ingest import ingest_examples, transcript_table
from modsite.data.libraries import read_probes
from modsite.data.sources import stored_name
from modsite.errors import ModsiteError
from modsite.files import atomic_folder
from modsite.sequence.reference import read_reference


def ingest(target: Settings, fetched: Path, out: Path) -> None:
    data, reference = target.data, None
    copies = {path: fetched / stored_name(path) for path in data.paths}
    try:
        if data.genome and data.annotation:
            reference = read_reference(copies[data.genome], copies[data.annotation])
        examples = ingest_examples(target.name, data, fetched, reference)
        if data.probes:
            intensities = copies.get(data.probes.intensities or "")
            probes = read_probes(copies[data.probes.sequences], intensities, data.probes.top)
    except ModsiteError as error:
        message = str(error)
        for path, copy in copies.items():
            message = message.replace(str(copy), path)
        raise ModsiteError(message) from None
    with atomic_folder(out) as draft:
        examples.to_parquet(draft / "examples.parquet", index=False)
        if data.probes:
            probes.to_parquet(draft / "probes.parquet", index=False)
        if reference and data.kind == "site":
            transcripts = transcript_table(reference, data.window // 2)
            transcripts.to_parquet(draft / "transcripts.parquet", index=False, compression="zstd")
