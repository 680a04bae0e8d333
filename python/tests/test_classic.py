"""What only a classic Spark does."""

import re
from datetime import timedelta

import pytest
from pyspark.sql import SparkSession

import punctual
from punctual import _connect


def test_a_missing_plugin_is_loud_until_a_builder_adds_it_to_the_operators_own():
    if running := SparkSession.getActiveSession():
        running.stop()
    with SparkSession.builder.getOrCreate() as stock:
        with pytest.raises(punctual.NotLoadedError, match=r"punctual\.configure"):
            punctual.deadline(stock, "1h")
        with pytest.raises(punctual.NotLoadedError, match="Start the server with"):
            _connect.Deadline(stock, "1h")  # Its question is plain SQL.

    spark = (
        punctual.configure(SparkSession.builder.appName("before")).config("x.y", 1).getOrCreate()
    )

    assert spark.conf.get("spark.plugins") == (
        "org.apache.spark.deploy.DriverTimeoutPlugin,dev.punctual.spark.PunctualPlugin"
    )
    assert spark.conf.get("spark.jars") == punctual.jar().as_uri()
    assert (spark.conf.get("spark.app.name"), spark.conf.get("x.y")) == ("before", "1")


def test_outcomes_are_those_that_are_logged(spark, query, driver_log):
    with punctual.deadline(spark, "1ms") as due:
        query()

    [outcome] = due.outcomes()
    assert outcome.verdict == "MISSED"
    assert outcome.deadline == outcome.start + timedelta(milliseconds=1)
    assert outcome.margin < timedelta(0)
    assert f"Cause: {outcome.cause.lower()} ({outcome.explanation})" in str(outcome)
    assert str(outcome) in driver_log.read_text()


def test_the_report_example(example):
    total, outcome = example("report.py").splitlines()

    assert total == "The total is 499999500000"
    assert "met its deadline" in outcome


def test_the_stream_example(hours_given, example):
    assert re.search(r"\|\s*MET\|", example("stream.py"))
    assert hours_given()[:2] == [1, 1]
