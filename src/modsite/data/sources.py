"""Source files pinned by address and SHA-256, from the network or from a mirror."""

import os
import shutil
from pathlib import Path, PurePath

from modsite.config import Source
from modsite.errors import ModsiteError
from modsite.files import atomic, sha256

MIRROR = "MODSITE_MIRROR"


def stored_name(path: str) -> PurePath:
    """Where a target's file lies among its fetched files; never outside them."""
    given = PurePath(path)
    parts = given.parts[1:] if given.is_absolute() else given.parts
    return PurePath(*("_" if part == ".." else part for part in parts))


def fetch(name: str, source: Source, destination: Path) -> None:
    mirror = os.environ.get(MIRROR)
    origin = f"{mirror.rstrip('/')}/{name}" if mirror else source.url
    advice = f"{'check' if mirror else 'set'} {MIRROR}, a folder or s3:// prefix with a copy of it"
    with atomic(destination) as draft:
        try:
            _download(origin, draft)
        except OSError as error:
            cause = error.strerror if isinstance(error.strerror, str) else type(error).__name__
            raise ModsiteError(f"cannot fetch {name} from {origin} ({cause}); {advice}") from None
        if (found := sha256(draft)) != source.sha256:
            raise ModsiteError(
                f"{origin} has SHA-256 {found}, but {name} is pinned to {source.sha256}; {advice}"
            )


def _download(origin: str, path: Path) -> None:
    if origin.startswith("s3://"):
        import boto3
        from botocore.exceptions import BotoCoreError, ClientError

        bucket, _, key = origin.removeprefix("s3://").partition("/")
        try:
            boto3.client("s3").download_file(bucket, key, str(path))
        except (BotoCoreError, ClientError) as error:
            raise OSError(None, str(error)) from error
    elif origin.startswith(("http://", "https://")):
        import requests

        with requests.get(origin, stream=True, timeout=30) as reply, path.open("wb") as file:
            if not reply.ok:
                raise OSError(None, f"HTTP {reply.status_code}")
            file.writelines(reply.iter_content(1 << 20))
    else:
        shutil.copyfile(origin, path)
