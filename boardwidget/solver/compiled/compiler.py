"""How kernels are compiled, and cached on disk. A fault in the cache costs only time."""

import atexit
import logging
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from llvmlite.binding import ffi
from numba import config, extending, njit
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.core.typeinfer import register_dispatcher

from .sources import name_apart, source_hash

Function = TypeVar("Function", bound=Callable[..., Any])

if vars(config)["DISABLE_JIT"]:
    raise ImportError("NUMBA_DISABLE_JIT is set, and kernels run only as compiled code.")

# Kernels allocate nothing, so they can do without reference counts.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# A process that exits while another thread is inside LLVM can crash. Taking LLVM's lock
# waits for that one call, not for the whole compilation.
atexit.register(ffi.lib._lock.__enter__)


class _Cache(FunctionCache):
    """Numba's cache, keyed on all that the kernel is made of."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file._source_stamp = source_hash(function)

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        """Numba's own adds a closure's contents, pickled differently by every process."""
        return sig, codegen.magic_tuple()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Numba's own first imports all that it can compile, which doubles the time to load."""
        rtsys.initialize(target_context)  # the symbols that compiled code may call
        try:
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # unpickling a damaged file can raise anything
            _warn_once("The compiled code's cache was damaged, so it is being compiled again.")
            self._try_writing(self.flush)
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        self._try_writing(super().save_overload, sig, data)

    def _try_writing(self, write: Callable[..., None], *arguments: Any) -> None:
        try:
            write(*arguments)
        except OSError:
            self.disable()  # type: ignore[no-untyped-call]
            _warn_uncached()


@cache
def _warn_once(message: str) -> None:
    logging.getLogger(__package__).warning(message)


def _warn_uncached() -> None:
    _warn_once(
        "The compiled code cannot be cached, so each process compiles it again. "
        "Set NUMBA_CACHE_DIR to a folder that can be written and has room."
    )


def inlined(function: Function) -> Function:
    """Compile a helper into the kernels that call it."""
    name_apart(function)
    return cast(Function, njit(forceinline=True, **OPTIONS)(function))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's `intrinsic`. Callers leave out the definition's first argument."""
    return extending.intrinsic(definition)


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile, or load from disk, a function that Python calls without the GIL.

    No kernel may call another: Numba's cache crashes on a call to a recursive one.
    A kernel may be a closure over `inlined` functions and constants: each is cached apart.
    """

    def compile(function: Function) -> Function:
        name_apart(function)
        compiled: Any = njit(nogil=True, **OPTIONS)(function)
        try:
            compiled._cache = _Cache(function)
        except RuntimeError:  # Numba found no folder that it can write
            _warn_uncached()
        with register_dispatcher(compiled):  # so that it can call itself
            compiled.compile(signature)
        compiled.disable_compile()
        return cast(Function, compiled)

    return compile
