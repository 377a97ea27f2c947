-- Every form of join, over keys with NULLs and repeats.
CREATE TABLE l (k int, a string);
INSERT INTO l VALUES (1, 'one'), (2, 'two'), (2, 'deux'), (NULL, 'none');
CREATE TABLE r (k int, b string);
INSERT INTO r VALUES (2, 'II'), (3, 'III'), (NULL, 'nil');

SELECT * FROM l JOIN r ON l.k <=> r.k;
SELECT * FROM l, r WHERE l.k < r.k;
SELECT * FROM l LEFT JOIN r ON l.k = r.k AND l.a = 'two';
SELECT * FROM l RIGHT JOIN r ON l.k > r.k - 1 OR l.a = 'none' AND r.k = 3;
SELECT * FROM l FULL JOIN r ON l.k = r.k AND r.b <> 'II';
SELECT * FROM l LEFT SEMI JOIN r ON l.k < r.k;
SELECT * FROM l LEFT ANTI JOIN r ON l.k = r.k;
SELECT * FROM l JOIN r USING (k);
SELECT l.k, r.k, a, b FROM l FULL JOIN r USING (k);
SELECT /*+ MAPJOIN(r) */ l.a, r.b, m.a FROM l LEFT JOIN (r JOIN l m ON r.k = m.k + 1) ON l.k = r.k;
FROM UNIQUEJOIN PRESERVE l x (x.k), r y (y.k) SELECT x.a, y.b WHERE x.k IS NOT NULL;

-- After GROUP BY, a name that both sides have means the key.
SELECT k, count(*) FROM l JOIN r ON l.k <= r.k GROUP BY l.k;

SELECT a, n FROM l LATERAL VIEW explode(array(k, k * 10)) e AS n WHERE k = 1;
SELECT a, e.* FROM l LATERAL VIEW OUTER explode(if(k = 1, split(a, 'n'), split(NULL, ''))) e;
SELECT b, t.* FROM r, LATERAL TABLE (VALUES (k, 'own'), (0, 'zero')) t (n, origin) WHERE k = 3;
