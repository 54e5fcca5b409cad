"""Sums a file of float32 on a Dask cluster. The result is the true sum, rounded once, however the work is split.

    isobyte bind exact_sum.iso --lang python
    python total.py FILE [--workers N | --scheduler ADDRESS]
"""

import argparse
from pathlib import Path

import dask.bag
import numpy as np
import numpy.typing as npt
from distributed import Client, LocalCluster

import exact_sum_iso

ACCUMULATOR_WORDS = 12
Floats = npt.NDArray[np.float32]
Accumulator = npt.NDArray[np.uint32]
NO_TERMS: Floats = np.zeros(0, np.float32)


def add(terms: Floats, partial_sums: list[Accumulator]) -> tuple[Accumulator, np.float32]:
    total, rounded = np.zeros(ACCUMULATOR_WORDS, np.uint32), np.zeros(1, np.float32)
    exact_sum_iso.exact_sum(terms, np.array(partial_sums, np.uint32), total, rounded)
    return total, rounded[0]


def sum_chunk(first: int, path: Path, chunk: int) -> Accumulator:
    return add(np.fromfile(path, np.float32, count=chunk, offset=4 * first), [])[0]


def merge(a: Accumulator, b: Accumulator) -> Accumulator:
    return add(NO_TERMS, [a, b])[0]


def sum_file(client: Client, path: Path, chunk: int) -> np.float32:
    """Each worker reads its own chunks, so all must see the file. Only accumulators, of 48 bytes, travel."""
    count, rest = divmod(path.stat().st_size, 4)
    if rest:
        raise ValueError(f"{path} holds no whole number of floats")
    if count == 0:
        return np.float32(0)
    # This also serves the workers that join later, or replace one that died.
    client.upload_file(exact_sum_iso.__file__, load=False)
    firsts = dask.bag.from_sequence(range(0, count, chunk), partition_size=1)
    total = client.compute(firsts.map(sum_chunk, path.resolve(), chunk).fold(merge)).result()
    return add(NO_TERMS, [total])[1]


def local_cluster(workers: int, memory: str) -> LocalCluster:
    here = "127.0.0.1"
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, memory_limit=memory, host=here, dashboard_address=f"{here}:0",
        worker_dashboard_address=f"{here}:0", scheduler_kwargs={"dashboard": False},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Sum a file of little-endian float32 exactly.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--scheduler", help="the address of a running scheduler; without it a local cluster is started")
    parser.add_argument("--workers", type=int, default=2, help="the workers of a local cluster")
    parser.add_argument("--memory", default="256MiB", help="the memory of each")
    parser.add_argument("--chunk", type=int, default=2**22, help="the floats that one task reads")
    asked = parser.parse_args()
    if not asked.file.is_file() or asked.chunk < 1 or asked.workers < 1:
        parser.error("give a file that exists, and counts of at least 1")
    with Client(asked.scheduler or local_cluster(asked.workers, asked.memory)) as client:
        total = sum_file(client, asked.file, asked.chunk)
        if client.cluster:
            client.shutdown()
    print(total, float(total).hex())


if __name__ == "__main__":
    main()
