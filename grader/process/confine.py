"""Confine a worker with Landlock (files) and seccomp (everything else). Neither needs root."""

import contextlib
import ctypes
import errno
import fcntl
import importlib.metadata
import os
import site
import sys
import sysconfig
import termios
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy
import pyseccomp
from py_landlock import AccessFs, Landlock, get_abi_version

from grader.calling.protocol import Unconfinable
from grader.files import PACKAGE, ROOT, cache_folder

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR
_WRITE = (
    AccessFs.WRITE_FILE
    | AccessFs.TRUNCATE
    | AccessFs.MAKE_REG
    | AccessFs.MAKE_DIR
    | AccessFs.REMOVE_FILE
    | AccessFs.REMOVE_DIR
    | AccessFs.REFER  # moving a file from one folder to another
)
_SYSTEM = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/share/fonts",
    "/etc/ld.so.cache",
    "/dev/urandom",
    "/usr/share/zoneinfo",
    # joblib counts the cores that it may use.
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup/cpu.max",
    "/sys/fs/cgroup/cpu/cpu.cfs_period_us",
    "/sys/fs/cgroup/cpu/cpu.cfs_quota_us",
]
_CLONE_THREAD = 0x10000
# By number, as an older libseccomp lacks the names. These numbers are the same on x86 and Arm.
_CLONE3, _CLOSE_RANGE, _FACCESSAT2 = 435, 436, 439
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 22, ctypes.c_ulong(2)
_prctl = ctypes.CDLL(None, use_errno=True).prctl
# What computing, importing and using the scratch folder take. Anything else raises OSError.
_SYSCALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx access faccessat readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate
    mmap munmap mremap mprotect madvise brk futex set_robust_list rseq
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall pause alarm setitimer
    poll ppoll select pselect6 nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit getrandom sched_yield sched_getaffinity getcpu sysinfo uname
    getpid getppid gettid getuid geteuid getgid getegid exit exit_group
