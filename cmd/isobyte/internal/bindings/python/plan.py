# Reads a plan, as docs/pipelines.md describes it.
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .job import BoundJob, Counts, InputError, LoweredKernel, refusal, round_up


@dataclass(frozen=True)
class Dispatch:
    """It takes each buffer by its number, or else as a value."""

    kernel: LoweredKernel
    groups: Counts
    takes: list[int | bytes]


@dataclass(frozen=True)
class Housekeeping:
    kind: Literal["allocate", "clear", "free"]
    buffer: int
    size: int


def damaged_plan() -> InputError:
    return refusal("the pipeline's schedule wrote a damaged plan", "convert the pipeline from its text again")


class PlanReader:
    def __init__(self, job: BoundJob, sizes: list[int], records: bytes) -> None:
        self.job = job
        self.sizes = dict(enumerate(sizes))
        self.rest = memoryview(records)

    def take(self, size: int) -> bytes:
        if size > len(self.rest):
            raise damaged_plan()
        taken, self.rest = self.rest[:size], self.rest[round_up(size, 4) :]
        return bytes(taken)

    def word(self) -> int:
        return int.from_bytes(self.take(4), "little")

    def size_of(self, buffer: int) -> int:
        if buffer not in self.sizes:
            raise damaged_plan()
        return self.sizes[buffer]

    def actions(self) -> Iterator[Dispatch | Housekeeping]:
        while self.rest:
            index = self.word()
            if index >= len(self.job.steps):
                raise damaged_plan()
            step = self.job.steps[index]
            if step.kind == "refuse":
                raise refusal(f"the pipeline refuses its input: {step.message}", "give it lengths and params that pass this assert")
            if step.kind == "clear":
                yield Housekeeping("clear", step.buffers[0], self.size_of(step.buffers[0]))
            elif step.kind == "declare":
                yield from self.declare(step.buffers[0])
            else:
                yield self.dispatch(self.job.kernels[step.kernel], step.buffers)

    def declare(self, buffer: int) -> Iterator[Housekeeping]:
        temporaries = dict(enumerate(self.job.temporaries, len(self.job.arguments)))
        for number, other in temporaries.items():
            if number in self.sizes and other.depth >= temporaries[buffer].depth:
                yield Housekeeping("free", number, self.sizes.pop(number))
        self.sizes[buffer] = self.word() * temporaries[buffer].item_bytes
        yield Housekeeping("allocate", buffer, self.sizes[buffer])

    def dispatch(self, kernel: LoweredKernel, buffers: list[int]) -> Dispatch:
        groups = self.word(), self.word(), self.word()
        kernel.check_groups(groups)
        takes: list[int | bytes] = []
        for bounds, buffer in zip(kernel.takes, buffers, strict=True):
            if buffer >= 0:
                bounds.check(self.size_of(buffer))
            takes.append(buffer if buffer >= 0 else self.take(bounds.element_bytes))
        return Dispatch(kernel, groups, takes)
