"""The cases of cases_test.go, for arrays that live anywhere."""

import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

import grid_iso
import layouts_iso
import names_iso
import nbody_iso
import sort_iso
import steps_iso

HostArray = npt.NDArray[Any]


def read(name: str, dtype: npt.DTypeLike) -> HostArray:
    return np.fromfile(Path(__file__).with_name(name), dtype)


class Cases(unittest.TestCase):
    """These keep the arrays in NumPy. A subclass moves them to a GPU."""

    def send(self, array: HostArray) -> Any:
        return array

    def fetch(self, array: Any) -> bytes:
        return bytes(array.view(np.uint8).tobytes())

    def inputs(self, case: str, **dtypes: npt.DTypeLike) -> dict[str, Any]:
        return {name: self.send(read(f"{case}.{name}.in", dtype)) for name, dtype in dtypes.items()}

    def expect(self, case: str, arrays: dict[str, Any]) -> None:
        for name, array in arrays.items():
            self.assertTrue(self.fetch(array) == read(f"{case}.{name}.out", np.uint8).tobytes(), f"{case}.{name} has wrong bytes")

    def refused(self, want: str, attempt: Callable[[], None]) -> None:
        with self.assertRaises(ValueError) as caught:
            attempt()
        self.assertEqual(type(caught.exception).__name__, "InputError")
        self.assertIn(want, str(caught.exception))
        self.assertIn("Fix: ", str(caught.exception))

    def test_nbody(self) -> None:
        arrays = self.inputs("nbody", bodies=np.dtype((np.float32, 4)), velocities=np.float32)
        nbody_iso.nbody(**arrays, steps=1, groups=(1, 0))
        nbody_iso.nbody(arrays["bodies"][:0], arrays["velocities"][:0], steps=1, groups=1)
        nbody_iso.nbody(**arrays, steps=500, groups=1)
        self.expect("nbody", arrays)

    def test_a_view_that_is_not_aligned_for_vectors(self) -> None:
        around = self.send(np.pad(read("nbody.bodies.in", np.float32), 1))
        nbody_iso.nbody(around[1:-1], self.send(np.zeros(12, np.float32)), steps=500, invocations=3)
        self.assertEqual(self.fetch(around), np.pad(read("nbody.bodies.out", np.float32), 1).tobytes())

    def test_sort(self) -> None:
        arrays = self.inputs("sort", data=np.uint32, out=np.uint32)
        sort_iso.sort(arrays["data"][:0], arrays["out"][:0])
        sort_iso.sort(**arrays)
        self.expect("sort", arrays)

    def test_layouts(self) -> None:
        arrays = self.inputs("layouts", text=np.uint8, halves=np.float16, bodies=layouts_iso.Body, small=np.int8, pairs=np.uint32)
        layouts_iso.layouts(**arrays, scale=0.1, shift=(1, -2, 3, -4), wide=-(2**40), flip=True, invocations=7)
        self.expect("layouts", arrays)

    def test_steps(self) -> None:
        arrays = self.inputs("steps", row=np.float32, marks=np.uint32)
        # This assert comes after every dispatch, and yet none may run.
        self.refused("13 is unlucky", lambda: steps_iso.steps(**arrays, rounds=13))
        steps_iso.steps(**arrays, rounds=250)
        self.expect("steps", arrays)

    def test_grid(self) -> None:
        arrays = self.inputs("grid", out=np.uint32, seen=np.uint32)
        grid_iso.grid(**arrays, groups=(1, 65540, 2))
        self.expect("grid", arrays)

    def test_names(self) -> None:
        arrays = self.inputs("names", errno=names_iso.Array, hostile=np.uint32, np=np.uint32)
        structs, hostile, last = arrays.values()
        self.refused("'`${x}*/</script>\\n#error %s%n", lambda: names_iso.names(structs, hostile, last, int=0, groups_=4))
        names_iso.names(structs, hostile, last, int=3, groups_=4)
        self.expect("names", arrays)

    def test_wrong_arrays(self) -> None:
        good = self.send(np.zeros((4, 4), np.float32))

        def step(bodies: Any) -> Callable[[], None]:
            return lambda: nbody_iso.nbody(bodies, good, steps=1, groups=1)

        self.refused("holds vec4f32, and is given float64", step(self.send(np.zeros((4, 4)))))
        self.refused("is given uint8", step(self.send(np.zeros(64, np.uint8))))
        self.refused("last axis of 4", step(self.send(np.zeros((4, 3), np.float32))))
        self.refused("pad it to 32 bytes", step(self.send(np.zeros(5, np.float32))))
        self.refused("not contiguous", step(self.send(np.zeros((4, 4), np.float32)).T))
        self.refused("not contiguous", step(self.send(np.zeros(16, np.float32))[::2]))
        self.refused("share memory", step(good[3:]))
        self.refused("is given list", step([1.0, 2.0, 3.0, 4.0]))
