"""One view of files and folders, on disk or in a zip."""

import contextlib
import io
import os
import posixpath
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Literal

from grader.intake import limits
from grader.intake.limits import Refused, Unopenable
from grader.intake.names import printable
from grader.text_files import characters

Kind = Literal["file", "folder", "link", "special"]

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # a zip member's flag bits
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_DIRECTORY_RECORD, _END_RECORD = b"PK\x01\x02", b"PK\x05\x06"
_LONGEST_LINK = 4096


@dataclass(frozen=True)
class DiskEntry:
    """A path on disk. No link may lead out of `boundary`, which has no links in it."""

    path: str
    boundary: str
    kind: Kind
    size: int

    @classmethod
    def at(cls, path: str, boundary: str) -> "DiskEntry":
        status = os.lstat(path)
        kinds: dict[int, Kind] = {
            stat.S_IFREG: "file",
            stat.S_IFDIR: "folder",
            stat.S_IFLNK: "link",
        }
        kind = kinds.get(stat.S_IFMT(status.st_mode), "special")
        if kind == "folder" and os.name == "nt" and os.path.realpath(path) != path:
            kind = "link"  # a junction
        return cls(path, boundary, kind, status.st_size)

    def names(self) -> list[str]:
        return sorted(os.listdir(self.path))

    def child(self, name: str) -> "DiskEntry":
        return self.at(os.path.join(self.path, name), self.boundary)

    def read(self) -> bytes:
        with open(self.path, "rb") as file:
            return file.read(self.size)

    def follow(self, label: str) -> "DiskEntry | None":
        """What this link points to, or None if that is not there."""
        target = os.path.realpath(self.path)
        if not Path(target).is_relative_to(self.boundary):
            raise _link_leads_out(label)
        return self.at(target, self.boundary) if os.path.exists(target) else None


@dataclass(slots=True)
class ZipEntry:
    """A member of a zip, or a folder that its members' paths imply."""

    archive: zipfile.ZipFile
    info: zipfile.ZipInfo | None = None
    children: dict[str, "ZipEntry"] = field(default_factory=dict)

    @property
    def kind(self) -> Kind:
        if self.info is None:
            return "folder"
        return "link" if stat.S_ISLNK(self.info.external_attr >> 16) else "file"

    @property
    def size(self) -> int:
        return self.info.file_size if self.info else 0

    def names(self) -> list[str]:
        return sorted(self.children)

    def child(self, name: str) -> "ZipEntry":
        return self.children[name]

    def read(self, most: int | None = None) -> bytes:
        assert self.info is not None
        name = self.info.filename
        _require_unencrypted(self.info)
        # zipfile cannot bound the memory that the other methods take to unpack.
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(f"{name} is packed with an unusual method. Zip it again with Deflate.")
        with _refusing_damage(f"The zip that holds {name}"), self.archive.open(self.info) as file:
            return file.read(most or self.size + 1)

    def follow(self, label: str) -> "ZipEntry | None":
        """Always None: a link in a zip is not followed. Raises Refused if it leads outside."""
        assert self.info is not None
        folder = posixpath.dirname(_member_path(self.info))
        target = self.read(_LONGEST_LINK).decode(errors="replace").replace("\\", "/")
        if _leads_out(posixpath.normpath(posixpath.join(folder, target))):
            raise _link_leads_out(label)
        return None


Entry = DiskEntry | ZipEntry


def open_zip(file: Path | IO[bytes], label: str) -> ZipEntry:
    """The top folder of a zip. Only its directory is read."""
    with _refusing_damage(label):
        archive = zipfile.ZipFile(file)
    top = ZipEntry(archive)
    for info in archive.infolist():
        path = _member_path(info)
        parts = [part for part in path.split("/") if part not in ("", ".")]
        if _ABSOLUTE.match(path) and parts:
            parts.insert(0, "..")
        name = parts.pop() if parts and not path.endswith("/") else None
        folder = top
        for part in parts:
            while part in folder.children and folder.children[part].info:
                part += " (folder)"
            folder = folder.children.setdefault(part, ZipEntry(archive))
        if name in folder.children:  # a zip can hold one name twice
            stem, extension = posixpath.splitext(name or "")
            name = f"{stem} ({len(folder.children)}){extension}"
        if name:
            folder.children[name] = ZipEntry(archive, info)
    return top


def open_student_zip(data: bytes, label: str) -> ZipEntry:
    """As `open_zip`, but every path must stay inside, and the directory must be whole.

    A zip's directory has no checksum, so damage there would rename or drop files unnoticed.
    """
    limits.check_count(data.count(_DIRECTORY_RECORD), limits.MAX_ZIP_ENTRIES, "zip entries")
    top = open_zip(io.BytesIO(data), label)
    members = top.archive.infolist()
    end = data.rfind(_END_RECORD)
    count = int.from_bytes(data[end + 10 : end + 12], "little")
    is_whole = count in (len(members) & 0xFFFF, 0xFFFF)
    for info in members:
        name = info.orig_filename.encode("utf-8" if info.flag_bits & _UTF8_NAME else "cp437")
        length = data[info.header_offset + 26 : info.header_offset + 28]
        is_whole &= int.from_bytes(length, "little") == len(name)
        is_whole &= data.startswith(name, info.header_offset + 30)
        if _leads_out(_member_path(info)):
            raise path_leads_out(f"{printable(info.filename)} in {label}")
    for info in members:
        _require_unencrypted(info)
    if not is_whole:
        raise Unopenable(f"{label} is damaged: its directory does not match its contents.")
    return top


def _require_unencrypted(info: zipfile.ZipInfo) -> None:
    if info.flag_bits & _ENCRYPTED:
        name = printable(info.filename)
        raise Unopenable(f"{name} is encrypted. Zip it again without a password.")


def _member_path(info: zipfile.ZipInfo) -> str:
    path = info.filename
    if not info.flag_bits & _UTF8_NAME:  # zipfile took its bytes for code page 437
        path = characters(path.encode("cp437"))
    return path.replace("\\", "/")


def _leads_out(path: str) -> bool:
    return path != "/" and (bool(_ABSOLUTE.match(path)) or ".." in path.split("/"))


def path_leads_out(path: str) -> Refused:
    return Refused(f"The path {path} leads outside the submission.")


def _link_leads_out(label: str) -> Refused:
    return Refused(f"{label} is a link to something outside the submission.")


@contextlib.contextmanager
def _refusing_damage(what: str) -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        OverflowError,
        NotImplementedError,
    ) as error:
        raise Unopenable(f"{what} is damaged, or is not a zip ({error}).") from error
