"""tree.py, compiled. It knows no rules, so one compilation serves every game."""

from numba import from_dtype, types
from numba.types import b1, f4, f8, i1, i8

from ...solver.compiled.compiler import kernel
from . import tree

_nodes, _indices = from_dtype(tree.NODE)[::1], i8[::1]  # type: ignore[no-untyped-call]

select = kernel(types.void(_nodes, f8, _indices, _indices, _indices))(tree.select)
expand = kernel(
    i8(_nodes, i8, _indices, i8, i1[::1], f4[::1], b1[::1], b1[:, ::1], f8[:, ::1], f8[::1])
)(tree.expand)
