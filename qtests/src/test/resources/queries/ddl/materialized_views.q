CREATE TABLE sales (shop string, item string, amount int);
INSERT INTO sales VALUES ('a', 'tea', 1), ('a', 'jam', 2), ('b', 'tea', 4), ('c', 'tea', 8);
CREATE VIEW teas AS SELECT * FROM sales WHERE item = 'tea';

-- The rows stay as they were built, until a rebuild.
CREATE MATERIALIZED VIEW totals DISABLE REWRITE COMMENT 'by shop' AS
SELECT shop, sum(amount) FROM sales GROUP BY shop;
CREATE MATERIALIZED VIEW IF NOT EXISTS totals AS SELECT 1 FROM sales;
INSERT INTO sales VALUES ('b', 'jam', 16);
SELECT * FROM totals;
ALTER MATERIALIZED VIEW totals REBUILD;
SELECT * FROM totals;

-- Partition columns go last, and a rebuild drops the partitions that get no rows.
CREATE MATERIALIZED VIEW by_shop PARTITIONED ON (shop) DISTRIBUTED ON (item) SORTED ON (amount)
STORED AS TEXTFILE TBLPROPERTIES ('k' = 'v') AS SELECT * FROM teas;
SHOW TBLPROPERTIES by_shop ('materializedview.sort.columns');
INSERT OVERWRITE TABLE sales VALUES ('a', 'tea', 7), ('a', 'tea', 3), ('d', 'tea', 5), ('a', 'tea', 6);
ALTER TABLE sales ADD COLUMNS (note string);
CREATE DATABASE other;
USE other;
ALTER MATERIALIZED VIEW default.by_shop REBUILD;
USE default;
SHOW PARTITIONS by_shop;
SELECT * FROM by_shop;
!ls ${tmp}/warehouse/by_shop;
!cut -c 5- ${tmp}/warehouse/by_shop/shop=a/000000_0;

SHOW MATERIALIZED VIEWS;
SHOW MATERIALIZED VIEWS IN other;
SHOW VIEWS;
SHOW EXTENDED TABLES;
DESCRIBE FORMATTED by_shop;

-- Nothing else changes the rows.
INSERT INTO totals VALUES ('x', 1);
DELETE FROM totals;
TRUNCATE TABLE totals;
LOAD DATA LOCAL INPATH '${tmp}/warehouse/sales' INTO TABLE totals;
ALTER TABLE by_shop DROP PARTITION (shop = 'a');
CREATE OR REPLACE VIEW totals AS SELECT 1;
DROP TABLE totals;
DROP MATERIALIZED VIEW sales;
ALTER MATERIALIZED VIEW sales REBUILD;
ALTER MATERIALIZED VIEW totals ENABLE REWRITE;
CREATE MATERIALIZED VIEW bad AS SELECT 1;
CREATE MATERIALIZED VIEW bad PARTITIONED ON (shop) CLUSTERED ON (shop) AS SELECT * FROM sales;
CREATE TEMPORARY TABLE fleeting (n int);
CREATE MATERIALIZED VIEW bad AS SELECT * FROM fleeting;

-- A failed rebuild keeps the old rows.
ALTER TABLE totals RENAME TO sums;
ALTER TABLE sales CHANGE amount price int;
ALTER MATERIALIZED VIEW sums REBUILD;
SELECT * FROM sums;
DROP MATERIALIZED VIEW sums;
DROP MATERIALIZED VIEW IF EXISTS sums;
!ls ${tmp}/warehouse;

CREATE TABLE materialized (rebuild int, rewrite int, distributed int, export int, import int);
SELECT rebuild rewrite, distributed, export import FROM materialized;

-- Over transactional tables, the write ids that were read are recorded.
CREATE TRANSACTIONAL TABLE events (kind string, n int) STORED AS ORC;
INSERT INTO events VALUES ('a', 1), ('b', 2);
CREATE MATERIALIZED VIEW kinds PARTITIONED ON (kind) TBLPROPERTIES ('transactional' = 'true')
AS SELECT kind, sum(n) AS total FROM events GROUP BY kind;
UPDATE events SET kind = 'a';
ALTER MATERIALIZED VIEW kinds REBUILD;
SELECT * FROM kinds;
ALTER MATERIALIZED VIEW kinds DISABLE REWRITE;
ALTER MATERIALIZED VIEW kinds ENABLE REWRITE;
DESCRIBE FORMATTED kinds;

-- An Iceberg view of an Iceberg table. A rebuild replaces all partitions, even with no rows.
CREATE TABLE ice (k int, v string) STORED BY ICEBERG;
INSERT INTO ice VALUES (1, 'a'), (2, 'b');
CREATE MATERIALIZED VIEW cold PARTITIONED ON (k) STORED BY ICEBERG AS SELECT k, v FROM ice;
CREATE MATERIALIZED VIEW colder PARTITIONED ON SPEC (bucket(4, k)) STORED BY ICEBERG STORED AS ORC AS SELECT k FROM ice;
DELETE FROM ice WHERE k = 1;
ALTER MATERIALIZED VIEW cold REBUILD;
SELECT * FROM cold;
DELETE FROM ice;
ALTER MATERIALIZED VIEW colder REBUILD;
SELECT count(*) FROM colder;
ALTER MATERIALIZED VIEW cold DISABLE REWRITE;
SHOW MATERIALIZED VIEWS LIKE 'cold%';
INSERT INTO cold VALUES ('c', 3);
DROP MATERIALIZED VIEW cold;
!ls ${tmp}/warehouse;
