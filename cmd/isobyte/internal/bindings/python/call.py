# One call of a bound function: it checks the arguments, and runs where the arrays are.
import numbers as _numbers
from collections.abc import Sequence as _Sequence

from .arguments import _Span, _take_arguments
from .cpu import _run_on_cpu
from .gpu import _run_on_gpu
from .job import _BoundJob, _Counts, _LoweredKernel, _refusal, _round_up

_GridCounts = int | _Sequence[int] | None


def _call_job(job: _BoundJob, values: _Sequence[object], groups: _GridCounts = None, invocations: _GridCounts = None) -> None:
    given = _take_arguments(job.arguments, values)
    counts = (1, 1, 1) if job.schedule else _count_groups(job.kernels[0], groups, invocations)
    on_gpu = any(isinstance(span, _Span) and span.on_gpu for span in given)
    (_run_on_gpu if on_gpu else _run_on_cpu)(job, given, counts)


def _count_groups(kernel: _LoweredKernel, groups: _GridCounts, invocations: _GridCounts) -> _Counts:
    if (groups is None) == (invocations is None):
        raise _refusal("a kernel takes one grid", "give groups= or invocations=")
    grid = invocations if groups is None else groups
    given: list[object] = list(grid) if isinstance(grid, _Sequence) else [grid]
    counts = [int(count) for count in given if isinstance(count, _numbers.Integral)]
    if not 1 <= len(given) <= 3 or len(counts) < len(given) or min(counts) < 0:
        raise _refusal(f"the grid is {grid!r}", "give one to three whole numbers, none negative")
    units = kernel.workgroup_size if groups is None else (1, 1, 1)
    x, y, z = (_round_up(count, unit) // unit for count, unit in zip([*counts, 1, 1], units, strict=False))
    kernel.check_groups((x, y, z))
    return x, y, z
