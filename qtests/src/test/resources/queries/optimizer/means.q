CREATE TABLE m (k int, i int, b bigint, d decimal(15,2), s string);
INSERT INTO m VALUES
  (1, 1, 9223372036854775807, 1.00, '1'), (1, 1, 9223372036854775807, 1.00, 'x'),
  (1, 2, NULL, 2.00, '4'), (2, -5, 3, -0.01, NULL), (3, NULL, NULL, NULL, NULL);
-- The sum of the bigints does not wrap around.
SELECT k, avg(i), avg(b), avg(d), avg(s), avg(DISTINCT i), avg(DISTINCT d) FROM m GROUP BY k;
SELECT avg(i), avg(d), stddev(i), var_samp(i) FROM m WHERE k > 3;
SELECT k, avg(d), avg(i) FROM m GROUP BY ROLLUP (k);
-- Hive keeps fewer decimal places of a wide decimal's mean than its type has.
SELECT avg(CAST(i AS decimal(26,2))), avg(CAST(i AS decimal(34,2))), avg(CAST(i AS decimal(28,0))),
  avg(CAST(i AS decimal(38,4))), avg(CAST(i AS decimal(28,20))) FROM m WHERE k = 1;
SELECT k, variance(i), var_samp(i), stddev(i), stddev_samp(d), std(DISTINCT i) FROM m GROUP BY k;
SELECT stddev(i * 0 + 0.1D), variance(i * 0 + 0.1D) FROM m WHERE k = 1;
SET hive.cbo.enable=false;
SELECT avg(CAST(i AS decimal(34,2))) FROM m WHERE k = 1;
