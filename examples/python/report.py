"""Gives a report 30 seconds, and prints how it fared."""

from pyspark.sql import SparkSession

import punctual

spark = punctual.configure(SparkSession.builder).getOrCreate()
report = spark.range(1_000_000).selectExpr("sum(id) AS total")

with punctual.deadline(spark, "30s") as due:
    [row] = report.collect()

print("The total is", row.total)
print(*due.outcomes())
