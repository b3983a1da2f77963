"""Marks the examples that cannot be used, and reports on the data set as a whole."""

import shutil
from pathlib import Path

import pandas as pd

from modsite.config import Settings
from modsite.data.audit import audit
from modsite.data.datadocs import Checker
from modsite.data.validation import check_classes, find_problems
from modsite.errors import ModsiteError
from modsite.files import as_cell, atomic_folder, say, write_json


def validate(target: Settings, ingested: Path, out: Path, report: Path) -> None:
    """`report` gets the Data Docs and `set_aside.tsv`, even when the data stop the run."""
    examples = pd.read_parquet(ingested / "examples.parquet")
    fault = None
    with atomic_folder(report) as draft:
        checker = Checker(draft)
        examples["problem"] = find_problems(examples, target.data, checker)
        try:
            check_classes(examples, target.data, checker)
        except ModsiteError as error:
            fault = error
        checker.write_docs()
        aside = examples.loc[examples.problem != "", ["file", "record", "name", "label", "problem"]]
        listed = aside.assign(file=aside.file.map(as_cell), name=aside["name"].map(as_cell))
        listed.to_csv(draft / "set_aside.tsv", sep="\t", index=False)
    if fault:
        raise fault

    counts = aside.problem.value_counts().to_dict()
    findings = [] if target.data.kind == "reads" else audit(examples)
    causes = ", ".join(f"{count} {problem}" for problem, count in counts.items())
    listing = f" ({causes}), listed in {report / 'set_aside.tsv'}" if counts else ""
    say(f"{target.name}: {len(aside)} of {len(examples)} examples set aside{listing}")
    for finding in findings:
        say(f"{target.name}: {finding.message}")
    with atomic_folder(out) as draft:
        shutil.copytree(ingested, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
        examples.to_parquet(draft / "examples.parquet", index=False)
        write_json(draft / "data.json", target.data.model_dump(exclude_defaults=True))
        checks = {"examples": len(examples), "set_aside": counts}
        write_json(draft / "checks.json", checks | {"findings": [f._asdict() for f in findings]})
