# One call of a bound function: it checks the arguments, and runs where the arrays are.
import numbers
from collections.abc import Sequence

from .arguments import Span, take_arguments
from .cpu import run_on_cpu
from .gpu import run_on_gpu
from .job import BoundJob, Counts, LoweredKernel, refusal, round_up

GridCounts = int | Sequence[int] | None


def call_job(job: BoundJob, values: Sequence[object], groups: GridCounts = None, invocations: GridCounts = None) -> None:
    given = take_arguments(job.arguments, values)
    counts = (1, 1, 1) if job.schedule else count_groups(job.kernels[0], groups, invocations)
    on_gpu = any(isinstance(span, Span) and span.on_gpu for span in given)
    (run_on_gpu if on_gpu else run_on_cpu)(job, given, counts)


def count_groups(kernel: LoweredKernel, groups: GridCounts, invocations: GridCounts) -> Counts:
    if (groups is None) == (invocations is None):
        raise refusal("a kernel takes one grid", "give groups= or invocations=")
    grid = invocations if groups is None else groups
    given: list[object] = list(grid) if isinstance(grid, Sequence) else [grid]
    counts = [int(count) for count in given if isinstance(count, numbers.Integral)]
    if not 1 <= len(given) <= 3 or len(counts) < len(given) or min(counts) < 0:
        raise refusal(f"the grid is {grid!r}", "give one to three whole numbers, none negative")
    units = kernel.workgroup_size if groups is None else (1, 1, 1)
    x, y, z = (round_up(count, unit) // unit for count, unit in zip([*counts, 1, 1], units, strict=False))
    kernel.check_groups((x, y, z))
    return x, y, z
