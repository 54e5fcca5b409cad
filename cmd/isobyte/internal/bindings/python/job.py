# The tables that describe a bound kernel or pipeline, and the errors of a call.
# These files are joined into the user's module. Their globals start with an underscore, so a struct may be called Path or Bounds.
from dataclasses import dataclass as _dataclass
from typing import Literal as _Literal

import numpy as np

_Counts = tuple[int, int, int]


class InputError(ValueError):
    """The grid or an argument is wrong, and nothing has run."""


class UnavailableError(RuntimeError):
    """This machine lacks the compiler or the driver that the arrays need."""


class DriverError(RuntimeError):
    """The compiler or the driver failed."""


def _refusal(problem: str, fix: str) -> InputError:
    return InputError(f"{problem}. Fix: {fix}.")


def _round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


@_dataclass(frozen=True)
class _Bounds:
    """What a kernel takes. A param has an offset in the parameter block."""

    name: str
    element_bytes: int
    max_bytes: int
    offset: int = 0

    def check(self, size: int) -> None:
        if size > self.max_bytes:
            raise _refusal(f"{self.name} has more than {self.max_bytes} bytes", "split it")
        if size % self.element_bytes:
            problem = f"{self.name} has {size} bytes, and each element {self.element_bytes}"
            raise _refusal(problem, f"pad it to {_round_up(size, self.element_bytes)} bytes")


@_dataclass(frozen=True)
class _Argument:
    """A buffer, a param, or the byte length of the buffer that it measures."""

    bounds: _Bounds
    type_name: str
    dtype: np.dtype[np.generic]
    lanes: int
    is_param: bool = False
    writable: bool = False
    takes_bytes: bool = False
    padded: bool = False
    measures: int | None = None


@_dataclass(frozen=True)
class _LoweredKernel:
    ptx: str
    entry: str
    workgroup_size: _Counts
    block_bytes: int
    takes: list[_Bounds]

    def check_groups(self, groups: _Counts) -> None:
        for axis, count, size in zip("xyz", groups, self.workgroup_size, strict=True):
            most = min(2**32 - 1, 2**32 // size)
            if count > most and 0 not in groups:
                raise _refusal(f"{count} workgroups on axis {axis} give ids past 2^32-1", f"use at most {most} on that axis")


@_dataclass(frozen=True)
class _PlanStep:
    """Its buffers are numbered: the arguments, the temporaries, and the schedule's lengths and plan. -1 is a value in the plan."""

    kind: _Literal["dispatch", "declare", "clear", "refuse"]
    kernel: int
    buffers: list[int]
    message: str


@_dataclass(frozen=True)
class _Temporary:
    item_bytes: int
    depth: int


@_dataclass(frozen=True)
class _BoundJob:
    """A kernel has one step, and no schedule."""

    arguments: list[_Argument]
    kernels: list[_LoweredKernel]
    temporaries: list[_Temporary]
    steps: list[_PlanStep]
    schedule: _PlanStep | None
    c_source: str
