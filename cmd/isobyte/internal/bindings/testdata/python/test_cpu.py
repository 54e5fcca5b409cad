"""Runs the cases on NumPy arrays, and tries wrong arguments and machines."""

import ctypes
import multiprocessing
import os
import platform
import runpy
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np

import cases
import layouts_iso
import nbody_iso


def bits_of_param(scale: float | np.float32) -> int:
    bodies = np.zeros(1, layouts_iso.Body)
    bodies["mass"] = 1
    small, pairs = np.zeros(0, np.int8), np.zeros(0, np.uint32)
    layouts_iso.layouts(b"", np.zeros(0, np.float16), bodies, small, pairs, scale, (0, 0, 0, 0), 0, False, groups=1)
    return int(bodies.view(np.uint32)[0])


class OnNumPy(cases.Cases):
    def test_fields(self) -> None:
        before, after = (cases.read(f"layouts.bodies.{ending}", layouts_iso.Body)[2:3] for ending in ("in", "out"))
        self.assertEqual(after["id"], before["id"] - np.uint64(2**40 - 13))
        self.assertEqual(after["points"]["tags"][:, 1, 1, 2], before["points"]["tags"][:, 1, 1, 2] - 4)

    def test_joined_arrays_keep_the_gaps_that_align_fields(self) -> None:
        joined = np.concatenate([np.zeros(1, layouts_iso.Body)] * 2)
        self.assertEqual(joined.dtype.descr[:3], [("mass", "<f4"), ("", "|V4"), ("id", "<u8")])

    def test_the_module_takes_few_names(self) -> None:
        own = {name for name in dir(layouts_iso) if not name.startswith("_")} - {"layouts", "Body", "Point"}
        self.assertEqual(own, {"np", "npt", "CudaArray", "DriverError", "InputError", "UnavailableError"})

    @unittest.skipUnless(platform.machine() == "x86_64", "it sets the mode of x86-64")
    def test_subnormal_params_in_a_thread_that_flushes_them(self) -> None:
        least = 2.0**-149
        wanted: list[tuple[float | np.float32, int]] = [
            (np.float32(3 * least), 3), (-5 * least, 0x80000005), (2.5 * least, 2), (3.5 * least, 4), ((2**23 - 0.25) * least, 2**23),
        ]
        libm, usual = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
        libm.fegetenv(usual)
        self.addCleanup(libm.fesetenv, usual)
        libm.fesetenv((ctypes.c_uint32 * 8)(*usual[:7], usual[7] | 0x8040))
        for scale, bits in wanted:
            self.assertEqual(bits_of_param(scale), bits)

    def test_a_param_is_rounded_once(self) -> None:
        # Floats are 2^37 apart here. A double would drop the last 1, and so make a tie.
        tie = 2**60 + 2**36
        wanted: list[tuple[Any, int]] = [
            (tie, 0x5D800000), (tie + 1, 0x5D800001), (-tie - 1, 0xDD800001), (tie + 2**37 - 1, 0x5D800001), (tie << 60, 0x7B800000),
            (np.int64(tie + 1), 0x5D800001), (Fraction(tie + 1, 2**60), 0x3F800001), (Fraction(2**60 + 1, 2**210), 1),
            (float("inf"), 0x7F800000), (0.1, 0x3DCCCCCD),
        ]
        for scale, bits in wanted:
            self.assertEqual(bits_of_param(scale), bits)

    def test_wrong_arguments(self) -> None:
        read_only = np.zeros(4, np.uint32)
        read_only.flags.writeable = False
        swapped = np.dtype([("id", "<u8"), ("mass", "<f4"), ("points", "<u4", 19)])
        good: dict[str, Any] = {
            "text": b"abc", "halves": np.zeros(1, np.float16), "bodies": np.zeros(1, layouts_iso.Body), "small": np.zeros(1, np.int8),
            "pairs": np.zeros((1, 2), np.uint32), "scale": 1, "shift": np.zeros(4, np.int32), "wide": 0, "flip": False, "groups": 1,
        }
        layouts_iso.layouts(**good)
        wrongs: list[tuple[str, object, str]] = [
            ("pairs", read_only, "read-only"),
            ("pairs", np.zeros(2, ">u4"), "is given >u4"),
            ("pairs", np.ma.zeros(2, np.uint32), "has a mask"),
            ("small", np.zeros(1, np.uint8), "pass an array of int8"),
            ("text", np.zeros(1, np.float32), "is given float32"),
            ("bodies", np.zeros(1, swapped), "another layout"),
            ("bodies", np.zeros((1, 88), np.uint8), "another layout"),
            ("scale", 1e39, "out of the range"),
            ("scale", "1", "pass a float"),
            ("shift", (1, 2, 3), "tuple of 4"),
            ("wide", 2**63, "out of the range"),
            ("wide", 1.0, "pass an int"),
            ("flip", 1, "True or False"),
            ("groups", None, "one grid"),
            ("invocations", 1, "one grid"),
            ("groups", -1, "the grid is"),
            ("groups", (1, 0.5), "the grid is"),
            ("groups", (1, 1, 1, 1), "the grid is"),
            ("groups", 2**30 + 1, "at most 1073741824"),
            ("groups", (1, 2**64 + 1), "axis y"),
        ]
        for name, value, want in wrongs:
            with self.subTest(name=name, want=want):
                self.refused(want, lambda given=good | {name: value}: layouts_iso.layouts(**given))  # type: ignore[misc]
        nbody_iso.nbody(np.zeros(4, np.float32), np.zeros(4, np.float32), steps=1, groups=(2**64, 0))


