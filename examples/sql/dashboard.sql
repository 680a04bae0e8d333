-- For the Thrift server: a hint leaves nothing behind on a pooled connection.
SELECT /*+ DEADLINE('5m') */ sum(id) AS total FROM range(1000000);

-- So this one has no deadline.
SELECT max(id) AS newest FROM range(1000000);
