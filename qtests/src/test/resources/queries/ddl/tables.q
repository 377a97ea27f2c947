CREATE DATABASE shop COMMENT 'a shop' WITH DBPROPERTIES ('team' = 'sales');
CREATE DATABASE shop;
USE shop;
CREATE TABLE orders (
  id int NOT NULL COMMENT 'the key',
  note string DEFAULT 'none',
  amount decimal(8,2) CHECK (amount > 0),
  CONSTRAINT pk PRIMARY KEY (id) DISABLE)
COMMENT 'it\'s all' PARTITIONED BY (day date)
CLUSTERED BY (id) SORTED BY (id DESC) INTO 2 BUCKETS
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
DESCRIBE orders;
DESCRIBE FORMATTED orders;
SHOW CREATE TABLE orders;
INSERT INTO orders PARTITION (day = '2024-1-2') (id, amount) VALUES (1, 2.5);
INSERT INTO orders VALUES (NULL, 'x', 1, '2024-01-02');
INSERT INTO orders VALUES (2, 'x', -1, '2024-01-02');
SELECT * FROM orders;

CREATE TABLE copy LIKE orders;
ALTER TABLE orders RENAME TO copy;
ALTER TABLE orders RENAME TO default.moved;
SELECT id, regexp_extract(INPUT__FILE__NAME, '[^/]+/[^/]+/[^/]+$', 0) FROM default.moved;
CREATE TABLE bad (a int, A string);
CREATE TABLE bad (a int) PARTITIONED BY (p array<int>);
CREATE TABLE bad (a int) TBLPROPERTIES ('transactional' = 'true');
CREATE TABLE bad AS SELECT NULL AS a;

-- A temporary table hides a stored one.
CREATE TEMPORARY TABLE copy AS SELECT 'temporary' AS which;
SELECT * FROM copy;
DROP TABLE copy;
SHOW COLUMNS IN copy;

-- A view keeps its database and the columns of its star.
CREATE TABLE pair AS SELECT 1 AS a, 2 AS b;
CREATE VIEW v (x, y COMMENT 'second') AS SELECT * FROM pair;
ALTER TABLE pair ADD COLUMNS (c int);
ALTER VIEW v AS SELECT * FROM v;
DROP TABLE v;
USE default;
SELECT * FROM shop.v;
SHOW CREATE TABLE shop.v;
SHOW EXTENDED TABLES IN shop;
SHOW TABLES IN shop LIKE 'P%';

-- External files outlast their table and its database.
CREATE EXTERNAL TABLE shop.outside (a int);
INSERT INTO shop.outside VALUES (7);
TRUNCATE TABLE shop.outside;
DROP DATABASE shop;
DROP DATABASE shop CASCADE;
CREATE DATABASE shop;
CREATE TABLE shop.outside AS SELECT 8 AS a;
CREATE EXTERNAL TABLE shop.outside (a int);
SELECT * FROM shop.outside;
