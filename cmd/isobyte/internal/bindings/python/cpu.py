# Runs a job on the CPU, as the C of `bind --lang c`. That is built once, into a cache of the user's own.
import ctypes
import functools
import hashlib
import os
import platform
import shlex
import subprocess
from pathlib import Path

from .arguments import Span
from .job import BoundJob, Counts, DriverError, InputError, UnavailableError

# These are enum iso_status and ISO_MESSAGE_BYTES.
C_FAILURES = {1: InputError, 2: MemoryError}
C_MESSAGE_BYTES = 1024


def run_on_cpu(job: BoundJob, given: list[Span | bytes], groups: Counts) -> None:
    values = {i: ctypes.create_string_buffer(value, len(value)) for i, value in enumerate(given) if isinstance(value, bytes)}
    memories: list[int] = []
    for i, value in enumerate(given):
        memories += (value.address, value.size) if isinstance(value, Span) else (ctypes.addressof(values[i]), len(value))
    message = ctypes.create_string_buffer(C_MESSAGE_BYTES)
    status = load_library(job.c_source).isobyte_call((ctypes.c_uint64 * len(memories))(*memories), (ctypes.c_uint64 * 3)(*groups), message)
    if status:
        raise C_FAILURES[status](message.value.decode(errors="replace"))


@functools.cache
def load_library(source: str) -> ctypes.CDLL:
    if os.name != "posix":
        raise UnavailableError("NumPy arrays run only on Linux and macOS. Fix: use WSL, or arrays on an NVIDIA GPU.")
    import fcntl

    tuning = ["-march=native", "-mprefer-vector-width=512"] if platform.machine() == "x86_64" else []
    command = [*shlex.split(os.environ.get("CC") or "cc"), "-std=c11", "-O3", *tuning, "-fPIC", "-pthread", "-x", "c", "-"]
    # The macros name the compiler and the processor's features, so unlike machines can share a home folder.
    macros = run_compiler([*command, "-E", "-dM"], "")
    key = hashlib.sha256(repr((command, sorted(macros.splitlines()), source)).encode()).hexdigest()
    library = private_cache() / f"{key}.so"
    if not library.exists():
        # Workers that start together wait for the first. The lock ends with its process, and the rename shows only a whole file.
        with library.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            try:
                if not library.exists():
                    unfinished = library.with_suffix(f".{os.urandom(8).hex()}")
                    run_compiler([*command, "-shared", "-o", str(unfinished)], source)
                    unfinished.replace(library)
            finally:
                # Closing would not do: a child that was forked meanwhile has the file open too.
                fcntl.flock(lock, fcntl.LOCK_UN)
    try:
        return ctypes.CDLL(str(library))
    except OSError as error:
        raise UnavailableError(f"{error}. Fix: delete that file, or set XDG_CACHE_HOME to a folder where programs may run.") from error


def run_compiler(command: list[str], source: str) -> str:
    try:
        ended = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", errors="replace", check=False)
    except OSError as error:
        problem = f"NumPy arrays need a C compiler, and `{command[0]}` does not start ({error.strerror})"
        raise UnavailableError(f"{problem}. Fix: install gcc or clang, or set CC to one.") from error
    if ended.returncode:
        raise DriverError(f"`{shlex.join(command)}` failed. Fix: set CC to a plain gcc or clang.\n{ended.stderr[-4000:]}")
    return ended.stdout


def private_cache() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "isobyte-python"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UnavailableError(f"the built code needs a cache: {error}. Fix: set XDG_CACHE_HOME to a folder of your own.") from error
    status = folder.stat()
    if status.st_uid != os.geteuid() or status.st_mode & 0o022:
        raise UnavailableError(f"others could put code in {folder}. Fix: delete it, or set XDG_CACHE_HOME to a folder of your own.")
    return folder