class Building(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, compiler: str, module: str = "grid") -> "subprocess.Popen[str]":
        call = {"grid": "numpy.zeros(8, 'u4'), numpy.zeros(3, 'u4')", "nbody": "numpy.zeros(4, 'f4'), numpy.zeros(4, 'f4'), 1"}[module]
        script = f"import numpy, {module}_iso; {module}_iso.{module}({call}, groups=1)"
        environment = os.environ | {"CC": compiler, "XDG_CACHE_HOME": str(self.home)}
        return subprocess.Popen([sys.executable, "-c", script], env=environment, stderr=subprocess.PIPE, text=True)

    def test_workers_that_start_together_build_once(self) -> None:
        counting = self.home / "counting"
        counting.write_text(f'#!/bin/sh\ncase "$*" in *-shared*) echo built >>{self.home}/log;; esac\nexec cc "$@"\n')
        counting.chmod(0o700)
        for worker in [self.start(str(counting)) for _ in range(3)]:
            self.assertEqual((worker.communicate()[1], worker.returncode), ("", 0))
        self.assertEqual((self.home / "log").read_text(), "built\n")

    def test_a_fork_in_the_middle_of_a_build_does_not_keep_its_lock(self) -> None:
        started, forked, waiting = self.home / "started", self.home / "forked", self.home / "waiting"
        waits = f"cat >/dev/null; touch {started}; until test -e {forked}; do sleep 0.01; done; exit 1"
        waiting.write_text(f'#!/bin/sh\ncase "$*" in *-shared*) {waits};; esac\n')
        waiting.chmod(0o700)
        self.enterContext(mock.patch.dict(os.environ, CC=str(waiting), XDG_CACHE_HOME=str(self.home)))
        # A fresh copy of the module has built nothing.
        fresh = runpy.run_module("grid_iso")

        def build() -> None:
            self.assertRaises(fresh["DriverError"], fresh["grid"], np.zeros(8, np.uint32), np.zeros(3, np.uint32), groups=1)

        with ThreadPoolExecutor() as pool:
            first = pool.submit(build)
            while not started.exists() and not first.done():
                time.sleep(0.01)
            child = multiprocessing.get_context("fork").Process(target=build, daemon=True)
            child.start()
            forked.touch()
            first.result()
        child.join(60)
        self.assertEqual(child.exitcode, 0)

    def test_what_is_missing_is_named(self) -> None:
        self.assertIn("Fix: install gcc or clang", self.start(str(self.home / "absent")).communicate()[1])
        self.assertIn("-fno-fast-math", self.start("cc -ffast-math", "nbody").communicate()[1])
        (self.home / "isobyte-python").chmod(0o777)
        self.assertIn("others could put code in", self.start("cc").communicate()[1])
