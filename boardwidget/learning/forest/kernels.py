"""tree.py, compiled. It knows no rules, so one compilation serves every game."""

from numba import b1, f4, f8, from_dtype, i1, i8, void

from ...solver.compiled.compiler import kernel
from . import tree

_nodes, _indices = from_dtype(tree.NODE)[::1], i8[::1]

select = kernel(void(_nodes, f8, _indices, _indices, _indices))(tree.select)
expand = kernel(
    i8(_nodes, i8, _indices, i8, i1[::1], f4[::1], b1[::1], b1[:, ::1], f8[:, ::1], f8[::1])
)(tree.expand)
