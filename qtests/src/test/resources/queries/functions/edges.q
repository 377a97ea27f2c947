-- The expected rows are those of Hive 4.0.1.
SET hive.strict.timestamp.conversion=false;
CREATE TABLE v (n INT, s STRING, c CHAR(4), t TIMESTAMP);
INSERT INTO v VALUES (1, 'x', 'Ab', '2011-01-01 01:01:01.5'), (2, NULL, 'c', '6229-06-28 02:54:28.970117179'),
  (3, 'y', NULL, NULL), (4, '2.5', 'd', NULL);

SELECT exp(1), ln(3), log(3, 3.3), log10(1000), pmod(1073741824, 1073741825);
SELECT instr('abcdabcd', 'abc', 2), instr('abcdabcd', 'abc', -1, 2), instr('éaéa', 'a', 3), instr('éaéa', 'é', -3),
  instr('aaaa', 'aa', 1, 2), instr('abc', 'b', 9), instr('abc', 'b', -9);
SELECT greatest(1, DATE '2001-01-28'), 'tea' LIKE ANY ('t%', NULL), round(1250, -2L);
SELECT printf('%s', CAST('ab' AS BINARY)), hex(CAST(c AS BINARY)), trim(mask_first_n(c, 4, 'X', 'x', '0', ':'))
FROM v WHERE n = 1;
SELECT n, sum(s) FROM v GROUP BY n ORDER BY n;
SELECT percentile_disc(n, 0.25), percentile_disc(n, 0.5), percentile_disc(n, 0.75) FROM v;
SELECT min(a), max(a) FROM (SELECT explode(array(array(1, NULL), array(1, 2), array(NULL, 5))) AS a) t;
SELECT CAST(t AS SMALLINT), CAST(t AS DECIMAL(38, 10)) FROM v WHERE n < 3 ORDER BY 2;
SELECT CAST('2013-06-03 02:01:00+07:00' AS TIMESTAMP), CAST('2013-06-03 02:01:00UTC' AS TIMESTAMP);
