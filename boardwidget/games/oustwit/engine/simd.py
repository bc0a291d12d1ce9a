"""The vector operations that Numba lacks, as portable LLVM instructions.

LLVM maps each to what the processor has (AVX2, SSE or NEON). All of it is integer
arithmetic, so every machine computes the same result.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ....solver.compiled.compiler import intrinsic

I16, I32, I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)


def _vector(builder: Any, pointer: Any, element: Any, lanes: int) -> Any:
    return builder.bitcast(pointer, ir.VectorType(element, lanes).as_pointer())


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(I32, len(lanes))(lanes))


def _data(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    arrays = zip(signature.args, args, strict=False)
    return [context.make_array(kind)(context, builder, array).data for kind, array in arrays]


@intrinsic
def multiply_add(_: Any, sums: Any, inputs: Any, weights: Any, biases: Any) -> Any:
    """One dense layer: `sums[j] = biases[j] + sum(inputs[2*i + k] * weights[i, j, k])`.

    Inputs and weights are 16 bits wide and come in pairs, since processors multiply and
    add such pairs in one instruction. All four arrays are fields of records.
    """
    pairs, width, _ = weights.shape
    lanes = 8

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums, inputs, weights, biases = _data(context, builder, signature, args)
        sums, biases = (_vector(builder, data, I32, lanes) for data in (sums, biases))
        inputs, weights = (
            _vector(builder, inputs, I32, 1),
            _vector(builder, weights, I16, 2 * lanes),
        )
        blocks = [I64(block) for block in range(width // lanes)]
        wide = ir.VectorType(I32, 2 * lanes)

        def load(pointer: Any, index: Any) -> Any:
            return builder.load(builder.gep(pointer, [index]), align=2)

        totals = [cgutils.alloca_once_value(builder, load(biases, block)) for block in blocks]
        with cgutils.for_range(builder, I64(pairs)) as loop:
            pair = _pick(builder, load(inputs, loop.index), [0] * lanes)
            pair = builder.sext(builder.bitcast(pair, ir.VectorType(I16, 2 * lanes)), wide)
            row = builder.mul(loop.index, I64(len(blocks)))
            for block, total in zip(blocks, totals, strict=True):
                products = builder.mul(
                    pair, builder.sext(load(weights, builder.add(row, block)), wide)
                )
                even, odd = (_pick(builder, products, [*range(k, 2 * lanes, 2)]) for k in (0, 1))
                builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
        for block, total in zip(blocks, totals, strict=True):
            builder.store(builder.load(total), builder.gep(sums, [block]), align=2)

    return types.none(sums, inputs, weights, biases), emit


@intrinsic
def sum_rows(_: Any, sums: Any, rows: Any, indices: Any, length: Any) -> Any:
    """`sums = rows[indices[:length]].sum(axis=0)`, for 16-bit fields of records."""
    (width,) = sums.shape

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums, rows, indices = _data(context, builder, signature, args[:3])
        sums, rows = (_vector(builder, data, I16, width) for data in (sums, rows))
        total = cgutils.alloca_once_value(builder, ir.VectorType(I16, width)(None))
        with cgutils.for_range(builder, args[3]) as loop:
            index = builder.load(builder.gep(indices, [loop.index]))
            row = builder.load(builder.gep(rows, [index]), align=2)
            builder.store(builder.add(builder.load(total), row), total)
        builder.store(builder.load(total), sums, align=2)

    return types.none(sums, rows, indices, types.int64), emit
