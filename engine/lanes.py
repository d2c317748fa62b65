"""Explicit SIMD for kernels: a value of several float32 lanes, which LLVM lowers for any CPU.

Lanes take + - * / with each other or with a number. Loads and stores treat a C-contiguous float32 array as
flat, count in units of their own width, and do not check bounds. Everything here works only inside kernels.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from engine.arrays import Floats

BATCH = 16  # lanes when each is a terminal
BLOCK = 32  # lanes when each is a holding
STRIP = 8  # rows of a matrix product that are summed side by side, which hides the delay of an addition
BYTE_LANES = _CACHE_LINE = 64
_FUSE = ("contract",)  # lets a multiply and an add become one instruction

Lanes = Any


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes{width}")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(manager, lanes, ir.VectorType(ir.FloatType(), lanes.width))


def aligned_zeros(*shape: int) -> Floats:
    """An array that starts on a cache line, so that no load straddles two."""
    size = int(np.prod(shape))
    memory = np.zeros(size + _CACHE_LINE // 4, np.float32)
    start = -memory.ctypes.data % _CACHE_LINE // 4
    return memory[start : start + size].reshape(shape)


def _operation(typer: Callable[..., Any]) -> Any:
    return intrinsic(typer)


def _address(context: Any, builder: Any, signature: Any, arguments: Any, width: int, first: int = 0) -> Any:
    """Where the lanes are, for the array at argument `first` and the index after it."""
    data = context.make_array(signature.args[first])(context, builder, arguments[first]).data
    index = context.cast(builder, arguments[first + 1], signature.args[first + 1], types.intp)
    return builder.gep(_vector_pointer(builder, data, width), [index])


def _vector_pointer(builder: Any, address: Any, width: int) -> Any:
    return builder.bitcast(address, ir.VectorType(ir.FloatType(), width).as_pointer())


def _integers(bits: int, width: int) -> Any:
    return ir.VectorType(ir.IntType(bits), width)


def _shuffle(builder: Any, left: Any, right: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(ir.IntType(32), len(picks)), picks))


def _repeat(builder: Any, number: Any, width: int) -> Any:
    single = builder.insert_element(ir.VectorType(number.type, 1)(None), number, ir.IntType(32)(0))
    return _shuffle(builder, single, single, [0] * width)


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    if isinstance(kind, _LanesType):
        return value
    return _repeat(builder, context.cast(builder, value, kind, types.float32), width)


def _loader(width: int) -> Any:
    def typer(_context: Any, array: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.load(_address(context, builder, signature, arguments, width), align=4)

        return _LanesType(width)(array, index), emit

    return _operation(typer)


def _filler(width: int) -> Any:
    def typer(_context: Any, number: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return _as_lanes(context, builder, arguments[0], number, width)

        return _LanesType(width)(number), emit

    return _operation(typer)


def _lanewise(combine: Callable[[Any, Any, Any], Any]) -> Any:
    def typer(_context: Any, left: Any, right: Any) -> Any:
        result = left if isinstance(left, _LanesType) else right

        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            first = _as_lanes(context, builder, arguments[0], left, result.width)
            return combine(builder, first, _as_lanes(context, builder, arguments[1], right, result.width))

        return result(left, right), emit

    return _operation(typer)


def _define_operator(instruction: str, *operators: Callable[[Any, Any], Any]) -> None:
    compute = _lanewise(lambda builder, left, right: getattr(builder, instruction)(left, right, flags=_FUSE))

    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba wants the lambda's exact signature
        if isinstance(left, _LanesType) or isinstance(right, _LanesType):
            return lambda left, right: compute(left, right)
        return None

    for python_operator in operators:
        overload(python_operator)(choose)


_define_operator("fadd", operator.add, operator.iadd)
_define_operator("fsub", operator.sub, operator.isub)
_define_operator("fmul", operator.mul, operator.imul)
_define_operator("fdiv", operator.truediv)

load_batch, load_block = _loader(BATCH), _loader(BLOCK)
fill_batch, fill_block = _filler(BATCH), _filler(BLOCK)
larger = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
smaller = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
# 1 in the lanes where the first is the larger, else 0
exceeds = _lanewise(lambda builder, a, b: builder.uitofp(builder.fcmp_ordered(">", a, b), a.type))


@_operation
def store(_context: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments, lanes.width), align=4)

    return types.void(array, index, lanes), emit


@_operation
def lane_sum(_context: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        sums, half = arguments[0], lanes.width // 2
        while half:
            low, high = (_shuffle(builder, sums, sums, list(range(at, at + half))) for at in (0, half))
            sums, half = builder.fadd(low, high), half // 2
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float32(lanes), emit


@_operation
def gather_block(_context: Any, array: Any, start: Any, offsets: Any) -> Any:
    """`array[start + offsets]`, counting in single numbers, for a block of int32 offsets."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        number, single = ir.IntType(32), ir.FloatType()
        data, listed = (
            context.make_array(signature.args[at])(context, builder, arguments[at]).data for at in (0, 2)
        )
        first = builder.gep(data, [context.cast(builder, arguments[1], start, types.intp)])
        steps = builder.load(builder.bitcast(listed, ir.VectorType(number, BLOCK).as_pointer()), align=4)
        addresses = builder.gep(first, [steps], source_etype=single)
        addresses.type = ir.VectorType(first.type, BLOCK)  # llvmlite does not work that out
        lanes, mask = ir.VectorType(single, BLOCK), ir.VectorType(ir.IntType(1), BLOCK)
        kind = ir.FunctionType(lanes, [addresses.type, number, mask, lanes])
        gather = builder.module.declare_intrinsic(f"llvm.masked.gather.v{BLOCK}f32.v{BLOCK}p0", fnty=kind)
        return builder.call(gather, [addresses, number(4), mask([1] * BLOCK), lanes(None)])

    return _LanesType(BLOCK)(array, start, offsets), emit


