# The calls of NVIDIA's driver that a run needs.
import contextlib as _contextlib
import ctypes as _ctypes
import functools as _functools
import os as _os
from collections.abc import Iterator as _Iterator
from ctypes import POINTER as _POINTER, byref as _byref, c_char_p as _c_char_p, c_int as _c_int, c_size_t as _c_size_t
from ctypes import c_ubyte as _c_ubyte, c_uint as _c_uint, c_uint64 as _c_uint64, c_void_p as _c_void_p

from .job import DriverError, UnavailableError, _refusal

_CUDA_SIGNATURES: dict[str, list[type]] = {
    "cuInit": [_c_uint],
    "cuGetErrorName": [_c_int, _POINTER(_c_char_p)],
    "cuDeviceGet": [_POINTER(_c_int), _c_int],
    "cuDevicePrimaryCtxRetain": [_POINTER(_c_void_p), _c_int],
    "cuCtxPushCurrent_v2": [_c_void_p],
    "cuCtxPopCurrent_v2": [_POINTER(_c_void_p)],
    "cuCtxSynchronize": [],
    "cuPointerGetAttributes": [_c_uint, _POINTER(_c_int), _POINTER(_c_void_p), _c_uint64],
    "cuModuleLoadData": [_POINTER(_c_void_p), _c_char_p],
    "cuModuleGetFunction": [_POINTER(_c_void_p), _c_void_p, _c_char_p],
    "cuMemAlloc_v2": [_POINTER(_c_uint64), _c_size_t],
    "cuMemFree_v2": [_c_uint64],
    "cuMemsetD8_v2": [_c_uint64, _c_ubyte, _c_size_t],
    "cuMemcpyHtoD_v2": [_c_uint64, _c_char_p, _c_size_t],
    "cuMemcpyDtoH_v2": [_c_void_p, _c_uint64, _c_size_t],
    "cuMemcpyDtoD_v2": [_c_uint64, _c_uint64, _c_size_t],
    "cuLaunchKernel": [_c_void_p, *[_c_uint] * 7, _c_void_p, _POINTER(_c_void_p), _POINTER(_c_void_p)],
}
_CUDA_OUT_OF_MEMORY = 2
_POINTER_CONTEXT, _POINTER_MEMORY_TYPE, _POINTER_DEVICE_ORDINAL = 1, 2, 9


@_functools.cache
def _cuda_driver() -> _ctypes.CDLL:
    try:
        library = _ctypes.CDLL("nvcuda.dll" if _os.name == "nt" else "libcuda.so.1")
    except OSError as error:
        raise UnavailableError(f"arrays on a GPU need NVIDIA's driver: {error}. Fix: install it, or pass NumPy arrays.") from error
    for name, signature in _CUDA_SIGNATURES.items():
        getattr(library, name).argtypes = signature
    _check_cuda(library, "cuInit", library.cuInit(0))
    return library


def _check_cuda(library: _ctypes.CDLL, name: str, status: int) -> None:
    if status == _CUDA_OUT_OF_MEMORY:
        raise MemoryError(f"the GPU has no memory left for {name}. Fix: split the data, or free what PyTorch or CuPy has cached.")
    if status:
        text = _c_char_p()
        library.cuGetErrorName(status, _byref(text))
        raise DriverError(f"{name} failed with status {status}, {(text.value or b'which is unknown').decode()}")


def _call_cuda(name: str, *arguments: object) -> None:
    _check_cuda(_cuda_driver(), name, getattr(_cuda_driver(), name)(*arguments))


@_functools.cache
def _primary_context(ordinal: int) -> int | None:
    """Gives the context that PyTorch and CuPy use too. It is kept for good, with the modules in it."""
    device, context = _c_int(), _c_void_p()
    _call_cuda("cuDeviceGet", _byref(device), ordinal)
    _call_cuda("cuDevicePrimaryCtxRetain", _byref(context), device)
    return context.value


def _device_of(name: str, address: int) -> int:
    context, memory_type, ordinal = _c_void_p(), _c_uint(), _c_int()
    asked = (_c_int * 3)(_POINTER_CONTEXT, _POINTER_MEMORY_TYPE, _POINTER_DEVICE_ORDINAL)
    answers = (_c_void_p * 3)(*map(_ctypes.addressof, (context, memory_type, ordinal)))
    _call_cuda("cuPointerGetAttributes", 3, asked, answers, address)
    if not memory_type.value:
        raise _refusal(f"{name} is not in memory that NVIDIA's driver knows", "pass an array on an NVIDIA GPU")
    # Memory from a pool belongs to no context.
    if context.value not in (None, _primary_context(ordinal.value)):
        raise _refusal(f"{name} belongs to a CUDA context of its own", "allocate it in the device's primary context")
    return ordinal.value


@_contextlib.contextmanager
def _on_device(ordinal: int) -> _Iterator[None]:
    _call_cuda("cuCtxPushCurrent_v2", _primary_context(ordinal))
    try:
        yield
    finally:
        _call_cuda("cuCtxPopCurrent_v2", _byref(_c_void_p()))


@_functools.cache
def _load_function(ordinal: int, ptx: str, entry: str) -> _c_void_p:
    module, function = _c_void_p(), _c_void_p()
    with _on_device(ordinal):
        _call_cuda("cuModuleLoadData", _byref(module), ptx.encode())
        _call_cuda("cuModuleGetFunction", _byref(function), module, entry.encode())
    return function
