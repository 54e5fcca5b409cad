# Checks arrays and params, and finds their memory.
import math as _math
import numbers as _numbers
from collections.abc import Mapping as _Mapping, Sequence as _Sequence
from dataclasses import dataclass as _dataclass
from typing import Any as _Any, Protocol as _Protocol

import numpy as np

from .job import _Argument, _refusal, _round_up


class CudaArray(_Protocol):
    """An array on an NVIDIA GPU, such as PyTorch's or CuPy's."""

    @property
    def __cuda_array_interface__(self) -> _Mapping[str, _Any]: ...


@_dataclass(frozen=True)
class _Span:
    """An array's memory. The kernel sees it filled with zeros up to padded_size."""

    address: int
    size: int
    padded_size: int
    on_gpu: bool


def _overlap(a: _Span, b: _Span) -> bool:
    return max(a.address, b.address) < min(a.address + a.size, b.address + b.size)


def _take_arguments(arguments: list[_Argument], values: _Sequence[object]) -> list[_Span | bytes]:
    """Gives each buffer's memory, and the bytes of each param and byte length. The values leave the last out."""
    given = [i for i, argument in enumerate(arguments) if argument.measures is None]
    taken: dict[int, _Span | bytes] = {}
    spans: list[tuple[_Argument, _Span]] = []
    for i, value in zip(given, values, strict=True):
        argument = arguments[i]
        if argument.is_param:
            taken[i] = _encode_param(argument, value)
            continue
        taken[i] = span = _span_of(argument, value)
        for other, other_span in spans:
            both = f"{other.bounds.name} and {argument.bounds.name}"
            if span.on_gpu != other_span.on_gpu:
                raise _refusal(f"only one of {both} is on a GPU", "move all the arrays there, or none")
            if (argument.writable or other.writable) and _overlap(span, other_span):
                raise _refusal(f"{both} share memory", "give each its own; buffers never alias")
        spans.append((argument, span))
    for i, argument in enumerate(arguments):
        if argument.measures is not None:
            measured = taken[argument.measures]
            taken[i] = (measured.size if isinstance(measured, _Span) else len(measured)).to_bytes(8, "little")
    return [taken[i] for i in range(len(arguments))]


def _encode_param(argument: _Argument, value: object) -> bytes:
    if argument.lanes == 1:
        return _encode_lane(argument, value)
    lanes = list(value) if isinstance(value, np.ndarray) and value.ndim == 1 else value
    if not isinstance(lanes, (list, tuple)) or len(lanes) != argument.lanes:
        raise _refusal(f"{argument.bounds.name} is a {argument.type_name}", f"pass a tuple of {argument.lanes} numbers")
    return b"".join(_encode_lane(argument, lane) for lane in lanes)


def _encode_lane(argument: _Argument, value: object) -> bytes:
    name, dtype = argument.bounds.name, argument.dtype
    problem = f"{name} holds {argument.type_name}, and is given {type(value).__name__}"
    if argument.type_name == "bool":
        if not isinstance(value, (bool, np.bool_)):
            raise _refusal(problem, "pass True or False")
        return int(value).to_bytes(dtype.itemsize, "little")
    try:
        if dtype.kind == "f" and isinstance(value, _numbers.Real):
            return _encode_float(value, dtype)
        if isinstance(value, _numbers.Integral):
            return int(value).to_bytes(dtype.itemsize, "little", signed=dtype.kind == "i")
    except (OverflowError, FloatingPointError):
        raise _refusal(f"{name} is out of the range of {dtype}", f"pass a value that {dtype} can hold") from None
    raise _refusal(problem, "pass a float" if dtype.kind == "f" else "pass an int")


