# Runs a job on arrays that are on an NVIDIA GPU.
import ctypes
import itertools
import struct
from ctypes import byref, c_uint64, c_void_p

from .arguments import Span
from .job import BoundJob, Counts, PlanStep, refusal, round_up
from .libcuda import call_cuda, cuda_driver, device_of, load_function, on_device
from .plan import Dispatch, Housekeeping, PlanReader

MOST_LAUNCH_GROUPS = (2**31 - 1, 65535, 65535)
WIDEST_ACCESS_BYTES = 16
LEAST_PLAN_WORDS, MOST_PLAN_WORDS = 2**12, 2**26


def run_on_gpu(job: BoundJob, given: list[Span | bytes], groups: Counts) -> None:
    spans = {i: span for i, span in enumerate(given) if isinstance(span, Span)}
    devices = {device_of(job.arguments[i].bounds.name, span.address) for i, span in spans.items() if span.size}
    if len(devices) > 1:
        raise refusal(f"the arrays are on the GPUs {sorted(devices)}", "move them to one")
    run = GpuRun(job, min(devices, default=0))
    with on_device(run.ordinal):
        # PyTorch does not say which stream last wrote an array, so this waits for them all.
        call_cuda("cuCtxSynchronize")
        try:
            run.take(given)
            if job.schedule:
                run.pipeline(job.schedule)
            else:
                run.launch(Dispatch(job.kernels[0], groups, list(job.steps[0].buffers)))
            run.give_back(spans)
            call_cuda("cuCtxSynchronize")
        finally:
            run.close()


class GpuRun:
    """All its work goes to the default stream, in order."""

    def __init__(self, job: BoundJob, ordinal: int) -> None:
        self.job = job
        self.ordinal = ordinal
        self.values: dict[int, bytes] = {}
        self.addresses: dict[int, int] = {}
        self.sizes: dict[int, int] = {}
        self.owned: set[int] = set()

    def allocate(self, size: int, contents: bytes = b"") -> int:
        # A kernel may read whole words, and the first element of an empty buffer.
        address, room = c_uint64(), round_up(size + 1, WIDEST_ACCESS_BYTES)
        call_cuda("cuMemAlloc_v2", byref(address), room)
        self.owned.add(address.value)
        call_cuda("cuMemsetD8_v2", address, 0, room)
        if contents:
            call_cuda("cuMemcpyHtoD_v2", address, contents, len(contents))
        return address.value

    def declare(self, buffer: int, size: int, contents: bytes = b"") -> None:
        self.addresses[buffer], self.sizes[buffer] = self.allocate(size, contents), size

    def close(self) -> None:
        # An error here would hide the one that ended the run.
        cuda_driver().cuCtxSynchronize()
        for address in self.owned:
            cuda_driver().cuMemFree_v2(address)

    def take(self, given: list[Span | bytes]) -> None:
        """Uses each array in place, or a copy if it is misaligned or ends within a word or an element."""
        for i, value in enumerate(given):
            if isinstance(value, bytes):
                self.values[i], self.sizes[i] = value, len(value)
                continue
            whole = value.size == value.padded_size and value.size % 4 == 0
            if value.size and whole and value.address % WIDEST_ACCESS_BYTES == 0:
                self.addresses[i], self.sizes[i] = value.address, value.size
                continue
            self.declare(i, value.padded_size)
            if value.size:
                call_cuda("cuMemcpyDtoD_v2", self.addresses[i], value.address, value.size)

    def give_back(self, spans: dict[int, Span]) -> None:
        for i, span in spans.items():
            if span.size and self.job.arguments[i].writable and self.addresses[i] != span.address:
                call_cuda("cuMemcpyDtoD_v2", span.address, self.addresses[i], span.size)

    def pipeline(self, schedule: PlanStep) -> None:
        sizes = [self.sizes[i] for i in range(len(self.job.arguments))]
        records = self.plan(schedule, sizes)
        # The first reading finds every refusal before anything runs.
        for _ in PlanReader(self.job, sizes, records).actions():
            pass
        for action in PlanReader(self.job, sizes, records).actions():
            if isinstance(action, Dispatch):
                self.launch(action)
            else:
                self.keep_house(action)

    def plan(self, schedule: PlanStep, sizes: list[int]) -> bytes:
        lengths = [size // argument.bounds.element_bytes for size, argument in zip(sizes, self.job.arguments, strict=True)]
        lengths_buffer, plan_buffer = schedule.buffers[:2]
        self.declare(lengths_buffer, 4 * len(lengths), struct.pack(f"<{len(lengths)}I", *lengths))
        room = LEAST_PLAN_WORDS
        while room <= MOST_PLAN_WORDS:
            self.declare(plan_buffer, 4 * room)
            self.launch(Dispatch(self.job.kernels[schedule.kernel], (1, 1, 1), list(schedule.buffers)))
            words = ctypes.create_string_buffer(4 * room)
            call_cuda("cuMemcpyDtoH_v2", words, self.addresses[plan_buffer], len(words))
            (needed,) = struct.unpack_from("<I", words)
            if needed <= room:
                return words.raw[4 : 4 * needed]
            room = needed
        raise refusal("the pipeline's plan has more than 2^26 words", "take fewer steps in each run, and see that every loop ends")

    def keep_house(self, action: Housekeeping) -> None:
        if action.kind == "allocate":
            self.declare(action.buffer, action.size)
        elif action.kind == "free":
            address = self.addresses.pop(action.buffer)
            call_cuda("cuCtxSynchronize")
            self.owned.remove(address)
            call_cuda("cuMemFree_v2", address)
        elif action.size:
            call_cuda("cuMemsetD8_v2", self.addresses[action.buffer], 0, action.size)

    def launch(self, dispatch: Dispatch) -> None:
        kernel, groups = dispatch.kernel, dispatch.groups
        if 0 in groups:
            return
        block = ctypes.create_string_buffer(kernel.block_bytes)
        struct.pack_into("<3I", block, 16, *groups)
        addresses: list[c_uint64] = []
        for bounds, taken in zip(kernel.takes, dispatch.takes, strict=True):
            source = self.values.get(taken, taken) if isinstance(taken, int) else taken
            if isinstance(source, int):
                address, size = self.addresses[source], self.sizes[source]
            elif bounds.offset:
                struct.pack_into(f"{bounds.element_bytes}s", block, bounds.offset, source)
                continue
            else:
                address, size = self.allocate(len(source), source), len(source)
            struct.pack_into("<I", block, 32 + 4 * len(addresses), size // bounds.element_bytes)
            addresses.append(c_uint64(address))
        pointers = (c_void_p * (len(addresses) + 1))(*map(ctypes.addressof, addresses), ctypes.addressof(block))
        function = load_function(self.ordinal, kernel.ptx, kernel.entry)
        for first in itertools.product(*map(range, (0, 0, 0), groups, MOST_LAUNCH_GROUPS)):
            struct.pack_into("<3I", block, 0, *first)
            counts = [min(most, whole - start) for most, whole, start in zip(MOST_LAUNCH_GROUPS, groups, first, strict=True)]
            call_cuda("cuLaunchKernel", function, *counts, *kernel.workgroup_size, 0, None, pointers, None)
