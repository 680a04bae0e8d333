"""Runs dashboard tiles side by side on a Spark Connect server, each with its own deadline.

Name the server in the environment, as in SPARK_REMOTE=sc://localhost.
"""

from concurrent.futures import ThreadPoolExecutor

from pyspark.sql import SparkSession

import punctual

spark = SparkSession.builder.getOrCreate()


@punctual.deadline(spark, "5m")
def tile(rows: int) -> int:
    return spark.range(rows).count()


with ThreadPoolExecutor() as pool:
    print("The tiles have", *pool.map(tile, [10, 200]), "rows")
