"""What only Spark Connect does."""

import pytest

import punctual


def test_a_block_leaves_nothing_in_the_session_and_has_no_outcomes(spark):
    before = spark.conf.getAll

    with punctual.deadline(spark, "1h") as due:
        pass

    assert (spark.conf.getAll, spark.getTags()) == (before, set())
    with pytest.raises(NotImplementedError, match="server's log"):
        due.outcomes()


def test_the_connect_example(hours_given, example):
    assert example("connect.py") == "The tiles have 10 200 rows\n"
    assert hours_given() == [1, 1]
