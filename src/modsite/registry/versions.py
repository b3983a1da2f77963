"""A target's registered versions: which is champion, promotion, rollback and download."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlflow.exceptions import MlflowException

from modsite.errors import ModsiteError
from modsite.evaluation.gate import Verdict
from modsite.registry.store import Store, unless_exists
from modsite.sequence.modifications import choose

PREFIX = "modsite-"
CHAMPION, PREVIOUS = "champion", "previous"
_IN_SERVICE = "promoted"
"""Tagged last. A version without it was being registered when its run was killed."""


@dataclass(frozen=True)
class Version:
    target: str
    number: int
    source: str
    run_id: str
    tags: dict[str, str]

    @classmethod
    def of(cls, version: Any) -> "Version":
        target = version.name.removeprefix(PREFIX)
        return cls(target, int(version.version), version.source, version.run_id, version.tags)

    @property
    def name(self) -> str:
        return PREFIX + self.target

    @property
    def promoted(self) -> bool:
        return _IN_SERVICE in self.tags

    @property
    def verdict(self) -> Verdict | None:
        stored = self.tags.get("verdict")
        return Verdict.model_validate_json(stored) if stored else None


class Registry:
    def __init__(self, store: Store) -> None:
        self.store, self._client = store, store.client

    def aliases(self) -> dict[str, dict[str, int]]:
        """For each target, the version that each of its aliases names."""
        names = self._client.search_registered_models(f"name LIKE '{PREFIX}%'", max_results=1000)
        return {
            model.name.removeprefix(PREFIX): {
                alias: int(number)
                for alias, number in self._client.get_registered_model(model.name).aliases.items()
            }
            for model in names
        }

    def resolve(self, name: str) -> str:
        """The registered target that `name` is a spelling of."""
        return choose([name.removeprefix(PREFIX)], list(self.aliases()), "the registry")[0]

    def versions(self, target: str) -> list[Version]:
        found = self._client.search_model_versions(f"name = '{PREFIX}{target}'")
        return sorted(map(Version.of, found), key=lambda version: version.number)

    def version(self, target: str, number: int) -> Version:
        return Version.of(self._client.get_model_version(PREFIX + target, str(number)))

    def aliased(self, target: str, alias: str = CHAMPION) -> Version | None:
        try:
            number = self._client.get_registered_model(PREFIX + target).aliases.get(alias)
        except MlflowException as error:
            if error.error_code == "RESOURCE_DOES_NOT_EXIST":
                return None
            raise
        return self.version(target, int(number)) if number else None

    def holding(self, target: str, digest: str) -> Version | None:
        return next((v for v in self.versions(target) if v.tags.get("digest") == digest), None)

    def download_bundle(self, version: Version, folder: Path) -> Path:
        """Only the bundle is fetched, so none of the code that MLflow keeps beside it is run."""
        return self.store.download(f"{version.source}/artifacts/bundle", folder)

    def promote(self, verdict: Verdict, source: str, lineage: dict[str, str]) -> Version:
        """Register the model at `source` and make it champion. Safe to repeat after a kill."""
        if verdict.outcome != "passed":
            raise ModsiteError(f"{verdict.target}: only a model that passed the gate is promoted")
        target, name = verdict.target, PREFIX + verdict.target
        with self.store.lock():
            version = self.holding(target, verdict.digest)
            if version and version.promoted:
                return version
            self._check_current(verdict, version)
            if version is None:
                known = {each.number for each in self.versions(target)}
                with unless_exists():
                    self._client.create_registered_model(name)
                tags = {**lineage, "digest": verdict.digest, "verdict": verdict.model_dump_json()}
                made = self._client.create_model_version(name, source, verdict.run_id, tags)
                version = Version.of(made)
                self._yield_to_earlier(verdict, version, known)
            if verdict.champion and verdict.champion != version.number:
                self._tag(version, "replaced", str(verdict.champion))
            self._crown(self.version(target, version.number))
            self._tag(version, _IN_SERVICE, "true")
            return version

    def _check_current(self, verdict: Verdict, own: Version | None) -> None:
        champion = self.aliased(verdict.target)
        number = champion.number if champion else None
        if number != verdict.champion and not (own and number == own.number):
            raise _stale(verdict)

    def _yield_to_earlier(self, verdict: Verdict, own: Version, known: set[int]) -> None:
        """A server has no lock, but numbers versions in order: of racing runs, one is first."""
        numbers = {each.number for each in self.versions(own.target)} - known
        try:
            if min(numbers) < own.number:
                raise _stale(verdict)
            self._check_current(verdict, own)
        except ModsiteError:
            self._client.delete_model_version(own.name, str(own.number))
            raise

    def rollback(self, target: str, to: int | None = None) -> Version:
        """To the version that the champion replaced, so that doing it twice goes two back."""
        with self.store.lock():
            champion = self.aliased(target)
            if to is None and not (champion and "replaced" in champion.tags):
                raise ModsiteError(f"{target} has no earlier champion to roll back to")
            number = int(champion.tags["replaced"]) if champion and to is None else to
            version = next((v for v in self.versions(target) if v.number == number), None)
            if not (version and version.verdict and version.verdict.outcome == "passed"):
                raise ModsiteError(f"{target} has no version {number} that passed the gate")
            self._crown(version)
            return version

    def _crown(self, version: Version) -> None:
        self._client.set_registered_model_alias(version.name, CHAMPION, str(version.number))
        replaced = version.tags.get("replaced")
        if replaced in [str(each.number) for each in self.versions(version.target)]:
            self._client.set_registered_model_alias(version.name, PREVIOUS, replaced)
        elif self.aliased(version.target, PREVIOUS):
            self._client.delete_registered_model_alias(version.name, PREVIOUS)

    def _tag(self, version: Version, key: str, value: str) -> None:
        self._client.set_model_version_tag(version.name, str(version.number), key, value)


def _stale(verdict: Verdict) -> ModsiteError:
    return ModsiteError(
        f"{verdict.target}: another run changed the champion after this model was judged; "
        "run again to judge it against the new one"
    )
