"""Reads a target's files into `examples.parquet` and, with a genome, `transcripts.parquet`."""

from pathlib import Path

from modsite.config import Settings
from modsite.data.ingest import ingest_examples, transcript_table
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
    except ModsiteError as error:
        message = str(error)
        for path, copy in copies.items():
            message = message.replace(str(copy), path)
        raise ModsiteError(message) from None
    with atomic_folder(out) as draft:
        examples.to_parquet(draft / "examples.parquet", index=False)
        if reference:
            transcripts = transcript_table(reference, data.window // 2)
            transcripts.to_parquet(draft / "transcripts.parquet", index=False, compression="zstd")
