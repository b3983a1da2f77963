"""Great Expectations suites that decide which examples are set aside, and whether to go on."""

from collections.abc import Iterable

import great_expectations.expectations as expect
import numpy as np
import pandas as pd

from modsite.config import PRECEDENCE, Data
from modsite.data.datadocs import Checker
from modsite.data.ingest import ABSENT, ANTISENSE, UNTRANSCRIBED
from modsite.data.locate import SEED
from modsite.errors import ModsiteError
from modsite.sequence.alphabet import centre_matches, encode, reverse_complement

MAX_BAD_SHARE = 0.25
MIN_CLASS_SIZE = 10
MIN_READ = 8

LABEL = "label missing or unclear"
ALPHABET = "letters that are not nucleotides"
LENGTH = "wrong length"
CENTRE = "wrong centre base"
PLACE = "in no transcript of the target's kind"
BOTH_LABELS = "one sequence with both labels"
DUPLICATE = "duplicate"


def find_problems(examples: pd.DataFrame, data: Data, checker: Checker) -> "pd.Series[str]":
    """Each example's first problem, or an empty string."""

    def among(column: str, *values: object) -> object:
        return expect.ExpectColumnValuesToBeInSet(column=column, value_set=list(values))

    shortest, longest = _lengths(data)
    length = expect.ExpectColumnValuesToBeBetween(
        column="length", min_value=shortest, max_value=longest
    )
    rules = [
        (LABEL, among("label", 0, 1)),
        (ALPHABET, among("other_letters", 0)),
        (LENGTH, length),
        (LENGTH, among("has_middle", True)),
        (CENTRE, among("centre_fits_motif", True)),
        (PLACE, among("site_in_transcript", True)),
        (BOTH_LABELS, among("labels_of_sequence", 0, 1)),
        (DUPLICATE, among("earlier_copies", 0)),
    ]
    failed = checker.failing_rows("examples", _facts(examples, data), [rule for _, rule in rules])
    problems = pd.Series("", index=examples.index)
    for (problem, _), rows in reversed(list(zip(rules, failed, strict=True))):
        if data.benchmark != "published" or problem in (LABEL, ALPHABET, LENGTH):
            problems.loc[rows] = problem
    return problems


def _lengths(data: Data) -> tuple[int, int | None]:
    limits = {"site": (SEED, None), "reads": (MIN_READ, data.window)}
    return limits.get(data.kind, (data.window, data.window))


def _facts(examples: pd.DataFrame, data: Data) -> pd.DataFrame:
    """Numbers and flags only, so that no text of the user's reaches the Data Docs."""
    label = examples.label.fillna(-1).astype(int)
    other_letters = examples.sequence.str.count("[^ACGUN]")
    fits: Iterable[bool] | bool = data.kind == "reads" or [
        not other and centre_matches(encode(sequence), data.motif)
        for sequence, other in zip(examples.sequence, other_letters, strict=True)
    ]
    same = pd.Series(examples.sequence.factorize()[0], examples.index)
    copies = (
        examples[["role"]]
        .assign(label=label, sequence=same)
        .sort_values("role", key=lambda roles: roles.map(PRECEDENCE), kind="stable")
    )
    facts = pd.DataFrame(
        {
            "label": label,
            "other_letters": other_letters,
            "length": examples.sequence.str.len(),
            "has_middle": (examples.sequence.str.len() % 2 == 1) | (data.kind == "reads"),
            "centre_fits_motif": pd.Series(fits, index=examples.index),
            "site_in_transcript": True,
            "labels_of_sequence": examples.label.groupby(same).transform("nunique"),
            "earlier_copies": copies.groupby(["sequence", "label"]).cumcount(),
        }
    ).astype({"labels_of_sequence": int})
    if data.kind == "site":
        # Given negatives are not trained on, so they cannot count against a site.
        outside = examples.place.isin([ANTISENSE, UNTRANSCRIBED, ABSENT])
        in_transcript = examples.place == "tRNA" if data.rna == "tRNA" else ~outside
        facts["site_in_transcript"] = in_transcript | (label != 1)
        facts.loc[label == 1, "labels_of_sequence"] = 1
    return facts


