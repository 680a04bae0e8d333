"""The tests start a classic Spark, unless SPARK_REMOTE names a server and DRIVER_LOG its log."""

import os
import re
import runpy
import time
from pathlib import Path

import pytest
from pyspark.sql import SparkSession

import punctual

HERE = Path(__file__).parent
CONNECT = "SPARK_REMOTE" in os.environ

collect_ignore = ["test_classic.py" if CONNECT else "test_connect.py"]


@pytest.fixture(scope="session", autouse=True)
def driver_log(tmp_path_factory):
    os.environ["SPARK_CONF_DIR"] = str(HERE / "conf")
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    log = Path(os.environ.setdefault("DRIVER_LOG", str(tmp_path_factory.mktemp("log") / "driver")))
    yield log
    assert not re.search("steps aside|own scheduling takes over", log.read_text())


@pytest.fixture
def spark():
    return punctual.configure(SparkSession.builder).getOrCreate()


@pytest.fixture
def query(spark):
    return lambda: spark.range(0, 1, 1, 1).collect()


@pytest.fixture
def hours_given(spark, driver_log):
    """Gives the deadline of each query of the test that had one, in hours, rounded up."""
    start = driver_log.stat().st_size

    def read():
        spark.sql("SELECT /*+ DEADLINE('99h') */ id FROM range(0, 1, 1, 1)").collect()
        give_up = time.monotonic() + 90
        while time.monotonic() < give_up:
            log = driver_log.read_bytes()[start:].decode(errors="replace")
            hours = [int(h or 0) + 1 for h in re.findall(r"met its deadline with (?:(\d+)h)?", log)]
            if hours[-1:] == [99]:
                return hours[:-1]
            time.sleep(0.02)
        raise AssertionError("The last query's outcome never came")

    return read


@pytest.fixture
def example(capfd):
    """Runs a file of examples/python, and gives what it printed."""

    def run(name):
        runpy.run_path(str(HERE / "../../examples/python" / name), run_name="__main__")
        return capfd.readouterr().out

    return run
