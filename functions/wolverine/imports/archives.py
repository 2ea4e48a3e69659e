"""Unpacking zip and gzip files within limits, and choosing what to read from an account's export."""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Sequence
from typing import IO

from wolverine.errors import TooLargeError
from wolverine.imports.findings import bad_file, cut_short

MAX_FILE_BYTES = 64_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_MEMBERS = 20_000
MAX_NESTING = 3
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)

# The page makes the same choice, in views/import/choosing.ts, so that the rest never leaves the browser.
_CLUTTER = re.compile(r"(?:^|/)(?:__MACOSX/|\.|Thumbs\.db$)|/$")
_GARMIN_RECORDS = re.compile(r"(?:summarizedActivities|sleepData|healthStatusData|UDSFile)[^/]*\.json$", re.IGNORECASE)
_GARMIN_UPLOADS = re.compile(r"UploadedFiles[^/]*\.zip$|Uploaded-Files/.*\.(?:fit|tcx|gpx)$", re.IGNORECASE)


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_gzip(content: bytes) -> bool:
    return content.startswith(b"\x1f\x8b")


def worth_reading(names: Sequence[str]) -> list[str]:
    """An account's export also holds profiles, messages and photos. Those are never opened."""
    paths = {name: path for name in names if not _CLUTTER.search(path := name.replace("\\", "/").removeprefix("./"))}
    if any(re.search(r"DI[-_]CONNECT", path, re.IGNORECASE) for path in paths.values()):
        records = [name for name, path in paths.items() if _GARMIN_RECORDS.search(path)]
        # The summaries cover every activity, so the recordings are needed only where those are missing.
        summarised = any("summarizedactivities" in name.lower() for name in records)
        return records + [name for name, path in paths.items() if not summarised and _GARMIN_UPLOADS.search(path)]
    for name, path in [each for each in paths.items() if each[1].split("/")[-1] == "activities.csv"][:5]:
        folder = path.removesuffix("activities.csv")
        if any(other.startswith((f"{folder}activities/", f"{folder}profile.csv")) for other in paths.values()):
            return [name]
    return list(paths)


class Unpacker:
    """One for each upload, so that the limits hold across all of its archives."""

    def __init__(self) -> None:
        self._bytes = 0
        self._members = 0

    def _take(self, stream: IO[bytes] | gzip.GzipFile) -> bytes:
        content = stream.read(MAX_FILE_BYTES + 1)
        self._bytes += len(content)
        if len(content) > MAX_FILE_BYTES or self._bytes > MAX_UNPACKED_BYTES:
            raise TooLargeError(
                "too_large",
                f"Unpacked, one file may be {MAX_FILE_BYTES // 10**6} MB "
                f"and a whole upload {MAX_UNPACKED_BYTES // 10**6} MB.",
            )
        return content

    def gunzip(self, content: bytes) -> bytes:
        try:
            return self._take(gzip.GzipFile(fileobj=io.BytesIO(content)))
        except _DAMAGE:
            raise cut_short("gzip file") from None

    def open_zip(self, content: bytes) -> tuple[zipfile.ZipFile, list[str]]:
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE:
            raise cut_short("zip file") from None
        if "[Content_Types].xml" in archive.namelist() or "mimetype" in archive.namelist():
            raise bad_file("This is a spreadsheet or a document. Save it as CSV, or use the file as it was exported.")
        names = worth_reading(archive.namelist())
        self._members += len(names)
        if self._members > MAX_MEMBERS:
            raise TooLargeError("too_large", f"An upload may hold {MAX_MEMBERS:,} files at most.")
        return archive, names

    def member(self, archive: zipfile.ZipFile, name: str) -> bytes:
        if archive.getinfo(name).flag_bits & 1:
            raise bad_file("The zip file is protected by a password. Unpack it first.")
        try:
            with archive.open(name) as stream:
                return self._take(stream)
        except _DAMAGE:
            raise cut_short("zip file") from None
