"""Download the lesson edition of splice, which Foldwise does only on request."""

import contextlib
import io
from pathlib import Path
from typing import Any

from grader.course import data
from grader.errors import UsageError
from grader.files import write_atomically

LESSON_URL = "https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/binary/"
TIMEOUT_SECONDS = 30


def fetch(url: str = LESSON_URL) -> Path:
    """Put `splice` and `splice.t` from the folder at `url` in the cache, and return their folder.

    A sound copy in the cache is kept. Nothing is written until both files are verified.
    """
    folder = data.download_folder()
    with contextlib.suppress(UsageError):
        data.read_lesson_edition(folder)
        return folder

    contents = [_download(f"{url.rstrip('/')}/{name}") for name in data.LESSON_FILES]
    try:
        data.parse_lesson_edition(*contents)
    except ValueError as error:
        raise UsageError(f"The download from {url} is wrong: {error}. It was not saved.") from error
    try:
        for name, content in zip(data.LESSON_FILES, contents, strict=True):
            write_atomically(folder / name, content)
    except OSError as error:
        raise UsageError(
            f"Cannot save the data in {folder}: {error}. Set FOLDWISE_CACHE to a writable folder."
        ) from error
    return folder


class _CappedBuffer(io.BytesIO):
    def write(self, chunk: Any, /) -> int:
        if self.tell() + len(chunk) > data.MAX_LESSON_FILE_BYTES:
            raise ValueError(f"it is larger than {data.MAX_LESSON_FILE_BYTES:,} bytes")
        return super().write(chunk)


def _download(url: str) -> bytes:
    import pooch
    import requests

    buffer = _CappedBuffer()
    try:
        pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)(url, buffer, None)
    except (OSError, ValueError) as error:
        unreachable = isinstance(error, requests.ConnectionError | requests.Timeout)
        if isinstance(error, requests.exceptions.SSLError):
            cause = "no secure connection to the server could be made"
        else:
            cause = "the server does not answer, or you are offline" if unreachable else str(error)
        raise UsageError(
            f"Cannot download {url}: {cause}. The course also runs on the bundled data."
        ) from error
    return buffer.getvalue()
