"""The CPU's bit-counting instructions, for use inside kernels."""

from typing import Any

from numba import types
from numba.extending import intrinsic, overload


def count_bits(bits: int) -> int:
    """How many bits are set."""
    return int(bits).bit_count()


def top_bit(bits: int) -> int:
    """The position of the highest set bit, or -1 when none is set."""
    return int(bits).bit_length() - 1


def _popcount(context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _leading_zeros(context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


_POPCOUNT, _LEADING_ZEROS = intrinsic(_popcount), intrinsic(_leading_zeros)
overload(count_bits)(lambda bits: lambda bits: _POPCOUNT(bits))
overload(top_bit)(lambda bits: lambda bits: 63 - _LEADING_ZEROS(bits))
