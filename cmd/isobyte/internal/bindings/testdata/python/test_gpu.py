"""Runs the cases on an NVIDIA GPU, with PyTorch's arrays and with CuPy's."""

import threading
from typing import Any

import cupy
import numpy as np
import torch

import cases
import nbody_iso
import sort_iso


class OnGpu(cases.Cases):
    def test_mixed_arrays(self) -> None:
        host = np.zeros(4, np.float32)
        self.refused("is on a GPU", lambda: nbody_iso.nbody(host, self.send(host), steps=1, groups=1))

    def test_a_thread_with_no_context(self) -> None:
        arrays = self.inputs("sort", data=np.uint32, out=np.uint32)
        thread = threading.Thread(target=sort_iso.sort, kwargs=arrays)
        thread.start()
        thread.join()
        self.expect("sort", arrays)


class OnPyTorch(OnGpu):
    def send(self, array: cases.HostArray) -> Any:
        return torch.from_numpy(array.view(np.uint8).reshape(len(array), -1) if array.dtype.names else array).cuda()

    def fetch(self, array: Any) -> bytes:
        return bytes(array.cpu().numpy().tobytes())

    def test_work_on_another_stream_comes_first(self) -> None:
        arrays = self.inputs("nbody", bodies=np.float32, velocities=np.float32)
        late = torch.zeros_like(arrays["bodies"])
        nbody_iso.nbody(late, late.clone(), steps=0, groups=1)
        with torch.cuda.stream(torch.cuda.Stream()):
            torch.cuda._sleep(500_000_000)
            late.copy_(arrays["bodies"])
            nbody_iso.nbody(late, arrays["velocities"], steps=500, groups=1)
            self.expect("nbody", arrays | {"bodies": late})

    def test_a_large_sort(self) -> None:
        data = torch.randint(2**31 - 1, (2**24 + 5,), dtype=torch.int32, device="cuda")
        out = torch.empty_like(data)
        sort_iso.sort(data.view(torch.uint32), out.view(torch.uint32))
        self.assertTrue(torch.equal(out, data.sort().values))

    def test_a_tensor_on_the_cpu(self) -> None:
        self.refused(".numpy()", lambda: nbody_iso.nbody(torch.zeros(4), torch.zeros(4), steps=1, groups=1))


class OnCuPy(OnGpu):
    def send(self, array: cases.HostArray) -> Any:
        return cupy.asarray(array.view(np.uint8).reshape(len(array), -1) if array.dtype.names else array)

    def fetch(self, array: Any) -> bytes:
        return bytes(array.get().tobytes())

    def test_pooled_memory(self) -> None:
        with cupy.cuda.using_allocator(cupy.cuda.malloc_async):
            self.test_sort()


del OnGpu