@_operation
def repeat_batch(_context: Any, array: Any, index: Any) -> Any:
    """One number in every lane. The index counts in single numbers."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        single = builder.load(_address(context, builder, signature, arguments, 1), align=4)
        return _shuffle(builder, single, single, [0] * BATCH)

    return _LanesType(BATCH)(array, index), emit


@_operation
def rounded(_context: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(arguments[0].type, [arguments[0].type])
        return builder.call(
            builder.module.declare_intrinsic(f"llvm.rint.v{lanes.width}f32", fnty=kind), arguments
        )

    return lanes(lanes), emit


@_operation
def store_shorts(_context: Any, array: Any, index: Any, first: Any, second: Any) -> Any:
    """Two batches of whole numbers, in turns, as the [BATCH, 2] int16 that `multiply_shorts` takes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        turns = [lane + BATCH * half for lane in range(BATCH) for half in range(2)]
        whole = builder.fptosi(_shuffle(builder, arguments[2], arguments[3], turns), _integers(32, 2 * BATCH))
        shorts = builder.trunc(whole, _integers(16, 2 * BATCH))
        address = _address(context, builder, signature, arguments, BATCH)
        builder.store(shorts, builder.bitcast(address, shorts.type.as_pointer()), align=2)

    return types.void(array, index, first, second), emit


