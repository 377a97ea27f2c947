-- Key 0 has 200 rows on each side. In the modes that spill, it is joined a chunk at a time.
CREATE TABLE a AS
SELECT if(i < 200, 0, if(i < 205, i, NULL)) AS k, i FROM (SELECT posexplode(split(space(209), ' ')) AS (i, s)) x;
CREATE TABLE b AS SELECT if(k > 0, k + 3, k) AS k, 2 * i AS j FROM a;

-- 200 * 200 rows of key 0, and one each of 203 and 204.
SELECT count(*) FROM a JOIN b ON a.k = b.k;

-- The 100 even rows below 200 match, each in another chunk.
SELECT count(*), count(j), sum(j) FROM a LEFT JOIN b ON a.k = b.k AND i BETWEEN j AND j + 0.5;
SELECT count(*), count(i), sum(i) FROM a RIGHT JOIN b ON a.k = b.k AND i BETWEEN j AND j + 0.5;
SELECT count(*), count(i), count(j) FROM a FULL JOIN b ON a.k = b.k AND i BETWEEN j AND j + 0.5;
SELECT count(*), count(i), count(j) FROM a FULL JOIN b ON i BETWEEN j AND j + 0.5;

-- A row that matches in several chunks appears once: 1 to 199 do.
SELECT count(*), sum(i) FROM a LEFT SEMI JOIN b ON a.k = b.k AND j < i;
SELECT count(*), sum(i) FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.k = b.k AND j < i);
SELECT count(*) FROM a WHERE i = 0 OR EXISTS (SELECT 1 FROM b WHERE a.k = b.k AND j < i);

-- A scalar subquery's two rows lie in the first chunk and in the last.
SELECT count((SELECT j FROM b WHERE a.k = b.k AND i BETWEEN j AND j + 0.5)) FROM a;
SELECT count((SELECT j FROM b WHERE a.k = b.k AND j % 398 + i = 0)) FROM a;
