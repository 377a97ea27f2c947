CREATE TABLE n (x int) STORED AS PARQUET;
INSERT INTO n SELECT pos FROM (SELECT posexplode(split(space(29), ' '))) p;
-- The groups are estimated to be many, so each set is computed from a finer one.
CREATE VIEW corners AS SELECT a.x AS a, b.x AS b, nullif(c.x, 0) AS c, d.x AS d, a.x + b.x + c.x + d.x AS total
FROM n a, n b, n c, n d WHERE a.x + b.x + c.x + d.x < 3;
SELECT a, b, c, d, grouping__id, count(*), count(c), sum(total * 0.5), min(concat('t', total)), avg(total)
FROM corners GROUP BY ROLLUP (a, b, c, d);
SELECT a, b, c, d, count(*), max(total) FROM corners
GROUP BY a, b, c, d GROUPING SETS ((a, b), (c, d), (a), (d));
SELECT a, count(*), sum(total) FROM corners WHERE total < 0 GROUP BY ROLLUP (a, b, c, d);
-- Each DISTINCT argument of a columnar table has a scan of its own.
CREATE TABLE visits (day string, visitor string, page int) STORED AS PARQUET;
INSERT INTO visits VALUES
  ('mon', 'ann', 1), ('mon', 'ann', 2), ('mon', 'bob', 2), ('tue', NULL, NULL), (NULL, 'bob', 3), (NULL, 'cy', 3);
SELECT day, count(*), count(DISTINCT visitor), sum(DISTINCT page), count(DISTINCT if(page = 2, visitor, NULL)), max(visitor)
FROM visits GROUP BY day;
SELECT day, count(DISTINCT visitor), count(DISTINCT page), sort_array(collect_list(page)) FROM visits GROUP BY day;
SELECT count(*), count(DISTINCT visitor), sum(DISTINCT page) FROM visits WHERE page > 5;
