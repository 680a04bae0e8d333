"""Starts Spark with the plugin."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession

PLUGIN = "dev.punctual.spark.PunctualPlugin"
EXTENSION = "dev.punctual.spark.PunctualExtension"

_CONNECT_VARIABLES = {"SPARK_REMOTE", "SPARK_CONNECT_MODE_ENABLED"}


def jar() -> Path:
    """The plugin's jar: the one that this package carries, or else that of its checkout."""
    package = Path(__file__).resolve().parent
    for path in ("punctual.jar", "../../../spark-plugin/target/punctual.jar"):
        if (package / path).is_file():
            return (package / path).resolve()
    raise FileNotFoundError(
        f"There is no punctual.jar in {package}. Install the package with pip, "
        "or run bin/punctual jar in its checkout"
    )


def configure(builder: SparkSession.Builder) -> SparkSession.Builder:
    """Returns a copy of a builder, whose session will have the plugin and the DEADLINE hint.

    Your own jars, plugins and extensions stay, wherever they were set. It cannot change a Spark
    that already runs, such as a Connect server.
    """
    return _Builder().config(map=builder._options)


class _Builder(SparkSession.Builder):
    def getOrCreate(self) -> SparkSession:
        options = self._options
        remote = "spark.remote" in options or _CONNECT_VARIABLES & os.environ.keys()
        added = {} if remote else _prepare_jvm(options)
        return SparkSession.Builder().config(map={**options, **added}).getOrCreate()


def _prepare_jvm(options: dict[str, Any]) -> dict[str, str]:
    """Starts or joins the JVM as `getOrCreate` would, and returns the settings to add.

    Only the JVM knows what spark-defaults.conf and spark-submit have set.
    """
    from pyspark import SparkConf, SparkContext  # A client for Connect alone has neither.

    if SparkContext._active_spark_context is not None:
        return {}
    SparkContext._ensure_initialized(conf=SparkConf().setAll(list(options.items())))
    conf = SparkConf().setAll(list(options.items()))
    jvm: Any = SparkContext._jvm
    added = {"spark.plugins": PLUGIN, "spark.sql.extensions": EXTENSION}

    # The driver's class path is fixed by now, but Spark's loader of users' jars takes more.
    loader = jvm.Thread.currentThread().getContextClassLoader()
    ours = jvm.java.io.File(str(jar())).toURI()
    found = loader.getResource(PLUGIN.replace(".", "/") + ".class")
    if found is None:
        loader.addURL(ours.toURL())
    if found is None or ours.toString() in found.toString():
        added["spark.jars"] = jar().as_uri()
    return {key: _including(conf.get(key, "") or "", item) for key, item in added.items()}


def _including(items: str, item: str) -> str:
    each = (entry.strip() for entry in [*items.split(","), item])
    return ",".join(dict.fromkeys(filter(None, each)))
