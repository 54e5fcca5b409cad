# Reads a plan, as docs/pipelines.md describes it.
from collections.abc import Iterator as _Iterator
from dataclasses import dataclass as _dataclass
from typing import Literal as _Literal

from .job import _BoundJob, _Counts, InputError, _LoweredKernel, _refusal, _round_up


@_dataclass(frozen=True)
class _Dispatch:
    """It takes each buffer by its number, or else as a value."""

    kernel: _LoweredKernel
    groups: _Counts
    takes: list[int | bytes]


@_dataclass(frozen=True)
class _Housekeeping:
    kind: _Literal["allocate", "clear", "free"]
    buffer: int
    size: int


def _damaged_plan() -> InputError:
    return _refusal("the pipeline's schedule wrote a damaged plan", "convert the pipeline from its text again")


class _PlanReader:
    def __init__(self, job: _BoundJob, sizes: list[int], records: bytes) -> None:
        self.job = job
        self.sizes = dict(enumerate(sizes))
        self.rest = memoryview(records)

    def take(self, size: int) -> bytes:
        if size > len(self.rest):
            raise _damaged_plan()
        taken, self.rest = self.rest[:size], self.rest[_round_up(size, 4) :]
        return bytes(taken)

    def word(self) -> int:
        return int.from_bytes(self.take(4), "little")

    def size_of(self, buffer: int) -> int:
        if buffer not in self.sizes:
            raise _damaged_plan()
        return self.sizes[buffer]

    def actions(self) -> _Iterator[_Dispatch | _Housekeeping]:
        while self.rest:
            index = self.word()
            if index >= len(self.job.steps):
                raise _damaged_plan()
            step = self.job.steps[index]
            if step.kind == "refuse":
                raise _refusal(f"the pipeline refuses its input: {step.message}", "give it lengths and params that pass this assert")
            if step.kind == "clear":
                yield _Housekeeping("clear", step.buffers[0], self.size_of(step.buffers[0]))
            elif step.kind == "declare":
                yield from self.declare(step.buffers[0])
            else:
                yield self.dispatch(self.job.kernels[step.kernel], step.buffers)

    def declare(self, buffer: int) -> _Iterator[_Housekeeping]:
        temporaries = dict(enumerate(self.job.temporaries, len(self.job.arguments)))
        for number, other in temporaries.items():
            if number in self.sizes and other.depth >= temporaries[buffer].depth:
                yield _Housekeeping("free", number, self.sizes.pop(number))
        self.sizes[buffer] = self.word() * temporaries[buffer].item_bytes
        yield _Housekeeping("allocate", buffer, self.sizes[buffer])

    def dispatch(self, kernel: _LoweredKernel, buffers: list[int]) -> _Dispatch:
        groups = self.word(), self.word(), self.word()
        kernel.check_groups(groups)
        takes: list[int | bytes] = []
        for bounds, buffer in zip(kernel.takes, buffers, strict=True):
            if buffer >= 0:
                bounds.check(self.size_of(buffer))
            takes.append(buffer if buffer >= 0 else self.take(bounds.element_bytes))
        return _Dispatch(kernel, groups, takes)
