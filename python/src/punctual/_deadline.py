"""Deadlines for blocks and functions."""

from __future__ import annotations

import threading
from contextlib import ContextDecorator
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Callable

from punctual import _classic, _connect
from punctual._values import Outcome

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession
    from pyspark.sql.connect.session import SparkSession as ConnectSession


class _OpenBlocks(threading.local):
    def __init__(self) -> None:
        self.closers: list[Callable[[], None]] = []


class Deadline(ContextDecorator):
    """A deadline for the queries of a `with` block, or of each call of a function that it wraps.

    It ends with the block, even after an exception; only a stream started inside keeps it. Blocks
    may be nested, and the earliest deadline holds. It is reusable, on many threads at once.
    """

    def __init__(self, backend: _classic.Deadline | _connect.Deadline) -> None:
        self._backend = backend
        self._blocks = _OpenBlocks()

    def __enter__(self) -> Deadline:
        self._blocks.closers.append(self._backend.open())
        return self

    def __exit__(self, *failure: object) -> None:
        close = self._blocks.closers.pop()
        close()

    def outcomes(self) -> list[Outcome]:
        """How its last thousand queries ended, in that order. Not available on Spark Connect."""
        return self._backend.outcomes()


def deadline(spark: SparkSession | ConnectSession, due: str | timedelta | datetime) -> Deadline:
    """Makes a deadline: a duration, which starts anew for each query, or an instant for them all.

    Args:
        spark: a classic session, or one of Spark Connect.
        due: as in "90s", "1h30m" or "2030-06-01T06:00:00+02:00". A datetime needs its time zone.

    Raises:
        ValueError: if `due` is malformed or ambiguous.
        NotLoadedError: if Spark runs without the plugin.
    """
    kind = _connect if _is_connect(spark) else _classic
    return Deadline(kind.Deadline(spark, _text(due)))


def outcomes(spark: SparkSession) -> DataFrame:
    """The application's latest outcomes, one row for each query. Not available on Spark Connect."""
    if _is_connect(spark):
        raise NotImplementedError(_connect.NO_OUTCOMES)
    return _classic.outcomes_table(spark)


def _is_connect(spark: object) -> bool:
    if not hasattr(spark, "sql"):
        raise TypeError(f"The first argument must be a SparkSession, and is {spark!r}")
    return hasattr(spark, "_client")


def _text(due: object) -> str:
    if isinstance(due, timedelta):
        return f"{due // timedelta(milliseconds=1)}ms"
    if isinstance(due, datetime):
        return due.isoformat()
    if isinstance(due, str):
        return due
    raise TypeError(f"A deadline is a text such as '30s', a timedelta or a datetime, not {due!r}")
