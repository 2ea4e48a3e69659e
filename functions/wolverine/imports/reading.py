"""Tells what a file is from its content, and hands it to its reader."""

import re
from datetime import date

from wolverine.errors import InvalidError, TooLargeError
from wolverine.imports import archives, daily_csv, garmin_csv, garmin_json, sheets, strava_csv, tracks, xml_files
from wolverine.imports.findings import Findings, bad_file
from wolverine.imports.fit_summary import is_fit
from wolverine.imports.models import ImportPreview, Told

READABLE = "Wolverine reads Garmin's and Strava's exports: CSV, FIT, TCX, GPX and JSON files, and zips of those."
_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save it as CSV",
    b"Rar!": "a RAR archive; unpack it first",
    b"7z\xbc\xaf": "a 7z archive; unpack it first",
}


def _read_csv(text: str, findings: Findings) -> None:
    rows = sheets.read_rows(text)
    if (night := daily_csv.one_night(rows)) and (daily := daily_csv.find_columns(night)):
        return daily_csv.read(night, daily, findings)
    for sheet in sheets.candidates(rows):
        if strava := strava_csv.find_columns(sheet):
            sheets.require_whole(sheet, text)
            return strava_csv.read(sheet, strava, findings)
        if garmin := garmin_csv.find_columns(sheet):
            sheets.require_whole(sheet, text)
            return garmin_csv.read(sheet, garmin, findings)
        if daily := daily_csv.find_columns(sheet):
            sheets.require_whole(sheet, text)
            return daily_csv.read(sheet, daily, findings)
    if rows and rows[0][0].lower() in ("laps", "split", "lap", "runden", "interval"):
        raise bad_file("These are the laps of one activity, without its date. Export the activity as FIT, TCX or GPX.")
    raise bad_file(f"The file has no header row that belongs to a list of activities or nights. {READABLE}")


def _read_plain(content: bytes, findings: Findings) -> None:
    if is_fit(content):
        from wolverine.imports import fit

        return fit.read(content, findings)
    for start, kind in _OTHER_KINDS.items():
        if content.startswith(start):
            raise bad_file(f"This is {kind}. {READABLE}")
    text = sheets.decode(content)
    head = text[:2_000].lstrip()
    if not text.strip():
        raise bad_file("The file is empty.")
    if len(re.findall("[\0-\x08]", head)) > 3:
        raise bad_file(f"This is neither text nor a FIT file. {READABLE}")
    if head.startswith("<"):
        if root := xml_files.root_name(text):
            return (tracks.read_gpx if root == "gpx" else tracks.read_tcx)(text, findings)
        page = "a web page, perhaps a sign-in page saved in place of the export" if "<html" in head.lower() else ""
        raise bad_file(f"This is {page or 'XML, but neither TCX nor GPX'}. {READABLE}")
    return garmin_json.read(text, findings) if head.startswith(("[", "{")) else _read_csv(text, findings)


def _read_zip(content: bytes, findings: Findings, unpacker: archives.Unpacker, depth: int) -> None:
    archive, names = unpacker.open_zip(content)
    if not names:
        raise bad_file(f"The zip file holds no activities or nights. {READABLE}")
    # Of two files with the same activity the first stands, and a recording is more exact than a list or a track.
    for name in sorted(names, key=lambda each: (not re.search(r"\.(?:json|fit)", each.lower()), each)):
        member = unpacker.member(archive, name)
        findings.begin_file(name)
        try:
            _read(member, findings, unpacker, depth + 1)
        except InvalidError as error:
            findings.skip(error.message.removesuffix(READABLE).strip())


def _read(content: bytes, findings: Findings, unpacker: archives.Unpacker, depth: int) -> None:
    if not archives.is_zip(content) and not archives.is_gzip(content):
        return _read_plain(content, findings)
    if depth >= archives.MAX_NESTING:
        raise TooLargeError("too_large", f"Archives may be nested {archives.MAX_NESTING} deep at most.")
    if archives.is_zip(content):
        return _read_zip(content, findings, unpacker, depth)
    return _read(unpacker.gunzip(content), findings, unpacker, depth + 1)


def preview(name: str, content: bytes, told: Told, today: date) -> ImportPreview:
    """A file that cannot be read is an error. Inside an archive, it is skipped with the same message."""
    findings = Findings(told, today)
    findings.begin_file(name)
    _read(content, findings, archives.Unpacker(), 0)
    return findings.preview()
