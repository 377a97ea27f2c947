-- Every kind of join over duplicate, missing and NULL keys, with and without a residual condition.
CREATE TABLE l (k int, s string, v int);
CREATE TABLE r (k bigint, s string, w int);
INSERT INTO l VALUES (1, 'a', 10), (1, 'a long string key', 11), (2, 'b', 20), (NULL, NULL, 30), (4, 'd', 40), (2000000000, '', 50);
INSERT INTO r VALUES (1, 'a', 5), (1, 'a long string key', 15), (2, 'x', 25), (NULL, NULL, 35), (5, 'e', 45), (-9000000000, '', 55);

SELECT v, w FROM l JOIN r ON l.k = r.k ORDER BY v, w;
SELECT v, w FROM l JOIN r ON l.s = r.s ORDER BY v, w;
SELECT v, w FROM l JOIN r ON l.k = r.k AND l.s = r.s ORDER BY v, w;
SELECT v, w FROM l JOIN r ON l.k <=> r.k AND l.s <=> r.s ORDER BY v, w;
SELECT v, w, r.s FROM l LEFT JOIN r ON l.k = r.k AND v < w ORDER BY v, w;
SELECT v, w, l.s FROM l RIGHT JOIN r ON l.k = r.k AND v < w ORDER BY w, v;
SELECT v, w, l.s, r.s FROM l FULL JOIN r ON l.k = r.k AND v < w ORDER BY v, w;
SELECT v FROM l LEFT SEMI JOIN r ON l.k = r.k AND v > w ORDER BY v;
SELECT v FROM l WHERE NOT EXISTS (SELECT 1 FROM r WHERE l.k = r.k AND v > w) ORDER BY v;

-- Without an equality there are no keys.
SELECT count(*), sum(v * w) FROM l JOIN r ON v > w;
SELECT v, w FROM l FULL JOIN r ON v > w + 40 ORDER BY v, w;

-- An empty side.
SELECT v, w FROM l LEFT JOIN (SELECT * FROM r WHERE w * 2 < 0) e ON l.k = e.k ORDER BY v;
SELECT count(*), sum(v) FROM l JOIN (SELECT * FROM r WHERE w * 2 < 0) e ON l.k = e.k;

-- Keys of different scales.
SELECT v, w FROM l JOIN r ON cast(v AS decimal(10,1)) / 2 = cast(w AS decimal(30,3)) ORDER BY v, w;

-- A join's filter must not reach under an outer join, a LIMIT or a window in a way that shows.
SELECT a.v, a.w FROM (SELECT v, w, l.k FROM l LEFT JOIN r ON l.s = r.s) a JOIN (SELECT k FROM r WHERE w = 25) b ON a.k = b.k;
SELECT a.v FROM (SELECT k, v FROM l ORDER BY v LIMIT 2) a JOIN (SELECT k FROM r WHERE w = 25) b ON a.k = b.k;
SELECT a.v, a.n FROM (SELECT k, v, row_number() OVER (ORDER BY v) n FROM l) a JOIN (SELECT k FROM r WHERE w = 25) b ON a.k = b.k;

-- A join and an aggregate on its key share one shuffle; after a full join they cannot.
SELECT l.k, count(*) FROM l JOIN r ON l.k = r.k GROUP BY l.k ORDER BY l.k;
SELECT l.s, count(*) FROM l FULL JOIN r ON l.s = r.s GROUP BY l.s ORDER BY l.s;
