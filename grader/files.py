"""Where Foldwise keeps things, and how it writes them."""

import os
import uuid
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries solutions/ and data/ inside the package; a checkout has them beside it.
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parent
DATA = ROOT / "data"


def cache_folder() -> Path:
    """Downloads and computed expectations. FOLDWISE_CACHE moves it."""
    return Path(os.environ.get("FOLDWISE_CACHE") or platformdirs.user_cache_dir("foldwise"))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leave either the old file or the whole new one, whatever interrupts the write."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(
            content.encode(errors="backslashreplace") if isinstance(content, str) else content
        )
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)
