SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

-- The rows of a converted table are numbered through its files.
CREATE TABLE old (id int) STORED AS ORC;
INSERT INTO old VALUES (1);
INSERT INTO old VALUES (2);
INSERT INTO old VALUES (3);
ALTER TABLE old SET TBLPROPERTIES ('EXTERNAL' = 'FALSE', 'transactional' = 'true');
SELECT id, ROW__ID FROM old ORDER BY id;
DELETE FROM old WHERE id = 2;
UPDATE old SET id = 30 WHERE id = 3;
SELECT id, ROW__ID.writeid FROM old ORDER BY id;

-- So are those of loaded files.
INSERT OVERWRITE DIRECTORY '${hiveconf:hive.metastore.warehouse.dir}/../first' STORED AS ORC SELECT 4;
INSERT OVERWRITE DIRECTORY '${hiveconf:hive.metastore.warehouse.dir}/../second' STORED AS ORC SELECT explode(array(5, 6));
LOAD DATA INPATH '${hiveconf:hive.metastore.warehouse.dir}/../first' INTO TABLE old;
SELECT id, ROW__ID FROM old WHERE id = 4;
LOAD DATA INPATH '${hiveconf:hive.metastore.warehouse.dir}/../second' OVERWRITE INTO TABLE old;
DELETE FROM old WHERE id = 5;
SELECT id, ROW__ID FROM old;

CREATE TABLE log (line string) PARTITIONED BY (day string);
INSERT INTO log VALUES ('before', 'mon');
ALTER TABLE log SET TBLPROPERTIES ('EXTERNAL' = 'FALSE', 'transactional' = 'true', 'transactional_properties' = 'insert_only');
INSERT INTO log VALUES ('after', 'mon'), ('other', 'tue');
SELECT * FROM log ORDER BY line;
INSERT OVERWRITE TABLE log PARTITION (day = 'mon') VALUES ('instead');
INSERT OVERWRITE TABLE log PARTITION (day = 'tue') SELECT line FROM log WHERE line = 'none';
SELECT * FROM log ORDER BY line;

-- A new partition's files move into the table.
INSERT OVERWRITE DIRECTORY '${hiveconf:hive.metastore.warehouse.dir}/../wed' SELECT 'moved';
ALTER TABLE log ADD PARTITION (day = 'wed') LOCATION '${hiveconf:hive.metastore.warehouse.dir}/../wed';
SELECT line, regexp_extract(INPUT__FILE__NAME, '/log/([^/]+/[a-z]+)_', 1) FROM log ORDER BY line;

-- A file's name must say which bucket it is.
CREATE TABLE parts (id int) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC;
INSERT INTO parts VALUES (1), (2), (3), (4);
CREATE TABLE whole (id int) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
LOAD DATA INPATH '${hiveconf:hive.metastore.warehouse.dir}/parts' INTO TABLE whole;
SELECT count(*) FROM parts;
