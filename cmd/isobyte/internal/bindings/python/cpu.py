# Runs a job on the CPU, as the C of `bind --lang c`. That is built once, into a cache of the user's own.
import ctypes as _ctypes
import functools as _functools
import hashlib as _hashlib
import os as _os
import platform as _platform
import shlex as _shlex
import subprocess as _subprocess
from pathlib import Path as _Path

from .arguments import _Span
from .job import _BoundJob, _Counts, DriverError, InputError, UnavailableError

# These are enum iso_status and ISO_MESSAGE_BYTES.
_C_FAILURES = {1: InputError, 2: MemoryError}
_C_MESSAGE_BYTES = 1024


def _run_on_cpu(job: _BoundJob, given: list[_Span | bytes], groups: _Counts) -> None:
    values = {i: _ctypes.create_string_buffer(value, len(value)) for i, value in enumerate(given) if isinstance(value, bytes)}
    memories: list[int] = []
    for i, value in enumerate(given):
        memories += (value.address, value.size) if isinstance(value, _Span) else (_ctypes.addressof(values[i]), len(value))
    message = _ctypes.create_string_buffer(_C_MESSAGE_BYTES)
    word = _ctypes.c_uint64
    status = _load_library(job.c_source).isobyte_call((word * len(memories))(*memories), (word * 3)(*groups), message)
    if status:
        raise _C_FAILURES[status](message.value.decode(errors="replace"))


@_functools.cache
def _load_library(source: str) -> _ctypes.CDLL:
    if _os.name != "posix":
        raise UnavailableError("NumPy arrays run only on Linux and macOS. Fix: use WSL, or arrays on an NVIDIA GPU.")
    import fcntl

    tuning = ["-march=native", "-mprefer-vector-width=512"] if _platform.machine() == "x86_64" else []
    command = [*_shlex.split(_os.environ.get("CC") or "cc"), "-std=c11", "-O3", *tuning, "-fPIC", "-pthread", "-x", "c", "-"]
    # The macros name the compiler and the processor's features, so unlike machines can share a home folder.
    macros = _run_compiler([*command, "-E", "-dM"], "")
    key = _hashlib.sha256(repr((command, sorted(macros.splitlines()), source)).encode()).hexdigest()
    library = _private_cache() / f"{key}.so"
    if not library.exists():
        # Workers that start together wait for the first. The lock ends with its process, and the rename shows only a whole file.
        with library.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            try:
                if not library.exists():
                    unfinished = library.with_suffix(f".{_os.urandom(8).hex()}")
                    _run_compiler([*command, "-shared", "-o", str(unfinished)], source)
                    unfinished.replace(library)
            finally:
                # Closing would not do: a child that was forked meanwhile has the file open too.
                fcntl.flock(lock, fcntl.LOCK_UN)
    try:
        return _ctypes.CDLL(str(library))
    except OSError as error:
        raise UnavailableError(f"{error}. Fix: delete that file, or set XDG_CACHE_HOME to a folder where programs may run.") from error


def _run_compiler(command: list[str], source: str) -> str:
    try:
        ended = _subprocess.run(command, input=source, capture_output=True, encoding="utf-8", errors="replace", check=False)
    except OSError as error:
        problem = f"NumPy arrays need a C compiler, and `{command[0]}` does not start ({error.strerror})"
        raise UnavailableError(f"{problem}. Fix: install gcc or clang, or set CC to one.") from error
    if ended.returncode:
        raise DriverError(f"`{_shlex.join(command)}` failed. Fix: set CC to a plain gcc or clang.\n{ended.stderr[-4000:]}")
    return ended.stdout


def _private_cache() -> _Path:
    folder = _Path(_os.environ.get("XDG_CACHE_HOME") or _Path.home() / ".cache").absolute() / "isobyte-python"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UnavailableError(f"the built code needs a cache: {error}. Fix: set XDG_CACHE_HOME to a folder of your own.") from error
    status = folder.stat()
    if status.st_uid != _os.geteuid() or status.st_mode & 0o022:
        raise UnavailableError(f"others could put code in {folder}. Fix: delete it, or set XDG_CACHE_HOME to a folder of your own.")
    return folder
