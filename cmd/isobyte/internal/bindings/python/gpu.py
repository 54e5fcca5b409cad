# Runs a job on arrays that are on an NVIDIA GPU.
import ctypes as _ctypes
import itertools as _itertools
import struct as _struct
from ctypes import byref as _byref, c_uint64 as _c_uint64, c_void_p as _c_void_p

from .arguments import _Span
from .job import _BoundJob, _Counts, _PlanStep, _refusal, _round_up
from .libcuda import _call_cuda, _cuda_driver, _device_of, _load_function, _on_device
from .plan import _Dispatch, _Housekeeping, _PlanReader

_MOST_LAUNCH_GROUPS = (2**31 - 1, 65535, 65535)
_WIDEST_ACCESS_BYTES = 16
_LEAST_PLAN_WORDS, _MOST_PLAN_WORDS = 2**12, 2**26


def _run_on_gpu(job: _BoundJob, given: list[_Span | bytes], groups: _Counts) -> None:
    spans = {i: span for i, span in enumerate(given) if isinstance(span, _Span)}
    devices = {_device_of(job.arguments[i].bounds.name, span.address) for i, span in spans.items() if span.size}
    if len(devices) > 1:
        raise _refusal(f"the arrays are on the GPUs {sorted(devices)}", "move them to one")
    run = _GpuRun(job, min(devices, default=0))
    with _on_device(run.ordinal):
        # PyTorch does not say which stream last wrote an array, so this waits for them all.
        _call_cuda("cuCtxSynchronize")
        try:
            run.take(given)
            if job.schedule:
                run.pipeline(job.schedule)
            else:
                run.launch(_Dispatch(job.kernels[0], groups, list(job.steps[0].buffers)))
            run.give_back(spans)
            _call_cuda("cuCtxSynchronize")
        finally:
            run.close()


class _GpuRun:
    """All its work goes to the default stream, in order."""

    def __init__(self, job: _BoundJob, ordinal: int) -> None:
        self.job = job
        self.ordinal = ordinal
        self.values: dict[int, bytes] = {}
        self.addresses: dict[int, int] = {}
        self.sizes: dict[int, int] = {}
        self.owned: set[int] = set()

    def allocate(self, size: int, contents: bytes = b"") -> int:
        # A kernel may read whole words, and the first element of an empty buffer.
        address, room = _c_uint64(), _round_up(size + 1, _WIDEST_ACCESS_BYTES)
        _call_cuda("cuMemAlloc_v2", _byref(address), room)
        self.owned.add(address.value)
        _call_cuda("cuMemsetD8_v2", address, 0, room)
        if contents:
            _call_cuda("cuMemcpyHtoD_v2", address, contents, len(contents))
        return address.value

    def declare(self, buffer: int, size: int, contents: bytes = b"") -> None:
        self.addresses[buffer], self.sizes[buffer] = self.allocate(size, contents), size

    def close(self) -> None:
        # An error here would hide the one that ended the run.
        _cuda_driver().cuCtxSynchronize()
        for address in self.owned:
            _cuda_driver().cuMemFree_v2(address)

    def take(self, given: list[_Span | bytes]) -> None:
        """Uses each array in place, or a copy if it is misaligned or ends within a word or an element."""
        for i, value in enumerate(given):
            if isinstance(value, bytes):
                self.values[i], self.sizes[i] = value, len(value)
                continue
            whole = value.size == value.padded_size and value.size % 4 == 0
            if value.size and whole and value.address % _WIDEST_ACCESS_BYTES == 0:
                self.addresses[i], self.sizes[i] = value.address, value.size
                continue
            self.declare(i, value.padded_size)
            if value.size:
                _call_cuda("cuMemcpyDtoD_v2", self.addresses[i], value.address, value.size)

    def give_back(self, spans: dict[int, _Span]) -> None:
        for i, span in spans.items():
            if span.size and self.job.arguments[i].writable and self.addresses[i] != span.address:
                _call_cuda("cuMemcpyDtoD_v2", span.address, self.addresses[i], span.size)

    def pipeline(self, schedule: _PlanStep) -> None:
        sizes = [self.sizes[i] for i in range(len(self.job.arguments))]
        records = self.plan(schedule, sizes)
        # The first reading finds every refusal before anything runs.
        for _ in _PlanReader(self.job, sizes, records).actions():
            pass
        for action in _PlanReader(self.job, sizes, records).actions():
            if isinstance(action, _Dispatch):
                self.launch(action)
            else:
                self.keep_house(action)

    def plan(self, schedule: _PlanStep, sizes: list[int]) -> bytes:
        lengths = [size // argument.bounds.element_bytes for size, argument in zip(sizes, self.job.arguments, strict=True)]
        lengths_buffer, plan_buffer = schedule.buffers[:2]
        self.declare(lengths_buffer, 4 * len(lengths), _struct.pack(f"<{len(lengths)}I", *lengths))
        room = _LEAST_PLAN_WORDS
        while room <= _MOST_PLAN_WORDS:
            self.declare(plan_buffer, 4 * room)
            self.launch(_Dispatch(self.job.kernels[schedule.kernel], (1, 1, 1), list(schedule.buffers)))
            words = _ctypes.create_string_buffer(4 * room)
            _call_cuda("cuMemcpyDtoH_v2", words, self.addresses[plan_buffer], len(words))
            (needed,) = _struct.unpack_from("<I", words)
            if needed <= room:
                return words.raw[4 : 4 * needed]
            room = needed
        raise _refusal("the pipeline's plan has more than 2^26 words", "take fewer steps in each run, and see that every loop ends")

    def keep_house(self, action: _Housekeeping) -> None:
        if action.kind == "allocate":
            self.declare(action.buffer, action.size)
        elif action.kind == "free":
            address = self.addresses.pop(action.buffer)
            _call_cuda("cuCtxSynchronize")
            self.owned.remove(address)
            _call_cuda("cuMemFree_v2", address)
        elif action.size:
            _call_cuda("cuMemsetD8_v2", self.addresses[action.buffer], 0, action.size)

    def launch(self, dispatch: _Dispatch) -> None:
        kernel, groups = dispatch.kernel, dispatch.groups
        if 0 in groups:
            return
        block = _ctypes.create_string_buffer(kernel.block_bytes)
        _struct.pack_into("<3I", block, 16, *groups)
        addresses: list[_c_uint64] = []
        for bounds, taken in zip(kernel.takes, dispatch.takes, strict=True):
            source = self.values.get(taken, taken) if isinstance(taken, int) else taken
            if isinstance(source, int):
                address, size = self.addresses[source], self.sizes[source]
            elif bounds.offset:
                _struct.pack_into(f"{bounds.element_bytes}s", block, bounds.offset, source)
                continue
            else:
                address, size = self.allocate(len(source), source), len(source)
            _struct.pack_into("<I", block, 32 + 4 * len(addresses), size // bounds.element_bytes)
            addresses.append(_c_uint64(address))
        pointers = (_c_void_p * (len(addresses) + 1))(*map(_ctypes.addressof, addresses), _ctypes.addressof(block))
        function = _load_function(self.ordinal, kernel.ptx, kernel.entry)
        for first in _itertools.product(*map(range, (0, 0, 0), groups, _MOST_LAUNCH_GROUPS)):
            _struct.pack_into("<3I", block, 0, *first)
            counts = [min(most, whole - start) for most, whole, start in zip(_MOST_LAUNCH_GROUPS, groups, first, strict=True)]
            _call_cuda("cuLaunchKernel", function, *counts, *kernel.workgroup_size, 0, None, pointers, None)
