"""The machine-level pieces that kernels are made of: indices, bits, copies and luck."""

from typing import Any

import numpy as np
from llvmlite import ir

from boardgen.runtime.compiling import inline, instruction

ix = np.uint64
"""Wraps an index that is never negative, which spares the test for counting from the end."""

_STRIDE = np.uint64(0xA0761D6478BD642F)
_SALT = np.uint64(0xE7037ED1A0B428DB)

_BIT = ir.IntType(1)
_CHUNK_BITS = 12
_CHUNK = (1 << _CHUNK_BITS) - 1
_CLEAR_BITS = ~np.arange(_CHUNK + 1)[:, None] >> np.arange(_CHUNK_BITS) & 1
_NTH_BIT = np.argsort(_CLEAR_BITS, kind="stable").astype(np.int8)


@instruction
def _fold(builder: Any, first: Any, second: Any) -> Any:
    """The two halves of a 128-bit product, exclusive-ored."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(first, wide), builder.zext(second, wide))
    return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), first.type)


@inline
def draw(key: int, index: int) -> int:
    """The 64 random bits at `index` in the stream `key`, by Wang Yi's wyrand. A draw can be another stream's key."""
    counter = np.uint64(key) + np.uint64(index) * _STRIDE
    return _fold(counter, counter ^ _SALT)


@inline
def below(bits: int, count: int) -> int:
    """A number under `count`, from the top half of a draw."""
    return ((bits >> 32) & 0xFFFFFFFF) * count >> 32


@inline
def nth_bit(bits: int, n: int) -> int:
    """The place of a set bit, counting set bits from 0."""
    skipped = 0
    while n >= count_bits(bits & _CHUNK):
        n -= count_bits(bits & _CHUNK)
        bits >>= _CHUNK_BITS
        skipped += _CHUNK_BITS
    return skipped + _NTH_BIT[ix(bits & _CHUNK), ix(n)]


@instruction
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The place of the lowest set bit."""
    return builder.cttz(bits, _BIT(1))


@instruction
def count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@instruction
def copy_start(builder: Any, target: Any, source: Any, size: Any) -> Any:
    """Copy the first `size` bytes of one record over another."""
    memory = ir.IntType(8).as_pointer()
    copy = builder.module.declare_intrinsic("llvm.memcpy", [memory, memory, size.type])
    builder.call(copy, [builder.bitcast(target, memory), builder.bitcast(source, memory), size, _BIT(0)])
    return size
