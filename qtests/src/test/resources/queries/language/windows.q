-- Frames, named windows and QUALIFY.
CREATE TABLE readings (site string, hour int, level int, price decimal(4,1));
INSERT INTO readings VALUES
  ('a', 1, 5, 1.0), ('a', 2, NULL, 2.4), ('a', 4, 5, 3.5), ('a', 5, 9, 6.0), ('b', 1, NULL, 1.0), ('b', 3, 2, NULL);

SELECT site, hour, rank() OVER w, dense_rank() OVER w, cume_dist() OVER w, sum(hour) OVER w
FROM readings WINDOW w AS (PARTITION BY site ORDER BY level DESC);
SELECT site, hour, lag(level, 1, -1) OVER w, lead(level, 2) OVER w, ntile(3) OVER w,
  sum(level) OVER (w ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING), count(*) OVER (w RANGE 1 PRECEDING)
FROM readings WINDOW w AS (DISTRIBUTE BY site SORT BY hour);
SELECT site, hour, last_value(level) IGNORE NULLS OVER (PARTITION BY site ORDER BY hour),
  count(DISTINCT level) OVER (PARTITION BY site) FROM readings;
SELECT site, sum(level), sum(sum(level)) OVER (ORDER BY max(hour)) FROM readings GROUP BY site;
SELECT site, hour FROM readings QUALIFY row_number() OVER (PARTITION BY site ORDER BY hour DESC) = 1;

-- As in Hive, 2.4 is within 1 of 1.0, and a frame that ends at 1 PRECEDING leaves that row out.
SELECT price, count(*) OVER (ORDER BY price RANGE 1 PRECEDING) FROM readings WHERE site = 'a';
SELECT hour, sum(hour) OVER (ORDER BY hour RANGE BETWEEN 3 PRECEDING AND 1 PRECEDING) FROM readings WHERE site = 'a';

-- Only the functions of the last window give their columns a name.
SET hive.cli.print.header=true;
SELECT rank() OVER (ORDER BY hour), max(hour) OVER (PARTITION BY site) FROM readings WHERE site = 'b';
