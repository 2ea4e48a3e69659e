"""The two buckets: one for bundles, which must exist before the stack, and the stack's own for the page."""

import hashlib
from collections.abc import Collection, Iterable
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

import boto3
from botocore.exceptions import ClientError
from tqdm import tqdm

from infra.errors import DeployError

if TYPE_CHECKING:
    from mypy_boto3_s3.type_defs import ObjectTypeDef

INDEX = "index.html"
# Not from `mimetypes`, whose answers depend on the machine; with nosniff, a wrong type stops the page.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".map": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
}


def page_files(folder: Path) -> dict[str, Path]:
    """By key, in the order of upload: a file goes up after those that it names."""
    if not (folder / INDEX).is_file():
        raise DeployError("The page has not been built. Use `make deploy`, which builds it.")
    paths = [path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".")]
    if unknown := [path.name for path in paths if path.suffix not in TYPES]:
        raise DeployError(f"There is no content type for {unknown[0]}. Add one to TYPES in {__file__}.")
    files = {path.relative_to(folder).as_posix(): path for path in paths}
    return dict(sorted(files.items(), key=lambda item: (not item[0].startswith("assets/"), item[0] == INDEX, item[0])))


class Bucket:
    def __init__(self, session: boto3.Session, name: str, account: str) -> None:
        self._s3 = session.client("s3")
        self._region = session.region_name
        self.name = name
        # Bucket names are global and this one can be guessed, so every call checks whose it is.
        self._own: dict[str, Any] = {"Bucket": name, "ExpectedBucketOwner": account}

    def exists(self) -> bool:
        try:
            self._s3.head_bucket(**self._own)
        except ClientError as error:
            if error.response["Error"]["Code"] in ("404", "NoSuchBucket"):
                return False
            if error.response["Error"]["Code"] == "403":
                raise DeployError(f"The bucket {self.name} is another account's, or closed to you.") from None
            raise
        return True

    def create(self) -> None:
        """S3 makes a new bucket private and encrypted."""
        place: dict[str, Any] = {"CreateBucketConfiguration": {"LocationConstraint": self._region}}
        self._s3.create_bucket(Bucket=self.name, **({} if self._region == "us-east-1" else place))
        self._s3.get_waiter("bucket_exists").wait(**self._own)
        rule: Any = {"Status": "Enabled", "Filter": {"Prefix": ""}}
        rule["AbortIncompleteMultipartUpload"] = {"DaysAfterInitiation": 1}
        self._s3.put_bucket_lifecycle_configuration(**self._own, LifecycleConfiguration={"Rules": [rule]})

    def objects(self) -> "dict[str, ObjectTypeDef]":
        pages = self._s3.get_paginator("list_objects_v2").paginate(**self._own)
        return {item["Key"]: item for page in pages for item in page.get("Contents", [])}

    def upload(self, path: Path, key: str) -> None:
        with tqdm(total=path.stat().st_size, unit="B", unit_scale=True, leave=False, disable=None) as bar:
            owner = {"ExpectedBucketOwner": self._own["ExpectedBucketOwner"]}
            self._s3.upload_file(str(path), self.name, key, ExtraArgs=owner, Callback=bar.update)

    def publish(self, files: dict[str, Path]) -> bool:
        """Uploads the page if it differs. The release before it stays, for tabs that are still open."""
        before = self.objects()
        digests = {
            key: hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest() for key, path in files.items()
        }
        if all(key in before and before[key]["ETag"].strip('"') == digest for key, digest in digests.items()):
            return False
        for key, path in files.items():  # All of them, so that a file's date tells the last release it was in.
            cache = "public, max-age=31536000, immutable" if key.startswith("assets/") else "no-cache"
            self._s3.put_object(
                **self._own, Key=key, Body=path.read_bytes(), ContentType=TYPES[path.suffix], CacheControl=cache
            )
        if INDEX in before:
            cutoff = before[INDEX]["LastModified"] - timedelta(hours=1)
            self._remove(key for key, item in before.items() if key not in files and item["LastModified"] < cutoff)
        return True

    def keep_only(self, keys: Collection[str | None]) -> None:
        self._remove(key for key in self.objects() if key not in keys)

    def delete(self) -> None:
        self.keep_only(())
        self._s3.delete_bucket(**self._own)

    def _remove(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._s3.delete_object(**self._own, Key=key)
