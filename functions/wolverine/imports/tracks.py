"""TCX and GPX files. Positions are used to measure the distance, and then dropped."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from wolverine.imports.findings import BadRowError, Findings
from wolverine.imports.sports import sport_of
from wolverine.imports.xml_files import elements

EARTH_RADIUS_M = 6_371_008.8
# Some apps begin a new GPX track after each pause.
LONGEST_PAUSE = timedelta(minutes=30)
Position = tuple[float, float]


def _number(text: str | None) -> float | None:
    try:
        value = float((text or "").replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _moment(text: str | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat((text or "").strip().replace(" UTC", "Z"))
    except ValueError:
        return None
    # A receiver without a fix writes the year 1, 1901 or 1970.
    return moment.replace(tzinfo=moment.tzinfo or UTC) if 1980 <= moment.year <= 2100 else None


def _position(latitude: str | None, longitude: str | None) -> Position | None:
    north, east = _number(latitude), _number(longitude)
    if north is None or east is None or abs(north) > 90 or abs(east) > 360 or north == east == 0:
        return None
    return math.radians(north), math.radians(east)


def _apart_m(one: Position, other: Position) -> float:
    across = math.cos(one[0]) * math.cos(other[0]) * math.sin((other[1] - one[1]) / 2) ** 2
    return 2 * EARTH_RADIUS_M * math.asin(min(1, math.sqrt(math.sin((other[0] - one[0]) / 2) ** 2 + across)))


@dataclass
class _Track:
    """Measures within segments, so that a pause adds neither time nor distance."""

    label: str = ""
    name: str = ""
    start: datetime | None = None
    end: datetime | None = None
    seconds: float = 0
    metres: float = 0
    pulses: list[float] = field(default_factory=list)
    _last_time: datetime | None = None
    _last_position: Position | None = None

    def add(self, moment: datetime | None, position: Position | None) -> None:
        if moment:
            if self._last_time:
                self.seconds += max(0, (moment - self._last_time).total_seconds())
            self.start = self.start or moment
            self.end = self._last_time = max(moment, self._last_time or moment)
        if position:
            self.metres += _apart_m(self._last_position or position, position)
            self._last_position = position

    def end_segment(self) -> None:
        self._last_time = self._last_position = None

    def continues(self, other: "_Track") -> bool:
        return bool(
            self.label == other.label and self.start and other.end and abs(self.start - other.end) < LONGEST_PAUSE
        )

    def report(self, findings: Findings, pulse: float | None = None) -> None:
        if self.start is None:
            raise BadRowError("It has no times, so it is a planned route and not an activity.")
        if not self.seconds and not self.metres:
            raise BadRowError("It has neither a duration nor a distance.")
        sport = sport_of(self.label)
        if sport == "other" and self.label.lower() in ("", "other"):
            sport = sport_of("" if self.name.isdigit() else self.name)
        findings.activity(
            "file",
            sport,
            utc=self.start,
            local=self.start.replace(tzinfo=None) if self.start.utcoffset() else None,
            name=self.name,
            seconds=self.seconds,
            metres=self.metres,
            pulse=pulse or (sum(self.pulses) / len(self.pulses) if self.pulses else None),
        )


def read_gpx(text: str, findings: Findings) -> None:
    tracks: list[_Track] = []
    track, moment, title = _Track(), None, ""
    for path, element in elements(text, "GPX"):
        match path[-2:]:
            case ["trkpt", "time"]:
                moment = _moment(element.text)
            case [_, "trkpt"]:
                track.add(moment, _position(element.get("lat"), element.get("lon")))
                moment = None
            case [_, "hr" | "heartrate"] if pulse := _number(element.text):
                track.pulses.append(pulse)
            case [_, "trkseg"]:
                track.end_segment()
            case ["trk", "type"] | ["extensions" | "meta", "activity" | "sport"]:
                track.label = track.label or (element.text or "").strip()
            case ["trk", "name"]:
                track.name = (element.text or "").strip()
            case ["metadata", "name"]:
                title = (element.text or "").strip()
            case [_, "trk"] if tracks and track.continues(last := tracks[-1]):
                last.seconds, last.metres, last.end = (
                    last.seconds + track.seconds,
                    last.metres + track.metres,
                    track.end,
                )
                last.pulses += track.pulses
                track = _Track()
            case [_, "trk"]:
                track.name = track.name or title
                tracks += [track] if track.start or track.metres else []
                track = _Track()
    findings.recognise("GPX")
    if not tracks:
        findings.skip("This GPX file holds a route or places, not a recorded activity.")
    for position, track in enumerate(tracks, 1):
        with findings.row(position if len(tracks) > 1 else None):
            track.report(findings)


@dataclass
class _Recording:
    """A TCX activity. Its laps give the totals, and its points stand in where they give none."""

    track: _Track = field(default_factory=_Track)
    start: datetime | None = None
    laps: list[dict[str, float]] = field(default_factory=list)
    odometer_m: float = 0

    def report(self, findings: Findings) -> None:
        def total(name: str) -> float:
            return sum(lap.get(name, 0) for lap in self.laps)

        track, worn = self.track, [lap for lap in self.laps if lap.get("pulse") and lap.get("TotalTimeSeconds", 0) > 0]
        track.start = self.start or track.start
        track.seconds = total("TotalTimeSeconds") or track.seconds
        track.metres = total("DistanceMeters") or self.odometer_m or track.metres
        beats = sum(lap["pulse"] * lap["TotalTimeSeconds"] for lap in worn)
        track.report(findings, beats / sum(lap["TotalTimeSeconds"] for lap in worn) if worn else None)


def read_tcx(text: str, findings: Findings) -> None:
    recordings: list[_Recording] = []
    current, has_course = _Recording(), False
    lap: dict[str, float] = {}
    point: dict[str, str | None] = {}
    for path, element in elements(text, "TCX"):
        if "Course" in path:
            has_course = True
            continue
        match path[-2:]:
            case ["Trackpoint", "Time" | "DistanceMeters" as name] | ["Position", name]:
                point[name] = element.text
            case ["HeartRateBpm", "Value"] if pulse := _number(element.text):
                current.track.pulses.append(pulse)
            case [_, "Trackpoint"]:
                place = _position(point.get("LatitudeDegrees"), point.get("LongitudeDegrees"))
                current.track.add(_moment(point.get("Time")), place)
                current.odometer_m = max(current.odometer_m, _number(point.get("DistanceMeters")) or 0)
                point = {}
            case ["Lap", "TotalTimeSeconds" | "DistanceMeters" as name]:
                lap[name] = _number(element.text) or 0
            case ["AverageHeartRateBpm", "Value"]:
                lap["pulse"] = _number(element.text) or 0
            case [_, "Lap"]:
                current.start = current.start or _moment(element.get("StartTime"))
                current.laps.append(lap)
                lap = {}
            case ["Activity", "Id"]:
                current.track.start = _moment(element.text)
            case ["Activity", "Notes"]:
                current.track.name = (element.text or "").strip()
            case [_, "Activity"]:
                current.track.label = element.get("Sport", "")
                recordings.append(current)
                current = _Recording()
    findings.recognise("TCX")
    if not recordings:
        findings.skip(f"This TCX file holds {'a course to follow, not an' if has_course else 'no'} activity.")
    for position, recording in enumerate(recordings, 1):
        with findings.row(position if len(recordings) > 1 else None):
            recording.report(findings)
