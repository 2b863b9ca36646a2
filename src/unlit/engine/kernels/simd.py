"""A vector type for Numba, so that kernels need not hope for the auto-vectoriser.

A vector is 32 bytes of one integer type. LLVM turns it into AVX2, AVX-512, pairs of SSE or NEON
registers, or scalar code, as the processor allows. Each function below runs at compile time: it
is given the types of the arguments, and returns the result's type and a way to generate the code.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

BYTES = 32


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.lanes = BYTES * 8 // dtype.bitwidth
        self.llvm = ir.VectorType(ir.IntType(dtype.bitwidth), self.lanes)
        super().__init__(f"Vector({dtype})")


register_model(Vector)(lambda manager, vector: models.PrimitiveModel(manager, vector, vector.llvm))

_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    data = context.make_array(array)(context, builder, args[0]).data
    index = context.cast(builder, args[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(data, [index]), Vector(array.dtype).llvm.as_pointer())


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = args[0].type
    suffix = f"v{kind.count}{kind.element}" if isinstance(kind, ir.VectorType) else str(kind)
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return builder.call(function, args)


@_intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """The vector that starts `index` elements into a contiguous array. Nothing is checked."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=1)

    return Vector(array.dtype)(array, index), generate


@_intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=1)

    return types.void(array, index, vector), generate


@_intrinsic
def splat(_: Any, array: Any, value: Any) -> Any:
    """`value` in every lane of a vector of the array's type."""
    vector = Vector(array.dtype)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        scalar = context.cast(builder, args[1], signature.args[1], vector.dtype)
        first = builder.insert_element(vector.llvm(ir.Undefined), scalar, ir.IntType(32)(0))
        return builder.shuffle_vector(
            first, first, ir.VectorType(ir.IntType(32), vector.lanes)(None)
        )

    return vector(array, value), generate


@_intrinsic
def popcount(_: Any, value: Any) -> Any:
    """The set bits of an integer, or of each lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, "ctpop", args[0].type, args[0])

    return value(value), generate


@_intrinsic
def minimum(_: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, "smin" if one.dtype.signed else "umin", one.llvm, *args)

    return one(one, other), generate


@_intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes, which must not be negative."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.IntType(max(32, vector.dtype.bitwidth))
        lanes = builder.zext(args[0], ir.VectorType(wide, vector.lanes))
        return builder.zext(_call(builder, "vector.reduce.add", wide, lanes), ir.IntType(64))

    return types.int64(vector), generate


@_intrinsic
def at_most(_: Any, one: Any, other: Any) -> Any:
    """A mask with a bit for each lane in which `one` is at most `other`, taken as signed."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        mask = builder.bitcast(builder.icmp_signed("<=", *args), ir.IntType(one.lanes))
        return builder.zext(mask, ir.IntType(64))

    return types.int64(one, other), generate


def _define(operation: Callable[..., Any], instruction: str) -> None:
    def result_type(one: Any, other: Any) -> Any:
        return one if isinstance(one, Vector) and one == other else None

    type_callable(operation)(lambda _: result_type)
    lower_builtin(operation, Vector, Vector)(
        lambda context, builder, signature, args: getattr(builder, instruction)(*args)
    )


for _name in ("add", "sub", "mul", "xor", "and_", "or_"):
    _define(getattr(operator, _name), _name)
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
