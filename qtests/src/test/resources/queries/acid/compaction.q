CREATE TABLE stock (id int, amount int) STORED AS ORC;
INSERT INTO stock VALUES (1, 10);
INSERT INTO stock VALUES (2, 20);
ALTER TABLE stock SET TBLPROPERTIES ('transactional' = 'true');
INSERT OVERWRITE DIRECTORY '${tmp}/more' STORED AS ORC SELECT 3, 30;
LOAD DATA INPATH '${tmp}/more' INTO TABLE stock;
INSERT INTO stock VALUES (4, 40);
DELETE FROM stock WHERE id = 4;
UPDATE stock SET amount = 0 WHERE id = 1;
CREATE VIEW placed AS
SELECT id, amount, ROW__ID.writeid, ROW__ID.rowid, regexp_extract(INPUT__FILE__NAME, '/stock/([0-9a-z_]+?)(_v[0-9]+)?(/|$)', 1) FROM stock;
SELECT * FROM placed;

-- Rows keep their ids, so deletes from before and after both apply.
ALTER TABLE stock COMPACT 'minor';
SELECT * FROM placed;
ALTER TABLE stock COMPACT 'major';
SELECT * FROM placed;
DELETE FROM stock WHERE id = 2;
SELECT * FROM placed;
DELETE FROM stock;
ALTER TABLE stock COMPACT 'major';
SELECT count(*) FROM stock;

-- Text is joined without being parsed, so a field that is no number survives.
CREATE TABLE lines (a string) TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only');
INSERT INTO lines VALUES ('1');
INSERT INTO lines VALUES ('two');
SET hive.exec.compress.output=true;
SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
INSERT INTO lines VALUES ('3');
SET hive.exec.compress.output=false;
SET hive.metastore.disallow.incompatible.col.type.changes=false;
ALTER TABLE lines CHANGE a a int;
ALTER TABLE lines COMPACT 'major';
ALTER TABLE lines CHANGE a a string;
SELECT a, regexp_extract(INPUT__FILE__NAME, '[^/]+$', 0) FROM lines;

CREATE TABLE columns (a int) PARTITIONED BY (p int) CLUSTERED BY (a) INTO 2 BUCKETS STORED AS PARQUET
TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only');
INSERT INTO columns VALUES (1, 1), (2, 1), (6, 1);
INSERT INTO columns VALUES (1, 1), (2, 1), (6, 1);
ALTER TABLE columns PARTITION (p = 1) COMPACT 'minor';
SELECT a, count(*), count(DISTINCT INPUT__FILE__NAME) FROM columns GROUP BY a;
