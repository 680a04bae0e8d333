"""Tells a Spark Connect server of a block, by a tag of the thread and a setting of the session."""

from __future__ import annotations

import uuid
from typing import Any, Callable

from pyspark.errors import AnalysisException

from punctual._builder import PLUGIN
from punctual._values import NotLoadedError, Outcome

NO_OUTCOMES = "Spark Connect returns no outcomes. They are in the server's log and its Punctual tab"

_BLOCK = "spark.punctual-block."  # As the plugin's ScopeTag reads it.

# Spark works a query of VALUES out in its driver, so this waits for no slot.
_CHECK = """
    SELECT java_method('dev.punctual.spark.Clients', 'isLoaded'),
      java_method('dev.punctual.spark.Clients', 'faultIn', ?)
    FROM VALUES (0)
"""


class Deadline:
    def __init__(self, spark: Any, text: str) -> None:
        _check(spark, text)
        self._spark = spark
        self._text = text

    def open(self) -> Callable[[], None]:
        block = _BLOCK + uuid.uuid4().hex
        self._spark.conf.set(block, self._text)
        self._spark.addTag(block)

        def close() -> None:
            self._spark.removeTag(block)
            self._spark.conf.unset(block)

        return close

    def outcomes(self) -> list[Outcome]:
        raise NotImplementedError(NO_OUTCOMES)


def _check(spark: Any, text: str) -> None:
    missing = NotLoadedError(
        "Punctual's plugin is not loaded in this Spark Connect server. Start the server with "
        f"--jars punctual.jar --conf spark.plugins={PLUGIN}"
    )
    try:
        loaded, fault = spark.sql(_CHECK, args=[text]).collect()[0]
    except AnalysisException as no_such_class:
        raise missing from no_such_class
    if loaded != "true":
        raise missing
    if fault:
        raise ValueError(fault)
