"""Deadlines for Spark queries.

spark = punctual.configure(SparkSession.builder).getOrCreate()
with punctual.deadline(spark, "30s"):
    report.collect()
"""

from punctual._builder import configure, jar
from punctual._deadline import Deadline, deadline, outcomes
from punctual._values import Cause, NotLoadedError, Outcome, Verdict

__all__ = [
    "Cause",
    "Deadline",
    "NotLoadedError",
    "Outcome",
    "Verdict",
    "configure",
    "deadline",
    "jar",
    "outcomes",
]
