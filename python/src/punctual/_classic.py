"""Calls the Java API in the driver's JVM, where PySpark gives each Python thread one of its own."""

from __future__ import annotations

from datetime import datetime, timedelta, timezone
from typing import Any, Callable

from pyspark.sql import DataFrame

from punctual._builder import PLUGIN
from punctual._values import NotLoadedError, Outcome

_EPOCH = datetime.fromtimestamp(0, timezone.utc)


class Deadline:
    def __init__(self, spark: Any, text: str) -> None:
        punctual = _punctual(spark)
        if fault := spark._jvm.dev.punctual.spark.Clients.faultIn(text):
            raise ValueError(fault)
        self._java = punctual.deadline(text)

    def open(self) -> Callable[[], None]:
        close: Callable[[], None] = self._java.open().close
        return close

    def outcomes(self) -> list[Outcome]:
        return [
            Outcome(
                query=each.query(),
                verdict=each.verdict().name(),
                start=_time(each.start()),
                end=_time(each.end()),
                deadline=_time(each.deadline()),
                cause=each.cause().get().name() if each.cause().isPresent() else None,
                explanation=each.explanation(),
                line=each.toString(),
            )
            for each in self._java.outcomes()
        ]


def outcomes_table(spark: Any) -> DataFrame:
    return DataFrame(_punctual(spark).outcomesTable(spark._jsparkSession), spark)


def _punctual(spark: Any) -> Any:
    from py4j.java_gateway import JavaClass  # A client for Connect alone has no Py4J.

    java = spark._jvm.System.getProperty("java.specification.version")
    if float(java) < 17:
        raise NotLoadedError(f"Punctual needs Java 17 or later, and Spark runs on Java {java}")
    context = spark._jsparkSession.sparkContext()
    api = spark._jvm.dev.punctual.spark.Punctual
    if context.isStopped():
        raise RuntimeError("This SparkSession has stopped")
    if not isinstance(api, JavaClass) or not api.isLoaded(context):
        raise NotLoadedError(
            "Punctual's plugin is not loaded. Make the first session with "
            "punctual.configure(SparkSession.builder).getOrCreate(), or start Spark with "
            f'--jars "$(python -m punctual)" --conf spark.plugins={PLUGIN}'
        )
    return api.of(context)


def _time(instant: Any) -> datetime:
    return _EPOCH + timedelta(milliseconds=instant.toEpochMilli())
