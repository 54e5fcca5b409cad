"""Runs the cases against libcuda.c, which holds a caller to the driver's rules."""

import ctypes
from typing import Any

import numpy as np

import cases
import nbody_iso

driver = ctypes.CDLL("libcuda.so.1")
driver.mock_allocate.restype = ctypes.c_void_p
IN_PRIMARY_CONTEXT, IN_POOL, IN_OTHER_CONTEXT, ON_SECOND_DEVICE = range(4)


class MockArray:
    def __init__(self, view: cases.HostArray) -> None:
        self.view = view
        self.__cuda_array_interface__ = view.__array_interface__ | {"data": (view.ctypes.data if view.size else 0, False)}

    def __getitem__(self, index: slice) -> "MockArray":
        return MockArray(self.view[index])

    @property
    def T(self) -> "MockArray":
        return MockArray(self.view.T)


class OnMock(cases.Cases):
    def send(self, array: cases.HostArray, place: int = IN_PRIMARY_CONTEXT) -> Any:
        address = driver.mock_allocate(array.view(np.uint8).tobytes(), array.nbytes, place)
        return MockArray(np.frombuffer((ctypes.c_char * array.nbytes).from_address(address), array.dtype).reshape(array.shape))

    def fetch(self, array: Any) -> bytes:
        self.assertEqual(driver.mock_unfinished(), 0, "the call left work, memory or a context behind")
        return super().fetch(array.view)

    def test_arrays_are_used_in_place(self) -> None:
        before = driver.mock_allocations()
        nbody_iso.nbody(self.send(np.zeros(4, np.float32)), self.send(np.zeros(4, np.float32), IN_POOL), steps=1, groups=1)
        self.assertEqual(driver.mock_allocations(), before)

    def test_a_view_that_is_not_aligned_is_copied(self) -> None:
        before = driver.mock_allocations()
        self.test_a_view_that_is_not_aligned_for_vectors()
        self.assertEqual(driver.mock_allocations(), before + 1)

    def test_arrays_in_other_places(self) -> None:
        host = np.zeros(4, np.float32)
        good = self.send(host)
        self.refused("is on a GPU", lambda: nbody_iso.nbody(good, host, steps=1, groups=1))
        self.refused("driver knows", lambda: nbody_iso.nbody(good, MockArray(host), steps=1, groups=1))
        self.refused("context of its own", lambda: nbody_iso.nbody(good, self.send(host, IN_OTHER_CONTEXT), steps=1, groups=1))
        self.refused("GPUs [0, 1]", lambda: nbody_iso.nbody(good, self.send(host, ON_SECOND_DEVICE), steps=1, groups=1))

    def test_the_second_device(self) -> None:
        arrays = {name: self.send(cases.read(f"nbody.{name}.in", np.float32), ON_SECOND_DEVICE) for name in ("bodies", "velocities")}
        nbody_iso.nbody(**arrays, steps=500, groups=1)
        self.expect("nbody", arrays)
