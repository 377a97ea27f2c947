-- Maps are equal whatever the order of their entries, and keep that order when they are keys.
CREATE TABLE m AS SELECT map('z', '1', 'a', '2') m, 1 i UNION ALL SELECT map('z', '1', 'a', '2'), 3;
SELECT m, map_keys(m)[0], count(*), count(DISTINCT i) FROM m GROUP BY m;
SELECT m, count(*) FROM m GROUP BY m WITH ROLLUP ORDER BY grouping(m);
SELECT DISTINCT array(named_struct('m', m)) x, i FROM m ORDER BY x, i;
SELECT m FROM m UNION SELECT m FROM m;
SELECT m FROM m INTERSECT SELECT map('a', '2', 'z', '1');
SELECT m FROM m EXCEPT ALL SELECT map('a', '2', 'z', '1');
SELECT m FROM m WHERE m = map('a', '2', 'z', '1') AND i = 1;
SELECT x.m, y.m FROM m x JOIN (SELECT map('a', '2', 'z', '1') m) y ON x.m = y.m WHERE i = 1;
SELECT count(*) FROM (SELECT m FROM m UNION SELECT map('a', '2', 'z', '1')) t;
SELECT collect_list(DISTINCT m), count(DISTINCT i) FROM m;
