CREATE TABLE bad (a int) TBLPROPERTIES ('transactional' = 'true');
CREATE EXTERNAL TABLE bad (a int) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
CREATE TABLE bad (a int) CLUSTERED BY (a) SORTED BY (a) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
CREATE TABLE bad (a int) STORED AS ORC TBLPROPERTIES ('transactional' = 'maybe');
CREATE TABLE bad (a int) STORED AS ORC TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'legacy');
CREATE TABLE bad (a int) STORED AS ORC TBLPROPERTIES ('transactional_properties' = 'insert_only');

CREATE TABLE whole (a int) PARTITIONED BY (p int) STORED AS ORC TBLPROPERTIES ('TRANSACTIONAL' = 'TRUE');
SHOW TBLPROPERTIES whole ('transactional');
ALTER TABLE whole SET TBLPROPERTIES ('transactional' = 'false');
ALTER TABLE whole UNSET TBLPROPERTIES ('transactional');
ALTER TABLE whole SET TBLPROPERTIES ('transactional_properties' = 'insert_only');
ALTER TABLE whole SET TBLPROPERTIES ('EXTERNAL' = 'TRUE');
ALTER TABLE whole SET FILEFORMAT PARQUET;
CREATE TABLE plain (a int) PARTITIONED BY (p int) STORED AS ORC;
INSERT INTO plain VALUES (1, 1);
ALTER TABLE whole EXCHANGE PARTITION (p = 1) WITH TABLE plain;
INSERT INTO whole VALUES (1, 1);
UPDATE whole SET p = 2;
SELECT * FROM whole ('acid.fetch.deleted.rows' = 'true');

-- A base would hide the delta of its own write.
FROM plain INSERT OVERWRITE TABLE whole SELECT a, p INSERT INTO whole SELECT a + 1, p;
SELECT * FROM whole;

-- Write ids belong to one table.
CREATE TABLE thief (a int) STORED AS ORC LOCATION '${hiveconf:hive.metastore.warehouse.dir}/whole/p=1' TBLPROPERTIES ('transactional' = 'true');
LOAD DATA INPATH '${hiveconf:hive.metastore.warehouse.dir}/whole/p=1' INTO TABLE whole PARTITION (p = 2);

-- An insert-only ORC table can become full ACID.
CREATE TABLE growing (a int) STORED AS ORC TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only');
INSERT INTO growing VALUES (1), (2);
MERGE INTO growing t USING (VALUES (2), (3)) s (a) ON t.a = s.a WHEN NOT MATCHED THEN INSERT VALUES (s.a);
DELETE FROM growing WHERE a = 1;
ALTER TABLE growing SET TBLPROPERTIES ('transactional_properties' = 'default');
DELETE FROM growing WHERE a = 1;
SELECT * FROM growing;

CREATE TRANSACTIONAL TABLE as_text (a int);
SHOW TBLPROPERTIES as_text ('transactional_properties');
SET hive.create.as.acid=true;
CREATE TABLE without_manager (a int) STORED AS ORC;
SHOW TBLPROPERTIES without_manager ('transactional');
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
SET hive.create.as.insert.only=true;
CREATE TABLE default_orc (a int) STORED AS ORC;
SHOW TBLPROPERTIES default_orc ('transactional_properties');
CREATE TABLE default_parquet STORED AS PARQUET AS SELECT 1 AS a;
SHOW TBLPROPERTIES default_parquet ('transactional_properties');
CREATE EXTERNAL TABLE default_external (a int) STORED AS ORC;
SHOW TBLPROPERTIES default_external ('transactional');
