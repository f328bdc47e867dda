"""Keeps numpy on one core. On matrices this small its threads gain nothing, and on a busy machine they cost dearly."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial


@contextmanager
def one_core() -> Iterator[None]:
    with _limiter()():
        yield


@cache
def _limiter() -> Callable[[], AbstractContextManager[object]]:
    try:
        from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]
    except ImportError:  # a browser's Python has no threads to limit
        return nullcontext
    return partial(ThreadpoolController().limit, limits=1, user_api="blas")
