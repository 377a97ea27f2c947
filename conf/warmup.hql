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

SHOW TABLES;
SHOW PARTITIONS by_name;
DESCRIBE FORMATTED by_name;
ALTER TABLE by_name DROP PARTITION (name = 'a');
DROP TABLE copied;