"""


class Confinement:
    """The rules that confine a worker. They are made once, and `apply` binds one process."""

    def __init__(self, secrets: Iterable[str], readable: Iterable[str] = ()) -> None:
        try:
            get_abi_version()
        except Exception as error:
            raise Unconfinable(
                f"the kernel has no Landlock ({error}); it needs Linux 5.13 or later with Landlock "
                "enabled, and a container must allow it"
            ) from error
        hidden = [path.resolve() for path in (*map(Path, secrets), PACKAGE, cache_folder())]
        hidden += [ROOT / name for name in ("solutions", "tests", ".git")]
        libraries = _library_folders()
        prefixes = (f"{sys.base_prefix}/lib", f"{sys.prefix}/lib")
        roots = libraries | {Path(p).resolve() for p in (*_SYSTEM, *prefixes)}
        # Foldwise may be installed more than once, also for another Python.
        for pattern in (
            PACKAGE.name,
            f"*-packages/{PACKAGE.name}",
            f"py*/*-packages/{PACKAGE.name}",
        ):
            hidden += [copy.resolve() for root in roots for copy in root.glob(pattern)]
        roots |= library_data(Path(sys.prefix, "share"))
        self._landlock = Landlock(strict=False)
        for path, access in {r for root in roots if root.exists() for r in _carve(root, hidden)}:
            self._landlock.add_path_rule(path, access=access)
        for folder in filter(os.path.isdir, readable):
            self._landlock.add_path_rule(folder, access=_READ)
        self._landlock.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
        try:
            self._filter = _compiled(_syscall_filter())
        except OSError as error:
            raise Unconfinable(f"libseccomp refused a rule ({error}); upgrade it") from error

    def apply(self, scratch: str) -> None:
        # scikit-learn finds its thread pools there. Held open, or /proc may forget the rule.
        with contextlib.suppress(OSError):
            os.open("/proc/self/maps", os.O_PATH)
            self._landlock.add_path_rule("/proc/self/maps", access=AccessFs.READ_FILE)
        try:
            self._landlock.add_path_rule(scratch, access=_READ | _WRITE).apply()
        except Exception as error:
            raise Unconfinable(f"the kernel refused Landlock's rules ({error})") from error
        if _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.byref(self._filter)):
            reason = os.strerror(ctypes.get_errno())
            raise Unconfinable(f"the kernel refused the seccomp filter ({reason})")
        _check_rules(scratch)


def _check_rules(scratch: str) -> None:
    """Raise Unconfinable unless the rules work. Some file systems accept and then ignore them."""
    if _may_open(__file__):
        raise Unconfinable("Landlock took its rules but does not enforce them")
    for path, remedy in [
        (os.__file__, "install Python"),
        (numpy.__file__, "make the environment"),
        (scratch, "point TMPDIR at a folder"),
    ]:
        if not _may_open(path):
            raise Unconfinable(
                f"a confined worker cannot open {path}, as happens under /mnt/c in WSL; "
                f"{remedy} on one of Linux's own file systems"
            )


def _may_open(path: str) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY))
    except PermissionError:
        return False
    return True


class _Filter(ctypes.Structure):
    _fields_ = (("instructions", ctypes.c_ushort), ("code", ctypes.c_char_p))


def _compiled(rules: pyseccomp.SyscallFilter) -> _Filter:
    """The filter as the kernel takes it, so that each fork need not compile it again."""
    # Through a pipe, which holds its 1 kB: conda's Python has no memfd, and the disk may be full.
    reader, writer = os.pipe()
    with open(reader, "rb") as compiled:
        with open(writer, "wb") as pipe:
            rules.export_bpf(pipe)
        code = compiled.read()
    return _Filter(len(code) // 8, code)


def _library_folders() -> set[Path]:
    """Where Python's libraries are. The rest of sys.path may hold anything, so it is left out."""
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages()]
    folders += [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    return {Path(folder).resolve() for folder in folders}


def library_data(share: Path) -> set[Path]:
    """The files that a library has installed in the folder of its name in `share`.

    The rest of that folder stays closed: nbgrader keeps students' work in share/nbgrader.
    """
    files = (
        Path(str(file.locate())).resolve()
        for folder in share.glob("*/")
        for library in importlib.metadata.distributions(name=folder.name)
        for file in library.files or ()
        if file.parts[0] == ".."
    )
    return {file for file in files if file.is_relative_to(share.resolve()) and file.is_file()}


def _carve(path: Path, hidden: list[Path]) -> Iterator[tuple[Path, AccessFs]]:
    """The rules that allow reading all in `path` except `hidden`. Landlock has no way to deny."""
    if path in hidden:
        return
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path, _READ if path.is_dir() else AccessFs.READ_FILE
        return
    yield path, AccessFs.READ_DIR
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _carve(child, hidden)


def _syscall_filter() -> pyseccomp.SyscallFilter:
    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))

    def allow(name: str | int, *conditions: tuple[int, ...]) -> None:
        rules.add_rule(pyseccomp.ALLOW, name, *(pyseccomp.Arg(*c) for c in conditions))

    for name in _SYSCALLS.split():
        allow(name)
    allow(_CLOSE_RANGE)
    allow(_FACCESSAT2)
    # Scratch files need not last, and time spent waiting for a disk is charged to nobody.
    for name in ("fsync", "fdatasync"):
        rules.add_rule(pyseccomp.ERRNO(0), name)
    # SQLite locks its files. Nobody else uses them, so a lock is granted and not taken.
    for lock in (fcntl.F_SETLK, fcntl.F_SETLKW):
        rules.add_rule(pyseccomp.ERRNO(0), "fcntl", pyseccomp.Arg(1, pyseccomp.EQ, lock))
    # Before its third version Landlock lets a file be emptied by opening it for reading.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, (flags, pyseccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, (flags, pyseccomp.MASKED_EQ, os.O_ACCMODE, mode))
    # Threads but no processes. The C library falls back to clone where clone3 is missing.
    allow("clone", (0, pyseccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), _CLONE3)
    allow("prlimit64", (2, pyseccomp.EQ, 0))
    # Not F_SETOWN or FIOSETOWN, which would have the kernel signal another process.
    for command in ("F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL", "F_DUPFD", "F_DUPFD_CLOEXEC"):
        allow("fcntl", (1, pyseccomp.EQ, getattr(fcntl, command)))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", (1, pyseccomp.EQ, request))
    return rules
