-- Group keys and aggregate states in each layout.
CREATE TABLE t (i int, b boolean, d double, s string, n decimal(9,2), w decimal(30,5), ts timestamp, day date);
INSERT INTO t VALUES
  (1, true, 1.5, 'short', 1.25, 1000000000000000000000.00001, '2020-01-01 00:00:00.000000001', '2020-01-01'),
  (1, false, -2.5, 'longer than a word', -3.50, -5.5, '1969-12-31 23:59:59.5', '1969-12-31'),
  (0, true, 1.5, 'longer than a word', 1.25, 1000000000000000000000.00001, '2020-01-01 00:00:00.000000001', '2020-01-01'),
  (0, NULL, NULL, '', NULL, NULL, NULL, NULL),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

SELECT i, count(*), count(s), sum(i), sum(d), sum(n), sum(w), avg(n) FROM t GROUP BY i ORDER BY i;
SELECT i, min(b), max(b), min(d), max(d), min(s), max(s), min(w), max(w), min(ts), max(ts), min(day) FROM t GROUP BY i ORDER BY i;
SELECT s, count(*) FROM t GROUP BY s ORDER BY s;
SELECT b, d, n, w, ts, day, count(*) FROM t GROUP BY b, d, n, w, ts, day ORDER BY b;
SELECT a, c FROM (SELECT array(s, 'x') a, count(*) c FROM t WHERE s <> '' GROUP BY array(s, 'x')) g ORDER BY c;
SELECT i, sort_array(collect_set(s)), count(DISTINCT s), count(DISTINCT n) FROM t GROUP BY i ORDER BY i;

-- Groups that exist without rows.
CREATE TABLE nothing (i int, s string);
SELECT count(*), sum(i), max(s) FROM nothing;
SELECT i, count(*), max(s) FROM nothing GROUP BY i;
SELECT i, count(*), max(s) FROM nothing GROUP BY ROLLUP (i);

-- Enough groups for the tables to grow.
SELECT count(*), sum(c), min(k), max(k) FROM (
  SELECT concat('key number ', pos % 700) k, count(*) c
  FROM (SELECT posexplode(split(space(2999), ' ')) AS (pos, x)) p GROUP BY concat('key number ', pos % 700)) g;
