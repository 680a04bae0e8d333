-- For spark-sql: every statement from here on has an hour.
SET spark.punctual.deadline=1h;
SELECT sum(id) AS total FROM range(1000000);

-- This one alone has less.
SELECT /*+ DEADLINE('5m') */ max(id) AS newest FROM range(1000000);
