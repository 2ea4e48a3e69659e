"""Where the package finds the files that ship with it."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
PAGE = _PACKAGE / "static"
# A wheel carries SOUL.md, MEMORY.md, agents/ and supabase/ inside the package; a checkout has them at its root.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
