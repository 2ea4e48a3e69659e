"""What the WOLVERINE_EMBEDDED_MODEL setting names, and where that model is kept."""

import re
from dataclasses import dataclass
from pathlib import Path

from wolverine.errors import UnavailableError

PUBLISHED = "ggml-org/SmolLM3-3B-GGUF"
ORIGINAL = "HuggingFaceTB/SmolLM3-3B"
SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"
# Known without asking the hub, so that the person hears the size before anything is contacted.
DOWNLOAD_BYTES = {PUBLISHED: 1_920_000_000, ORIGINAL: 6_170_000_000, SMALLEST: 271_000_000}
# Without these, SmolLM3's template turns reasoning on and leaves the system turn open, and the model ignores the facts.
SMOLLM3_PREFIX = "/no_think /system_override "

_REPOSITORY = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?::(?P<variant>\w[\w.-]*))?", re.ASCII)


class ModelError(UnavailableError):
    def __init__(self, message: str) -> None:
        super().__init__("model_unavailable", message)


@dataclass(frozen=True)
class Source:
    name: str
    file: Path
    repositories: tuple[str, ...] = ()  # Tried in order; none for a file that the person supplies.
    variant: str | None = None

    @property
    def staging(self) -> Path:
        return self.file.with_suffix(".download")

    @property
    def most_bytes(self) -> int | None:
        """The dearest route, so that a download is never larger than the person was told."""
        return max((DOWNLOAD_BYTES[name] for name in self.repositories if name in DOWNLOAD_BYTES), default=None)

    @property
    def system_prefix(self) -> str:
        try:
            with self.file.open("rb") as file:
                architecture = file.read(256)  # The first key of a GGUF file, whatever the file is called.
        except OSError:
            architecture = b""
        return SMOLLM3_PREFIX if b"smollm3" in architecture or "smollm3" in self.name.lower() else ""


def find_source(setting: str | None, folder: Path) -> Source:
    setting = (setting or "").strip()
    if not setting:
        return Source("SmolLM3-3B", folder / "SmolLM3-3B.gguf", (PUBLISHED, ORIGINAL))
    named = _REPOSITORY.fullmatch(setting)
    if named is None or (setting.lower().endswith(".gguf") and not named["variant"]):
        path = Path(setting).expanduser().absolute()
        return Source(path.stem, path)
    file = folder / f"{re.sub('[/:]', '--', setting)}.gguf"
    return Source(setting.partition("/")[2], file, (named["repository"],), named["variant"])


def size_in_words(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{max(1, round(count / 1e6))} MB"
