-- bin/skep runs this once, in a temporary warehouse, to learn which classes belong in its start-up archive.
SET hivevar:year=2024;
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE DATABASE IF NOT EXISTS warmup;
USE warmup;
DROP TABLE IF EXISTS events;
CREATE TABLE events (id BIGINT, name STRING, amount DECIMAL(12, 2), score DOUBLE, day DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
INSERT INTO events VALUES (1, 'a', 1.50, 0.5, '2024-01-01'), (2, 'b', NULL, 1.5, '2024-01-02');
INSERT OVERWRITE LOCAL DIRECTORY 'export' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT * FROM events;
LOAD DATA LOCAL INPATH 'export' INTO TABLE events;

CREATE TABLE by_name (id BIGINT, amount DECIMAL(12, 2), day DATE) PARTITIONED BY (name STRING) STORED AS PARQUET
TBLPROPERTIES ('parquet.compression' = 'SNAPPY');
INSERT OVERWRITE TABLE by_name PARTITION (name) SELECT id, amount, day, name FROM events;
CREATE TABLE copied STORED AS ORC AS SELECT * FROM events;

SELECT name, count(*), sum(amount), avg(score), max(day) FROM events GROUP BY name ORDER BY name;
WITH recent AS (SELECT * FROM by_name WHERE year(day) = ${year} AND name IN ('a', 'b'))
SELECT upper(r.name), count(DISTINCT c.id), sum(CASE WHEN c.name LIKE 'a%' THEN r.amount * 2 ELSE 0 END) AS total
FROM recent r LEFT JOIN copied c ON r.id = c.id
WHERE EXISTS (SELECT 1 FROM events e WHERE e.id = r.id AND e.score BETWEEN 0 AND 9)
GROUP BY upper(r.name) HAVING count(*) > 0 ORDER BY total DESC LIMIT 10;
SELECT id, row_number() OVER (PARTITION BY name ORDER BY day) FROM events
UNION ALL
SELECT id, length(part) FROM events LATERAL VIEW explode(split(name, ',')) parts AS part;
SELECT sum(a.amount * (1 - b.amount)) / avg(a.amount), round(min(a.amount), 1)
FROM by_name a, by_name b, copied c
WHERE a.id = b.id AND b.id = c.id AND a.day < DATE '2024-01-01' + INTERVAL '1' YEAR
  AND ((a.name = 'a' AND c.score < 1) OR (a.name = 'b' AND c.score > 1))
  AND a.amount >= (SELECT 0.5 * avg(e.amount) FROM events e WHERE e.id = a.id)
  AND a.id NOT IN (SELECT id FROM events WHERE name = 'c');
SELECT (SELECT count(*) FROM events WHERE id > 1), (SELECT max(name) FROM events WHERE id < 2);
SELECT get_json_object(name, '$.a'), regexp_extract(name, '([a-z]+)', 1), regexp_replace(name, 'a', 'b'),
  parse_url(name, 'HOST'), md5(concat_ws('-', lower(name), substr(name, 1, 2))), coalesce(cast(name AS INT), 0),
  from_unixtime(unix_timestamp(cast(day AS STRING), 'yyyy-MM-dd')), date_format(day, 'yyyy-MM'), datediff(day, '2024-01-01')
FROM events;

-- What large tables do: shuffles, and strings in Parquet.
SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=2;
CREATE TABLE spread STORED AS PARQUET AS SELECT * FROM events DISTRIBUTE BY name SORT BY id;
SELECT s.name, e.day, sum(s.amount), size(collect_set(e.name)), rank() OVER (PARTITION BY s.name ORDER BY sum(s.amount))
FROM spread s FULL JOIN events e ON s.id = e.id GROUP BY ROLLUP (s.name, e.day) ORDER BY 1, 2 LIMIT 10;

-- Iceberg's library. Classes in the archive cost nothing until a script loads them.
CREATE TABLE lake PARTITIONED BY SPEC (bucket(2, id)) STORED BY ICEBERG AS SELECT * FROM events;
DELETE FROM lake WHERE id = 1 AND length(name) > 0;
SELECT count(*) FROM lake WHERE id > 0;

SHOW TABLES;
SHOW PARTITIONS by_name;
DESCRIBE FORMATTED by_name;
ALTER TABLE by_name DROP PARTITION (name = 'a');
DROP TABLE copied;
