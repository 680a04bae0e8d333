"""Gives each micro-batch of a stream 30 seconds, and stops after two of them."""

import time
from datetime import timedelta

from pyspark.sql import SparkSession

import punctual

spark = punctual.configure(SparkSession.builder).getOrCreate()
events = spark.readStream.format("rate-micro-batch").option("rowsPerBatch", 3).load()

# The block ends at once, but the stream keeps its deadline.
with punctual.deadline(spark, timedelta(seconds=30)):
    stream = events.writeStream.format("console").trigger(processingTime="1 second").start()

while stream.isActive and len(stream.recentProgress) < 2:
    time.sleep(0.1)
stream.stop()

punctual.outcomes(spark).select("query", "verdict", "margin_seconds").show()