@_operation
def multiply_shorts(_context: Any, left: Any, right: Any, product: Any) -> Any:
    """Int16 [pair, STRIP, 2] times int16 [pair, BATCH, 2] gives float32 [STRIP, BATCH]. Sums must fit int32.

    CPUs multiply two int16 and add both to a lane in one step, so this is twice as fast as float32.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        arrays = [
            context.make_array(kind)(context, builder, own)
            for kind, own in zip(signature.args, arguments, strict=True)
        ]
        shorts, wide, narrow = _integers(16, 2 * BATCH), _integers(32, 2 * BATCH), _integers(32, BATCH)
        pairs = builder.bitcast(arrays[0].data, ir.IntType(32).as_pointer())
        batches = builder.bitcast(arrays[1].data, shorts.as_pointer())
        sums = [cgutils.alloca_once_value(builder, narrow(None)) for _ in range(STRIP)]
        with cgutils.for_range(builder, builder.extract_value(arrays[0].shape, 0)) as loop:
            batch = builder.sext(builder.load(builder.gep(batches, [loop.index]), align=2), wide)
            strip = builder.gep(pairs, [builder.mul(loop.index, loop.index.type(STRIP))])
            for row, total in enumerate(sums):
                pair = _repeat(builder, builder.load(cgutils.gep(builder, strip, row), align=2), BATCH)
                both = builder.mul(batch, builder.sext(builder.bitcast(pair, shorts), wide))
                halves = (_shuffle(builder, both, both, list(range(at, 2 * BATCH, 2))) for at in range(2))
                builder.store(builder.add(builder.load(total), builder.add(*halves)), total)
        rows = _vector_pointer(builder, arrays[2].data, BATCH)
        for row, total in enumerate(sums):
            lanes = builder.sitofp(builder.load(total), ir.VectorType(ir.FloatType(), BATCH))
            builder.store(lanes, cgutils.gep(builder, rows, row), align=4)

    return types.void(left, right, product), emit


@_operation
def net_larger(_context: Any, left: Any, index: Any, right: Any, other_index: Any) -> Any:
    """Among BYTE_LANES of two int8 arrays: in how many the left is larger, less in how many it is smaller."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.VectorType(ir.IntType(8), BYTE_LANES).as_pointer()
        places = (_address(context, builder, signature, arguments, BYTE_LANES // 4, at) for at in (0, 2))
        first, second = (builder.load(builder.bitcast(place, kind), align=1) for place in places)
        more, less = (
            builder.ctpop(builder.bitcast(builder.icmp_signed(test, first, second), ir.IntType(BYTE_LANES)))
            for test in "><"
        )
        return builder.sub(more, less)

    return types.int64(left, index, right, other_index), emit


@_operation
def prefetch_block(_context: Any, array: Any, index: Any) -> Any:
    """Start fetching a block from memory. An index past the end does no harm."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        byte_pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        start = builder.bitcast(_address(context, builder, signature, arguments, BLOCK), byte_pointer)
        kind = ir.FunctionType(ir.VoidType(), [byte_pointer, number, number, number])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        for offset in range(0, 4 * BLOCK, _CACHE_LINE):
            # For reading, into the second-level cache, as data.
            builder.call(prefetch, [builder.gep(start, [number(offset)]), number(0), number(2), number(1)])

    return types.void(array, index), emit


def _transpose_square(builder: Any, rows: list[Any]) -> list[Any]:
    """Transpose in registers, by swapping the off-diagonal corners of ever smaller squares."""
    for side in (8, 4, 2, 1):
        upper = [lane - side + BATCH if lane & side else lane for lane in range(BATCH)]
        lower = [lane + BATCH if lane & side else lane + side for lane in range(BATCH)]
        rows = [
            _shuffle(builder, rows[row & ~side], rows[row | side], lower if row & side else upper)
            for row in range(BATCH)
        ]
    return rows


def _transposer(from_blocks: bool) -> Any:
    def typer(_context: Any, source: Any, source_index: Any, target: Any, target_index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            def at(first: int, in_blocks: bool, square: int, row: int) -> Any:
                start = _address(context, builder, signature, arguments, BLOCK if in_blocks else BATCH, first)
                step = row * (BLOCK // BATCH) + square if in_blocks else square * BATCH + row
                return builder.gep(_vector_pointer(builder, start, BATCH), [ir.IntType(32)(step)])

            for square in range(BLOCK // BATCH):
                rows = [builder.load(at(0, from_blocks, square, row), align=4) for row in range(BATCH)]
                for row, lanes in enumerate(_transpose_square(builder, rows)):
                    builder.store(lanes, at(2, not from_blocks, square, row), align=4)

        return types.void(source, source_index, target, target_index), emit

    return _operation(typer)


# (source, index, target, index): BATCH consecutive blocks become BLOCK consecutive batches, and back.
blocks_to_batches, batches_to_blocks = _transposer(from_blocks=True), _transposer(from_blocks=False)