def _encode_float(value: _numbers.Real, dtype: np.dtype[np.generic]) -> bytes:
    # Another library may have left the thread flushing subnormals, so no cast may make or read one.
    if isinstance(value, np.generic) and value.dtype == dtype:
        return value.tobytes()
    number = _round_to_odd(value)
    if dtype == np.float32 and 0 < abs(number) < 2**-126:
        sign = 2**31 if number < 0 else 0
        return (sign + round(abs(number) * 2**149)).to_bytes(4, "little")
    with np.errstate(over="raise", under="ignore"):
        return np.asarray(number, dtype).tobytes()


def _round_to_odd(value: _numbers.Real) -> float:
    """Gives a double that rounds to a narrower float as the value itself does. The nearest one could be a tie."""
    exact = int(value) if isinstance(value, _numbers.Integral) else value
    number = float(exact)
    if exact != number and number / _math.ulp(number) % 2 == 0:
        return _math.nextafter(number, -_math.inf if exact < number else _math.inf)
    return number


def _span_of(argument: _Argument, value: object) -> _Span:
    name = argument.bounds.name
    if argument.takes_bytes and isinstance(value, (bytes, bytearray)):
        value = np.frombuffer(value, np.uint8)
    interface = value.__array_interface__ if isinstance(value, np.ndarray) else getattr(value, "__cuda_array_interface__", None)
    if interface is None:
        fix = "pass a NumPy array, or an array on an NVIDIA GPU; a tensor on the CPU has .numpy()"
        raise _refusal(f"{name} is given {type(value).__name__}", fix)
    if isinstance(value, np.ma.MaskedArray) or interface.get("mask") is not None:
        raise _refusal(f"{name} has a mask, which a kernel cannot see", "fill it in first")
    shape, (address, read_only) = tuple(interface["shape"]), interface["data"]
    on_gpu, item_bytes = not isinstance(value, np.ndarray), np.dtype(interface["typestr"]).itemsize
    _check_layout(argument, interface, on_gpu)
    size = _math.prod(shape) * item_bytes
    if size and not _is_contiguous(shape, interface.get("strides"), item_bytes):
        raise _refusal(f"{name} is not contiguous in C order", "pass a copy from np.ascontiguousarray() or .contiguous()")
    if argument.writable and read_only:
        raise _refusal(f"{name} is read-only, and the kernel may write it", "pass a copy")
    padded_size = _round_up(size, argument.bounds.element_bytes) if argument.padded else size
    argument.bounds.check(padded_size)
    return _Span(address, size, padded_size, on_gpu)


def _check_layout(argument: _Argument, interface: _Mapping[str, _Any], on_gpu: bool) -> None:
    name, wanted = argument.bounds.name, argument.dtype
    dtype, shape = np.dtype(interface["typestr"]), tuple(interface["shape"])
    if argument.takes_bytes and dtype == np.uint8:
        return
    if wanted.names is not None:
        # PyTorch has no structs, so there each is a row of bytes.
        in_rows = on_gpu and dtype == np.uint8 and len(shape) > 1 and shape[-1] == wanted.itemsize
        if not in_rows and (dtype.itemsize != wanted.itemsize or interface.get("descr") != wanted.descr):
            fix = f"use this module's dtype for it, or on a GPU rows of {wanted.itemsize} uint8"
            raise _refusal(f"{name} holds {argument.type_name}, and is given another layout", fix)
    # The interfaces have no name for bfloat16, and give it as two bytes.
    elif dtype != wanted and not (argument.type_name == "bf16" and dtype == np.dtype("V2")):
        raise _refusal(f"{name} holds {argument.type_name}, and is given {dtype}", f"pass an array of {wanted}")
    elif argument.lanes > 1 and len(shape) > 1 and shape[-1] != argument.lanes:
        raise _refusal(f"{name} holds {argument.type_name}, and has the shape {shape}", f"give it a last axis of {argument.lanes}")


def _is_contiguous(shape: tuple[int, ...], strides: _Sequence[int] | None, item_bytes: int) -> bool:
    return strides is None or all(
        shape[axis] == 1 or stride == item_bytes * _math.prod(shape[axis + 1 :]) for axis, stride in enumerate(strides)
    )
