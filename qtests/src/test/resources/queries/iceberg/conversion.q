CREATE EXTERNAL TABLE o (n smallint, s varchar(5), d date, t timestamp, a array<struct<x:int>>) PARTITIONED BY (p string, q int) STORED AS ORC;
INSERT INTO o SELECT 1, 'one', '1500-03-01', '1500-03-01 01:02:03.5', array(named_struct('x', 1)), 'a/b', 1;
INSERT INTO o SELECT 2, 'two', '2024-07-01', '2024-07-01 01:02:03', array(named_struct('x', 2)), NULL, NULL;
CREATE TABLE p STORED AS PARQUET AS SELECT n, s, d, t, a FROM o;
CREATE TABLE v STORED AS AVRO AS SELECT n, s, d, t, a FROM o;
ALTER TABLE o CONVERT TO ICEBERG;
ALTER TABLE p CONVERT TO ICEBERG TBLPROPERTIES ('format-version' = '1');
ALTER TABLE v SET TBLPROPERTIES ('storage_handler' = 'org.apache.iceberg.mr.hive.HiveIcebergStorageHandler');
SELECT * FROM o;
SELECT * FROM p;
SELECT * FROM v;
SHOW TBLPROPERTIES p ('format-version');

ALTER TABLE o CHANGE s label string;
UPDATE o SET p = 'c' WHERE p IS NULL;
SELECT n, label, p, q FROM o;
SHOW PARTITIONS o;
ALTER TABLE o CONVERT TO ICEBERG;

-- What Iceberg would read differently is refused, and stays as it was.
CREATE TABLE renamed (a int) STORED AS ORC;
INSERT INTO renamed VALUES (1);
ALTER TABLE renamed CHANGE a b int;
ALTER TABLE renamed CONVERT TO ICEBERG;
SELECT b FROM renamed;
CREATE TABLE retyped (a int) STORED AS PARQUET;
INSERT INTO retyped VALUES (1);
ALTER TABLE retyped CHANGE a a string;
ALTER TABLE retyped CONVERT TO ICEBERG;
CREATE TABLE lines (a int);
ALTER TABLE lines CONVERT TO ICEBERG;
