"""A target's settings, as strict, frozen models. An unknown key or a wrong type is an error."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

Share = Annotated[float, Field(gt=0, lt=1)]
Scalar = bool | int | float | str

MIN_WINDOW, MAX_WINDOW = 15, 4001
PRECEDENCE = {"test": 0, "train": 1, "weak": 2}
"""Which role a site takes when files of several roles list it."""


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Source(Strict):
    url: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class DataFile(Strict):
    path: str
    """A name in `sources.yaml`, or a path from the workspace."""
    label: Literal["positive", "negative"] | None = None
    role: Literal["train", "test", "weak"] = "train"
    modification: str | None = None

    @property
    def concentration(self) -> float | None:
        found = re.search(r"[_-](\d+(?:\.\d+)?)_?nM", Path(self.path).name, re.IGNORECASE)
        return float(found[1]) if found else None


class Reads(Strict):
    sample: PositiveInt = 1_000_000
    reverse_complement: bool = False
    concentration: PositiveFloat | None = None
    """In nM, as in the files' names. The default is the second highest."""
    shuffle: Literal["mononucleotide", "dinucleotide"] | None = None
    """The default is the input library if there is one, and else mononucleotide."""


class Probes(Strict):
    sequences: str
    intensities: str | None = None
    top: PositiveInt = 1000


class Data(Strict):
    kind: Literal["site", "window", "reads"]
    benchmark: Literal["grouped", "published"] = "grouped"
    motif: str = Field(default="N", pattern="^[ACGTURYSWKMBDHVN]([ACGTURYSWKMBDHVN]{2})*$")
    rna: Literal["mRNA", "tRNA"] = "mRNA"
    window: int = Field(default=601, ge=MIN_WINDOW, le=MAX_WINDOW)
    files: list[DataFile] = Field(min_length=1)
    genome: str | None = None
    annotation: str | None = None
    peaks: str | None = None
    form: Literal["mature", "full"] = "mature"
    reads: Reads = Reads()
    probes: Probes | None = None
    credit: str = ""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.window % 2 == 0 or self.window < len(self.motif):
            raise ValueError("window must be odd, and no shorter than the motif")
        for key, kinds in _KINDS_THAT_TAKE.items():
            if self.kind not in kinds and getattr(self, key) != Data.model_fields[key].default:
                raise ValueError(f"{key} is only for a {' or '.join(kinds)} target")
        placed = self.kind == "site" or self.peaks is not None
        if (bool(self.genome), bool(self.annotation)) != (placed, placed):
            raise ValueError("a genome and an annotation go with a site target, or with peaks")
        if self.kind == "site" and self.motif == "N":
            raise ValueError("a site target needs a motif")
        if self.kind == "reads" and any(file.role != "train" for file in self.files):
            raise ValueError("the files of a reads target take no role")
        if not any(file.label != "negative" for file in self.used_files):
            raise ValueError("no file of positives is given, or none at that concentration")
        return self

    @property
    def shuffle(self) -> str | None:
        has_input = any(file.label == "negative" for file in self.files)
        return self.reads.shuffle or (None if has_input else "mononucleotide")

    @property
    def used_files(self) -> list[DataFile]:
        """Of bound libraries at several concentrations, those at one."""
        if self.kind != "reads":
            return self.files
        bound = [file for file in self.files if file.label != "negative"]
        known = sorted({each for file in bound if (each := file.concentration) is not None})
        wanted = self.reads.concentration or next(iter(known[-2:]), None)
        inputs = [file for file in self.files if file not in bound and not self.shuffle]
        return [file for file in bound if file.concentration == wanted] + inputs

    @property
    def paths(self) -> list[str]:
        named = [*(file.path for file in self.used_files), self.genome, self.annotation, self.peaks]
        named += [self.probes.sequences, self.probes.intensities] if self.probes else []
        return list(dict.fromkeys(path for path in named if path))


_KINDS_THAT_TAKE = {
    "rna": ["site"],
    "motif": ["site", "window"],
    "benchmark": ["window"],
    "peaks": ["window"],
    "form": ["window"],
    "reads": ["reads"],
    "probes": ["reads"],
}


class Preprocess(Strict):
    folds: int = Field(default=5, ge=2)
    heldout_share: Share = 0.2
    split: Literal["8:1:1"] | None = None
    positives_in_folds: PositiveInt = 20_000
    heldout_chromosomes: list[str] = []
    min_groups_for_heldout: PositiveInt = 50
    negatives_per_site: PositiveInt = 20
    match_centre: Literal[1, 3, 5] = 1
    unsure_in_trna: list[int] = []
    background_size: PositiveInt = 20_000
    null_size: PositiveInt = 100_000


class Range(Strict):
    low: int | float
    high: int | float
    log: bool = False

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.low > self.high or (self.log and self.low <= 0):
            raise ValueError("a range runs from low to high, and a log range starts above 0")
        return self


Choice = Scalar | Annotated[list[Scalar], Field(min_length=1)] | Range


class Tune(Strict):
    trials: PositiveInt = 8
    concurrent_trials: PositiveInt = 1
    cpus_per_trial: PositiveFloat = 1
    gpus_per_trial: float = Field(default=0, ge=0)
    space: dict[str, dict[str, Choice]] = Field(default={"sitenet": {}}, min_length=1)

    @field_validator("space", mode="before")
    @classmethod
    def _drop_removed(cls, space: Any) -> Any:
        if isinstance(space, dict):
            return {name: options for name, options in space.items() if options is not None}
        return space


FloorName = Literal[
    "auroc", "auroc_low", "auprc", "sn_at_1pct", "sn_at_5pct", "sn", "sp", "acc", "mcc"
]


class Gate(Strict):
    floors: dict[FloorName, float]
    margin: float = Field(default=0.0, ge=0)
    baseline_slack: float = Field(default=0.0, ge=0)

    @field_validator("floors")
    @classmethod
    def _not_empty(cls, floors: dict[str, float]) -> dict[str, float]:
        if not floors:
            raise ValueError("the policy is empty; give at least one floor")
        return floors


class Explain(Strict):
    sites: PositiveInt = 15
    """Of each class, for the summary of mutagenesis."""


class Compare(Strict):
    """The slow analyses. None runs unless it is asked for."""

    encodings: bool = False
    embedding: bool = False
    architectures: dict[str, dict[str, Scalar]] = {}


class Settings(Strict):
    """All that decides a target's model and analyses."""

    name: str
    seed: int = Field(default=0, ge=0, lt=2**31)
    data: Data
    preprocess: Preprocess = Preprocess()
    tune: Tune = Tune()
    explain: Explain = Explain()
    compare: Compare = Compare()

    @model_validator(mode="after")
    def _split_fits(self) -> Self:
        if self.preprocess.split and self.data.kind != "window":
            raise ValueError("preprocess.split is only for a window target")
        return self


class Target(Settings):
    """A target's own settings and policy, laid over the profile's and the file's."""

    gate: Gate
    only_in_profile: str | None = None
