"""`explain`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from modsite.cli.options import Models, OneTarget
from modsite.errors import ModsiteError


def explain(
    sequences: Annotated[str, Argument(metavar="SEQS.fa", help="Whatever `predict` takes.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR")],
    target: OneTarget = None,
    models: Models = None,
) -> None:
    """Show which bases decide each record's score."""
    from modsite import api
    from modsite.explain.own_sequences import FILES, explain_records
    from modsite.files import atomic_folder, say

    held = {each.name for each in output.iterdir()} if output.exists() else set()
    if held and not {"index.html", "mutagenesis.tsv"} <= held <= FILES:
        raise ModsiteError(f"{output} holds other files; name a new or empty folder")
    predictor = api.one_model(models, target)
    with atomic_folder(output.resolve()) as draft:
        told = explain_records(predictor, api.records_for(predictor, sequences), draft)
    say(f"{predictor.name}: {told}; see {output / 'index.html'}")