def check_classes(examples: pd.DataFrame, data: Data, checker: Checker) -> None:
    """Stop, naming the likely cause, if too much of a class is bad or too little is left."""
    distinct = examples[examples.problem != DUPLICATE]
    wanted = {"positive": 1, "negative": 0}
    if data.kind == "site" or (data.kind == "reads" and data.shuffle):
        del wanted["negative"]
    members = {name: distinct[distinct.label == label] for name, label in wanted.items()}
    parts = [(f"{name} ", rows) for name, rows in members.items()]
    # One wrong file among right ones would pass unseen in the share of the whole class.
    used = distinct[distinct.label.isna() | distinct.label.isin(wanted.values())]
    parts += [("", rows) for _, rows in used.groupby("file") if len(rows) >= MIN_CLASS_SIZE]
    parts = [(name, rows) for name, rows in [*parts, ("", used)] if len(rows)]
    shares = pd.DataFrame({"bad_share": [(rows.problem != "").mean() for _, rows in parts]})
    rule = expect.ExpectColumnValuesToBeBetween(column="bad_share", max_value=MAX_BAD_SHARE)
    (too_bad,) = checker.failing_rows("classes", shares, [rule]) if parts else ([],)
    if too_bad:
        raise ModsiteError(_explain(*parts[too_bad[0]], data))

    usable = [((r.problem == "") & (r.role == "train")).sum() for r in members.values()]
    rule = expect.ExpectColumnValuesToBeBetween(column="usable_rows", min_value=MIN_CLASS_SIZE)
    (too_few,) = checker.failing_rows("class sizes", pd.DataFrame({"usable_rows": usable}), [rule])
    if too_few:
        raise ModsiteError(
            f"{', '.join(examples.file.unique())}: {usable[too_few[0]]} usable "
            f"{list(members)[too_few[0]]} examples to train on; {MIN_CLASS_SIZE} are needed"
        )


def _explain(name: str, rows: pd.DataFrame, data: Data) -> str:
    bad = rows[rows.problem != ""]
    problem = bad.problem.mode()[0]
    first = bad[bad.problem == problem].iloc[0]
    return (
        f"{first.file}, {first.record}: {problem}; in all, {len(bad)} of {len(rows)} {name}"
        f"examples cannot be used. {_likely_cause(problem, rows, data)}"
    )


def _likely_cause(problem: str, rows: pd.DataFrame, data: Data) -> str:
    if problem == LABEL:
        return "Label them 1/0, true/false or positive/negative, or give one class a file."
    if problem == ALPHABET:
        return "Are these protein sequences?"
    if problem == LENGTH:
        found = ", ".join(map(str, sorted(rows.sequence.str.len().value_counts().index[:4])))
        limits = {"site": f"odd and at least {SEED}", "reads": f"{MIN_READ} to {data.window}"}
        wanted = limits.get(data.kind, data.window)
        return f"The lengths are {found}, and must be {wanted}."
    if problem == BOTH_LABELS:
        return "Is one file given as both classes?"
    if data.kind == "site" and (rows.place == ABSENT).mean() > MAX_BAD_SHARE:
        return "The windows are not in this genome; is it another strain or assembly?"
    windows = [encode(s) for s in rows.sequence[rows.sequence.str.fullmatch("[ACGUN]+")]]
    flipped = np.mean([centre_matches(reverse_complement(w), data.motif) for w in windows])
    antisense = (rows.place == ANTISENSE).mean() if data.kind == "site" else 0
    if max(flipped, antisense) > 1 - MAX_BAD_SHARE:
        return "The sites seem to be on the wrong strand."
    # One shift along the genome moves the sites of the two strands opposite ways.
    beside = [any(centre_matches(part, data.motif) for part in (w[2:], w[:-2])) for w in windows]
    if problem == CENTRE and np.mean(beside) > 1 - MAX_BAD_SHARE:
        return "The sites seem to be off by one: are they 1-based, where BED is 0-based?"
    if problem == PLACE:
        return f"They lie in no annotated {data.rna}; is the annotation for this genome?"
    return f"The centre should be {data.motif}; is it another modification or assembly?"
