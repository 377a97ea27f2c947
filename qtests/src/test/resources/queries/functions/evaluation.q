-- Hive's vectorized and row-by-row code give different numbers for floats and timestamps.
SET hive.local.time.zone=Asia/Bangkok;
CREATE TABLE t AS SELECT CAST(1.1 AS float) f, 1.5D d, 1 i, TIMESTAMP '2024-01-31 01:02:03.5' ts;

SELECT (f * 3) / f, f * f + d, (i + f) + d, -(f * f) + d FROM t;
SELECT CAST(ts AS bigint), CAST(ts AS double), CAST(ts AS decimal(20,1)), ts > 1706662922 FROM t;
SELECT sum(f * f), max(f * f) + 1D, max(CAST(ts AS bigint)) FROM t;

SET hive.fetch.task.conversion=none;
SELECT (f * 3) / f, f * f + d, (i + f) + d, -(f * f) + d, f * f * f FROM t;
SELECT CAST(ts AS bigint), CAST(ts AS double), CAST(TIMESTAMP '2024-01-31 01:02:03' AS bigint) FROM t;

SET hive.vectorized.execution.enabled=false;
SELECT sum(f * f), max(CAST(ts AS bigint)) FROM t;
