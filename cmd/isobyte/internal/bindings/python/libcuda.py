# The calls of NVIDIA's driver that a run needs.
import contextlib
import ctypes
import functools
import os
from collections.abc import Iterator
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_ubyte, c_uint, c_uint64, c_void_p

from .job import DriverError, UnavailableError, refusal

CUDA_SIGNATURES: dict[str, list[type]] = {
    "cuInit": [c_uint],
    "cuGetErrorName": [c_int, POINTER(c_char_p)],
    "cuDeviceGet": [POINTER(c_int), c_int],
    "cuDevicePrimaryCtxRetain": [POINTER(c_void_p), c_int],
    "cuCtxPushCurrent_v2": [c_void_p],
    "cuCtxPopCurrent_v2": [POINTER(c_void_p)],
    "cuCtxSynchronize": [],
    "cuPointerGetAttributes": [c_uint, POINTER(c_int), POINTER(c_void_p), c_uint64],
    "cuModuleLoadData": [POINTER(c_void_p), c_char_p],
    "cuModuleGetFunction": [POINTER(c_void_p), c_void_p, c_char_p],
    "cuMemAlloc_v2": [POINTER(c_uint64), c_size_t],
    "cuMemFree_v2": [c_uint64],
    "cuMemsetD8_v2": [c_uint64, c_ubyte, c_size_t],
    "cuMemcpyHtoD_v2": [c_uint64, c_char_p, c_size_t],
    "cuMemcpyDtoH_v2": [c_void_p, c_uint64, c_size_t],
    "cuMemcpyDtoD_v2": [c_uint64, c_uint64, c_size_t],
    "cuLaunchKernel": [c_void_p, *[c_uint] * 7, c_void_p, POINTER(c_void_p), POINTER(c_void_p)],
}
CUDA_OUT_OF_MEMORY = 2
POINTER_CONTEXT, POINTER_MEMORY_TYPE, POINTER_DEVICE_ORDINAL = 1, 2, 9


@functools.cache
def cuda_driver() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError as error:
        raise UnavailableError(f"arrays on a GPU need NVIDIA's driver: {error}. Fix: install it, or pass NumPy arrays.") from error
    for name, signature in CUDA_SIGNATURES.items():
        getattr(library, name).argtypes = signature
    check_cuda(library, "cuInit", library.cuInit(0))
    return library


def check_cuda(library: ctypes.CDLL, name: str, status: int) -> None:
    if status == CUDA_OUT_OF_MEMORY:
        raise MemoryError(f"the GPU has no memory left for {name}. Fix: split the data, or free what PyTorch or CuPy has cached.")
    if status:
        text = c_char_p()
        library.cuGetErrorName(status, byref(text))
        raise DriverError(f"{name} failed with status {status}, {(text.value or b'which is unknown').decode()}")


def call_cuda(name: str, *arguments: object) -> None:
    check_cuda(cuda_driver(), name, getattr(cuda_driver(), name)(*arguments))


@functools.cache
def primary_context(ordinal: int) -> int | None:
    """Gives the context that PyTorch and CuPy use too. It is kept for good, with the modules in it."""
    device, context = c_int(), c_void_p()
    call_cuda("cuDeviceGet", byref(device), ordinal)
    call_cuda("cuDevicePrimaryCtxRetain", byref(context), device)
    return context.value


def device_of(name: str, address: int) -> int:
    context, memory_type, ordinal = c_void_p(), c_uint(), c_int()
    asked = (c_int * 3)(POINTER_CONTEXT, POINTER_MEMORY_TYPE, POINTER_DEVICE_ORDINAL)
    answers = (c_void_p * 3)(*map(ctypes.addressof, (context, memory_type, ordinal)))
    call_cuda("cuPointerGetAttributes", 3, asked, answers, address)
    if not memory_type.value:
        raise refusal(f"{name} is not in memory that NVIDIA's driver knows", "pass an array on an NVIDIA GPU")
    # Memory from a pool belongs to no context.
    if context.value not in (None, primary_context(ordinal.value)):
        raise refusal(f"{name} belongs to a CUDA context of its own", "allocate it in the device's primary context")
    return ordinal.value


@contextlib.contextmanager
def on_device(ordinal: int) -> Iterator[None]:
    call_cuda("cuCtxPushCurrent_v2", primary_context(ordinal))
    try:
        yield
    finally:
        call_cuda("cuCtxPopCurrent_v2", byref(c_void_p()))


@functools.cache
def load_function(ordinal: int, ptx: str, entry: str) -> c_void_p:
    module, function = c_void_p(), c_void_p()
    with on_device(ordinal):
        call_cuda("cuModuleLoadData", byref(module), ptx.encode())
        call_cuda("cuModuleGetFunction", byref(function), module, entry.encode())
    return function
