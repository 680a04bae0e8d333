"""What holds alike on a classic Spark and on Spark Connect."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone

import pytest
from pyspark import InheritableThread, inheritable_thread_target

import punctual


def test_a_deadline_is_a_text_a_timedelta_or_an_aware_datetime(spark, query, hours_given):
    in_four_hours = datetime.now(timezone(timedelta(hours=-7))) + timedelta(hours=4)
    for due in ["1h60m", timedelta(hours=3), in_four_hours]:
        with punctual.deadline(spark, due):
            query()

    assert hours_given() == [2, 3, 4]


@pytest.mark.parametrize(
    ("due", "error", "message"),
    [
        ("30 secnds", ValueError, "'30 secnds' is not a deadline. Give a duration such as"),
        ("1,5s') --", ValueError, "is not a deadline"),
        (datetime(2030, 6, 1, 6), ValueError, "is ambiguous"),
        (timedelta(0), ValueError, "not between 1ms and ten years"),
        (timedelta(seconds=-1), ValueError, "'-1000ms' is not a deadline"),
        (30, TypeError, "such as '30s'"),
    ],
)
def test_a_bad_deadline_is_refused_at_once(spark, due, error, message):
    with pytest.raises(error, match=message):
        punctual.deadline(spark, due)


def test_blocks_nest_and_restore_even_after_an_exception(spark, query, hours_given):
    with punctual.deadline(spark, "3h") as outer:
        with pytest.raises(KeyError), punctual.deadline(spark, "2h"):  # noqa: PT012
            query()
            raise KeyError
        with punctual.deadline(spark, "4h"), outer:
            query()
        query()
    query()

    assert hours_given() == [2, 3, 3]


def test_threads_that_share_a_session_keep_their_deadlines_apart(spark, query, hours_given):
    all_inside = threading.Barrier(4, timeout=90)

    def meet_and_query():
        all_inside.wait()
        query()
        all_inside.wait()

    shared = punctual.deadline(spark, "2h")
    work = [shared(meet_and_query), shared(meet_and_query), meet_and_query]
    threads = [threading.Thread(target=each) for each in work]
    with punctual.deadline(spark, "1h"):
        for thread in threads:
            thread.start()
        meet_and_query()
    for thread in threads:
        thread.join()

    assert sorted(hours_given()) == [1, 2, 2]


def test_an_inheritable_thread_has_the_deadline_until_the_block_ends(spark, query, hours_given):
    step = threading.Barrier(2, timeout=90)

    def inside_then_after():
        query()
        step.wait()
        step.wait()
        query()

    thread = InheritableThread(inside_then_after, session=spark)
    with punctual.deadline(spark, "2h"):
        thread.start()
        step.wait()
    step.wait()
    thread.join()

    assert hours_given() == [2]


def test_a_pooled_thread_passes_nothing_to_its_next_task(spark, query, hours_given):
    due = punctual.deadline(spark, "2h")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(due(query)).result()
        assert pool.submit(due(lambda: 1 / 0)).exception()
        pool.submit(query).result()
        with punctual.deadline(spark, "3h"):
            pool.submit(inheritable_thread_target(spark)(query)).result()
        pool.submit(query).result()

    assert hours_given() == [2, 3]
