"""Sums more than a worker's memory on local clusters, and compares with whole-number arithmetic."""

import os
import signal
import subprocess
import sys
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

import numpy as np
from distributed import Client, WorkerPlugin

import total

WORKER_MEMORY = "256MiB"
PIECE, PIECES = 2**22, 20  # 320 MiB


def write_terms(path: Path) -> Fraction:
    """Writes floats of many sizes, and gives their true sum."""
    random, true_sum = np.random.default_rng(1), Fraction(0)
    with path.open("wb") as file:
        for piece in range(PIECES):
            # The last piece cancels the first, which is far larger than the others.
            exponent = 60 if piece in (0, PIECES - 1) else piece - 30
            source = np.random.default_rng(2) if exponent == 60 else random
            wholes = source.integers(-(2**24), 2**24, PIECE) >> source.integers(0, 20, PIECE)
            wholes *= -1 if piece == PIECES - 1 else 1
            np.ldexp(wholes.astype(np.float32), exponent).tofile(file)
            true_sum += int(wholes.sum()) * Fraction(2) ** exponent
    return true_sum


class DieOnce(WorkerPlugin):
    """Kills the first worker that holds several results, which are lost with it."""

    def __init__(self, marker: Path) -> None:
        self.marker = marker
        self.finished = 0

    def transition(self, key: object, start: str, finish: str, **_: object) -> None:
        self.finished += finish == "memory"
        if self.finished == 3 and not self.marker.exists():
            self.marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)


class Total(unittest.TestCase):
    path: Path
    want: np.float32

    @classmethod
    def setUpClass(cls) -> None:
        cls.path = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "terms"
        true_sum = write_terms(cls.path)
        near = np.float32(float(true_sum))
        candidates = [np.nextafter(near, np.float32("-inf")), near, np.nextafter(near, np.float32("inf"))]
        cls.want = min(candidates, key=lambda candidate: abs(Fraction(float(candidate)) - true_sum))

    def test_a_plain_sum_is_wrong(self) -> None:
        self.assertNotEqual(np.float32(np.memmap(self.path, np.float32, "r").sum(dtype=np.float64)), self.want)

    def test_the_sign_of_zero_is_kept(self) -> None:
        partial_sum, _ = total.add(np.array([-0.0, -0.0], np.float32), [])
        self.assertEqual(float(total.add(total.NO_TERMS, [partial_sum])[1]).hex(), "-0x0.0p+0")

    def test_one_worker_from_the_command_line(self) -> None:
        command = [sys.executable, total.__file__, str(self.path), "--workers=1", f"--memory={WORKER_MEMORY}"]
        printed = subprocess.check_output(command, text=True)
        self.assertEqual(printed.split()[1], float(self.want).hex())

    def test_three_workers_of_which_one_is_killed(self) -> None:
        with total.local_cluster(3, WORKER_MEMORY) as cluster, Client(cluster) as client:
            self.assertEqual(total.sum_file(client, self.path, 1_000_003), self.want)
            marker = self.path.with_name("killed")
            client.register_plugin(DieOnce(marker))
            self.assertEqual(total.sum_file(client, self.path, 2_999_999), self.want)
            self.assertTrue(marker.exists(), "no worker was killed")
