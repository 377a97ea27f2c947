CREATE EXTERNAL TABLE sales (id int, amount decimal(8,2)) PARTITIONED BY (region string, day date) STORED BY ICEBERG;
INSERT INTO sales VALUES (1, 1.5, 'north', '2024-01-01'), (2, 2.5, 'south', '2024-01-01'), (3, NULL, NULL, '2024-01-02');
INSERT INTO sales PARTITION (day = '2024-01-02', region = 'north') VALUES (4, 4);
INSERT INTO sales PARTITION (day = '2024-01-03', region) (region, id) VALUES ('west', 5);
INSERT INTO sales PARTITION (id = 1) VALUES (1, 'north', '2024-01-01');
INSERT INTO sales PARTITION (day = 'monday') VALUES (1, 1, 'north');
SELECT * FROM sales;

-- Only the partitions that get rows are replaced, unless the clause names one in full.
INSERT OVERWRITE TABLE sales SELECT id + 10, amount, region, day FROM sales WHERE day = '2024-01-01';
INSERT OVERWRITE TABLE sales PARTITION (region = 'north') SELECT id, amount, day FROM sales WHERE false;
INSERT OVERWRITE TABLE sales PARTITION (region = 'west', day = '2024-01-03') SELECT id, amount FROM sales WHERE false;
INSERT OVERWRITE TABLE sales PARTITION (region = '__HIVE_DEFAULT_PARTITION__', day = '2024-01-02') VALUES (30, 0);
SELECT * FROM sales;

-- No insert of a statement replaces the rows of another.
CREATE TABLE plain (id int);
FROM (SELECT 100 AS id) s
INSERT OVERWRITE TABLE sales PARTITION (region = 'north', day = '2024-01-01') SELECT id, 1
INSERT OVERWRITE TABLE sales SELECT id + 1, 2, 'north', '2024-01-01'
INSERT INTO sales SELECT id + 2, 3, 'north', '2024-01-01'
INSERT INTO plain SELECT id;
SELECT id FROM sales WHERE region = 'north';
SELECT * FROM plain;

-- If a task fails, no target changes.
FROM plain INSERT INTO sales SELECT id, 0, 'east', NULL INSERT INTO plain SELECT assert_true(id < 0);
SELECT count(*) FROM sales WHERE region = 'east';

TRUNCATE TABLE sales PARTITION (day = '2024-01-02');
ALTER TABLE sales DROP PARTITION (region > 'r'), PARTITION (region = 'none');
SELECT id FROM sales;
SELECT operation FROM default.sales.snapshots ORDER BY committed_at DESC LIMIT 2;

-- Files of an earlier partitioning would be left behind, and a bucket holds unrelated rows.
ALTER TABLE sales SET PARTITION SPEC (month(day));
INSERT OVERWRITE TABLE sales VALUES (7, 7, 'north', '2024-01-31');
OPTIMIZE TABLE sales REWRITE DATA;
INSERT OVERWRITE TABLE sales VALUES (7, 7, 'north', '2024-01-31'), (8, 8, 'north', '2024-01-30');
TRUNCATE TABLE sales PARTITION (day = '2024-01-30');
SELECT * FROM sales;
ALTER TABLE sales SET PARTITION SPEC (bucket(4, id));
INSERT OVERWRITE TABLE sales SELECT * FROM sales;
TRUNCATE TABLE sales;
SELECT count(*) FROM sales;

-- A failed CREATE TABLE AS SELECT leaves no table, and its place is free again.
CREATE TABLE copied STORED BY ICEBERG AS SELECT id, CAST(assert_true(id < 0) AS int) AS never FROM plain;
SHOW TABLES 'copied';
CREATE TABLE copied PARTITIONED BY SPEC (truncate(10, id)) STORED BY ICEBERG STORED AS ORC
AS SELECT id, CAST(1 AS tinyint) AS small, timestamp '2024-01-01 00:00:00.123456789' AS t FROM plain;
SELECT *, regexp_extract(file__path, 'warehouse/(.*)/', 1) FROM copied;
CREATE TABLE nothing STORED BY ICEBERG AS SELECT id FROM plain WHERE id < 0;
INSERT INTO nothing VALUES (1);
INSERT OVERWRITE TABLE nothing SELECT id FROM plain WHERE id < 0;
SELECT count(*) FROM nothing;

CREATE TABLE loaded (id int) STORED AS PARQUET LOCATION '${tmp}/loaded';
INSERT INTO loaded VALUES (1), (2);
CREATE TABLE target (id int) PARTITIONED BY (p string) STORED BY ICEBERG;
LOAD DATA LOCAL INPATH '${tmp}/loaded' INTO TABLE target PARTITION (p = 'a');
LOAD DATA LOCAL INPATH '${tmp}/loaded' INTO TABLE target;
LOAD DATA LOCAL INPATH '${tmp}/loaded' OVERWRITE INTO TABLE target PARTITION (p = 'a');
SELECT * FROM target;

ALTER TABLE target SET TBLPROPERTIES ('write.parquet.compression-codec' = 'brotli');
INSERT INTO target VALUES (1, 'a');
