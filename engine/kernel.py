"""How Python functions become machine code."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core import config
from numba.extending import register_jitable

from engine.code_cache import CheckedCache, SharedLocator
from engine.folders import PROJECT_ROOT, cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_ENGINE_IMPORT = re.compile(rb"^from (engine[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# Left unsaid, `_nrt` would be inherited from whichever caller happened to compile a kernel first.
_DEFAULTS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": True}


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Function | None = None, /, **options: Any) -> Function | Callable[[Function], Function]:
    """Compile on first use, release the GIL, and keep the machine code in the cache folder."""

    def compile_lazily(source: Function) -> Function:
        # Numba misses a change to a callee in another file, so each state of the sources gets its own folder.
        digest = _source_digest(Path(source.__code__.co_filename))
        outer_settings = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
        config.CACHE_DIR = str(cache_folder() / "code" / digest)
        config.CACHE_LOCATOR_CLASSES = f"{SharedLocator.__module__}.{SharedLocator.__name__}"
        try:
            dispatcher = numba.njit(**_DEFAULTS | options | {"cache": False})(source)
            if options.get("cache", True):
                dispatcher._cache = CheckedCache(source)
            return cast(Function, dispatcher)
        finally:
            config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = outer_settings

    return compile_lazily(function) if function else compile_lazily


# For the parts of a kernel that Python never calls: pasted into their callers, or compiled apart.
inlined = kernel(_nrt=False, forceinline=True, no_cpython_wrapper=True, cache=False)
inner = kernel(_nrt=False, no_cpython_wrapper=True, cache=False)


def portable(function: Function) -> Function:
    """Run as plain Python when Python calls, and as machine code when a kernel does."""
    return cast(Function, register_jitable(error_model="numpy")(function))


@cache
def _source_digest(module: Path) -> str:
    """A hash of a module and of every engine module that it imports, however indirectly."""
    seen, waiting = {module}, [module]
    while waiting:
        found = _read_module(waiting.pop())[1] - seen
        seen |= found
        waiting += found
    return hashlib.sha256(b"".join(sorted(_read_module(path)[0] for path in seen))).hexdigest()[:20]


@cache
def _read_module(module: Path) -> tuple[bytes, frozenset[Path]]:
    """A module's hash, and the engine modules that it imports."""
    source = module.read_bytes()
    candidates = []
    for package, names in _ENGINE_IMPORT.findall(source):
        stem = PROJECT_ROOT.joinpath(*package.decode().split("."))
        candidates.append(stem.with_suffix(".py"))
        if stem.is_dir():
            candidates += [stem / f"{name}.py" for name in re.findall(r"\w+", names.decode())]
    # Compiled code names its module, so a file that has moved must not find the code of its old place.
    named = f"{module.parent.name}/{module.name}".encode() + source
    return hashlib.sha256(named).digest(), frozenset(path for path in candidates if path.is_file())
