-- Total sorts, limits and a hot join key, over enough rows to spread across tasks.
CREATE TABLE numbers AS SELECT pos n, (pos * 7919) % 1000 scrambled FROM (SELECT posexplode(split(space(999), ' ')) AS (pos, x)) p;

SELECT scrambled FROM numbers WHERE n % 50 = 0 ORDER BY scrambled DESC;
SELECT n FROM numbers ORDER BY scrambled LIMIT 3 OFFSET 500;
SELECT count(*) FROM (SELECT n FROM numbers LIMIT 17) few;
SELECT m, n FROM (SELECT n % 3 m, n, row_number() OVER (PARTITION BY n % 3 ORDER BY scrambled) r FROM numbers) ranked WHERE r <= 2 ORDER BY m, n;

SELECT count(*), count(b.n), sum(b.scrambled)
FROM (SELECT if(n < 900, 7, n) k FROM numbers) a LEFT JOIN (SELECT * FROM numbers WHERE n < 950) b ON a.k = b.n;
