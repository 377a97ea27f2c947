-- CREATE, ALTER and DROP of Iceberg tables, and what is refused.
CREATE TABLE events (id BIGINT COMMENT 'The key.', at_ TIMESTAMP, kind VARCHAR(9), s STRUCT<a: INT>)
PARTITIONED BY SPEC (days(at_), bucket(8, id), truncate(2, kind)) STORED BY ICEBERG STORED AS ORC;
DESCRIBE events;
SHOW TBLPROPERTIES events ('write.format.default');
SHOW TBLPROPERTIES events ('write.delete.mode');
SHOW PARTITIONS events;

CREATE EXTERNAL TABLE sales (amount INT) PARTITIONED BY (day DATE)
STORED BY 'org.apache.iceberg.mr.hive.HiveIcebergStorageHandler'
WITH SERDEPROPERTIES ('write.format.default' = 'avro') TBLPROPERTIES ('format-version' = '1');
DESCRIBE sales;
SHOW TBLPROPERTIES sales ('write.format.default');
ALTER TABLE sales SET TBLPROPERTIES ('format-version' = '2', 'note' = 'x');
SHOW TBLPROPERTIES sales ('write.merge.mode');
ALTER TABLE sales UNSET TBLPROPERTIES ('note');
SHOW TBLPROPERTIES sales ('note');

ALTER TABLE sales CHANGE day sold DATE COMMENT 'When.' FIRST;
ALTER TABLE sales CHANGE amount amount BIGINT;
ALTER TABLE sales ADD COLUMNS (region STRING, spec ARRAY<STRUCT<x: FLOAT>>);
ALTER TABLE sales CHANGE spec spec ARRAY<STRUCT<y: INT, x: DOUBLE>>;
ALTER TABLE sales SET PARTITION SPEC (month(sold), region);
ALTER TABLE sales REPLACE COLUMNS (region STRING, sold DATE, spec ARRAY<STRUCT<y: INT, x: DOUBLE>>);
ALTER TABLE sales RENAME TO orders;
DESCRIBE orders;
DESCRIBE default.orders.history;

CREATE TABLE twin LIKE events;
DESCRIBE twin;
SHOW TBLPROPERTIES twin ('write.format.default');
CREATE TABLE plain LIKE events STORED AS PARQUET;
DESCRIBE plain;
SET hive.create.as.acid=true;
SET hive.create.as.insert.only=true;
SET hive.default.storage.handler.class=org.apache.iceberg.mr.hive.HiveIcebergStorageHandler;
CREATE TABLE by_default (a INT) PARTITIONED BY (b INT);
DESCRIBE by_default;
SET hive.default.storage.handler.class=;

ALTER TABLE orders CHANGE region region INT;
ALTER TABLE orders REPLACE COLUMNS (other STRING, sold DATE, spec ARRAY<STRUCT<y: INT, x: DOUBLE>>);
ALTER TABLE orders REPLACE COLUMNS (region STRING);
ALTER TABLE orders SET PARTITION SPEC (hour(sold));
ALTER TABLE orders SET TBLPROPERTIES ('format-version' = '1');
ALTER TABLE orders SET TBLPROPERTIES ('format-version' = '4');
ALTER TABLE orders SET TBLPROPERTIES ('metadata_location' = 'elsewhere');
ALTER TABLE orders SET TBLPROPERTIES ('transactional' = 'true');
ALTER TABLE orders SET FILEFORMAT ORC;
ALTER TABLE plain SET TBLPROPERTIES ('table_type' = 'ICEBERG');
ALTER TABLE plain SET PARTITION SPEC (id);
SELECT * FROM plain FOR SYSTEM_VERSION AS OF 1;
SELECT * FROM default.orders.snapshot;
CREATE TABLE bad (a INT) STORED BY 'x.Handler';
CREATE TABLE bad (a INT) STORED BY ICEBERG STORED AS TEXTFILE;
CREATE TABLE bad (a INT) PARTITIONED BY SPEC (a);
CREATE TABLE bad (a INT) PARTITIONED BY SPEC (bucket(0, a)) STORED BY ICEBERG;
CREATE TABLE bad (a UNIONTYPE<INT>) STORED BY ICEBERG;
CREATE TABLE bad STORED BY ICEBERG;
CREATE TEMPORARY TABLE bad (a INT) STORED BY ICEBERG;
DROP TABLE orders;
SHOW TABLES;
