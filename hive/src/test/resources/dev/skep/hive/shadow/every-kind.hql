-- Each line is a script for a shadow database of its own. All succeed, but for those marked refused.
-- A line with ${t} runs for a table of each layout.
INSERT INTO ${t} VALUES (7, 'n', 'a'), (8, 'n', 'new')
INSERT OVERWRITE TABLE ${t} PARTITION (p = 'a') SELECT id + 1, v FROM ${t}
UPDATE ${t} SET v = 'x' WHERE id = 1; DELETE FROM ${t} WHERE p = 'b'
MERGE INTO ${t} t USING flat s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.v, 'b')
TRUNCATE TABLE ${t} PARTITION (p = 'a'); TRUNCATE TABLE ${t}
ALTER TABLE ${t} DROP PARTITION (p = 'a') PURGE
ALTER TABLE ${t} RENAME TO other.renamed; INSERT INTO other.renamed VALUES (1, 'x', 'a'); DROP TABLE other.renamed PURGE
DROP TABLE ${t} PURGE
LOAD DATA INPATH '${root}/data/orc/p=a' INTO TABLE ${t} PARTITION (p = 'a')
LOAD DATA LOCAL INPATH '${root}/data/orc/p=a' OVERWRITE INTO TABLE ${t} PARTITION (p = 'b')
ALTER TABLE ${t} ADD COLUMNS (more int) CASCADE; ALTER TABLE ${t} CHANGE v w string
ALTER TABLE ${t} SET TBLPROPERTIES ('write.data.path' = '${root}/data', 'gc.enabled' = 'true', 'skep.shadow.place' = '/'); INSERT INTO ${t} VALUES (1, 'x', 'a')
ALTER TABLE ${t} UNSET TBLPROPERTIES IF EXISTS ('skep.shadow.base'); DROP TABLE ${t}
CREATE TABLE other.made LIKE ${t} LOCATION '${root}/data/made'; INSERT INTO other.made SELECT * FROM ${t}
ANALYZE TABLE ${t} COMPUTE STATISTICS; EXPLAIN ANALYZE DELETE FROM ${t} WHERE id = 1; EXPLAIN DROP TABLE ${t}
FROM flat INSERT INTO plain PARTITION (p = 'a') SELECT * INSERT OVERWRITE TABLE flat SELECT * INSERT OVERWRITE DIRECTORY '${root}/data/flat' SELECT *
INSERT OVERWRITE LOCAL DIRECTORY '${plain}/p=a' STORED AS ORC SELECT * FROM flat
INSERT OVERWRITE DIRECTORY '${root}/new' SELECT 1; INSERT OVERWRITE DIRECTORY '${root}/new/below' SELECT 'a'
INSERT OVERWRITE TABLE outside PARTITION (p) SELECT * FROM plain; DROP TABLE outside
TRUNCATE TABLE flat COLUMNS (v) FORCE; TRUNCATE TABLE outside FORCE
CREATE TABLE made (id int) LOCATION '${root}/data/flat'; INSERT OVERWRITE TABLE made SELECT 1; DROP TABLE made
CREATE EXTERNAL TABLE made (id int) LOCATION '${root}/data/flat' TBLPROPERTIES ('external.table.purge' = 'true'); DROP TABLE made
CREATE TEMPORARY TABLE made (id int) LOCATION '${root}/data/flat'; INSERT INTO made SELECT 1; DROP TABLE made
CREATE TEMPORARY TABLE made (id int); ALTER TABLE made SET LOCATION '${root}/data/flat'; INSERT OVERWRITE TABLE made SELECT 1
CREATE TEMPORARY TABLE made LIKE plain; ALTER TABLE made ADD PARTITION (p = 'a') LOCATION '${root}/data/orc/p=a'; TRUNCATE TABLE made
CREATE TABLE made LOCATION '${root}/data/made' AS SELECT * FROM flat
CREATE TABLE made STORED BY ICEBERG LOCATION '${root}/data/made' TBLPROPERTIES ('write.metadata.path' = '${root}/data', 'iceberg.catalog' = 'location_based_table') AS SELECT * FROM flat
CREATE EXTERNAL TABLE made STORED BY ICEBERG LOCATION '${root}/data/lake' TBLPROPERTIES ('iceberg.catalog' = 'location_based_table'); DELETE FROM made; DROP TABLE made
INSERT OVERWRITE TABLE lake SELECT 5; INSERT INTO lake SELECT 6; INSERT INTO lake SELECT 7; DROP TABLE lake
ALTER TABLE plain ADD PARTITION (p = 'c') LOCATION '${root}/data/orc/p=a' PARTITION (p = 'd'); INSERT INTO plain VALUES (1, 'x', 'c'), (1, 'x', 'd')
ALTER TABLE plain ADD PARTITION (p = 'c') LOCATION '${root}/data/orc/p=a'; ALTER TABLE plain DROP PARTITION (p = 'c')
ALTER TABLE plain PARTITION (p = 'a') SET LOCATION '${root}/data/orc/p=a'; INSERT OVERWRITE TABLE plain PARTITION (p = 'a') SELECT 1, 'x'
ALTER TABLE flat SET LOCATION '${root}/data/orc'; INSERT OVERWRITE TABLE flat SELECT 1, 'x'
ALTER TABLE acid ADD PARTITION (p = 'c') LOCATION '${root}/data/orc/p=a' -- refused
ALTER TABLE acid SET LOCATION '${root}/data/made' -- refused
ALTER TABLE plain PARTITION (p = 'a') RENAME TO PARTITION (p = 'z')
ALTER TABLE empty EXCHANGE PARTITION (p = 'a') WITH TABLE plain
MSCK REPAIR TABLE outside SYNC PARTITIONS; MSCK TABLE plain
ALTER TABLE plain CONVERT TO ICEBERG TBLPROPERTIES ('write.data.path' = '${root}/data'); DELETE FROM plain WHERE id = 1; DROP TABLE plain
ALTER TABLE appended SET TBLPROPERTIES ('transactional_properties' = 'default'); DELETE FROM appended WHERE id = 1
ALTER TABLE outside SET TBLPROPERTIES ('EXTERNAL' = 'FALSE'); DROP TABLE outside
ALTER TABLE flat ADD CONSTRAINT once UNIQUE (id) DISABLE NOVALIDATE; ALTER TABLE flat DROP CONSTRAINT once; ALTER TABLE flat DROP CONSTRAINT known
ALTER TABLE plain REPLACE COLUMNS (id int); ALTER TABLE plain UPDATE COLUMNS; ALTER TABLE plain PARTITION COLUMN (p varchar(9))
ALTER TABLE plain PARTITION (p = 'a') SET SERDEPROPERTIES ('k' = 'v'); ALTER TABLE plain UNSET SERDEPROPERTIES ('k')
ALTER TABLE flat SET FILEFORMAT ORC; ALTER TABLE flat SET SERDE 'org.apache.hadoop.hive.ql.io.orc.OrcSerde'
ALTER TABLE plain CLUSTERED BY (id) INTO 2 BUCKETS; ALTER TABLE plain INTO 3 BUCKETS
ALTER TABLE plain PARTITION (p = 'a') CONCATENATE; ALTER TABLE acid COMPACT 'major' AND WAIT; OPTIMIZE TABLE ice REWRITE DATA
ALTER TABLE plain TOUCH; ALTER TABLE plain SET OWNER USER someone; ALTER TABLE flat SKEWED BY (id) ON (1)
ALTER TABLE flat UPDATE STATISTICS SET ('numRows' = '9'); ALTER TABLE flat UPDATE STATISTICS FOR COLUMN id SET ('numDVs' = '1')
ALTER TABLE ice SET PARTITION SPEC (bucket(2, id)); INSERT INTO ice VALUES (1, 'x', 'a')
ALTER TABLE ice CREATE BRANCH b; ALTER TABLE ice RENAME BRANCH b TO c; ALTER TABLE ice DROP BRANCH c; ALTER TABLE ice CREATE TAG g; ALTER TABLE ice DROP TAG g
INSERT INTO prod.ice.branch_audit VALUES (9, 'x', 'a'); TRUNCATE TABLE prod.ice.branch_audit; ALTER TABLE ice EXECUTE FAST-FORWARD 'audit'
ALTER TABLE ice REPLACE BRANCH audit AS OF SYSTEM_VERSION ${first}; ALTER TABLE ice EXECUTE ROLLBACK(${first}); ALTER TABLE ice EXECUTE CHERRY-PICK ${second}; ALTER TABLE ice EXECUTE SET_CURRENT_SNAPSHOT(${first})
INSERT OVERWRITE TABLE ice SELECT * FROM ice; ALTER TABLE ice EXECUTE EXPIRE_SNAPSHOTS('2999-01-01'); ALTER TABLE ice EXECUTE DELETE ORPHAN-FILES OLDER THAN ('2999-01-01')
CREATE VIEW made AS SELECT * FROM flat; CREATE OR REPLACE VIEW seen PARTITIONED ON (p) AS SELECT 1 AS id, 'a' AS p; DROP VIEW seen
ALTER VIEW seen AS SELECT 2 AS id, 'a' AS p
ALTER VIEW seen SET TBLPROPERTIES ('k' = 'v'); ALTER VIEW seen UNSET TBLPROPERTIES ('k'); ALTER VIEW seen ADD PARTITION (p = 'b'); ALTER VIEW seen DROP PARTITION (p = 'a'); ALTER VIEW seen RENAME TO shown
ALTER MATERIALIZED VIEW stored REBUILD; ALTER MATERIALIZED VIEW stored DISABLE REWRITE; DROP MATERIALIZED VIEW stored
CREATE MATERIALIZED VIEW made LOCATION '${root}/data/made' AS SELECT * FROM acid
EXPORT TABLE flat TO '${root}/new'; IMPORT TABLE made FROM '${root}/new' LOCATION '${root}/data/made'; EXPORT TABLE acid TO '${root}/newer'
IMPORT EXTERNAL TABLE made FROM '${root}/export'; INSERT OVERWRITE TABLE made PARTITION (p = 'a') SELECT 1, 'x'; IMPORT TABLE empty FROM '${root}/export'
CREATE DATABASE made LOCATION '${root}/data/made'; USE made; CREATE TABLE t AS SELECT 1
INSERT INTO flat VALUES (1, 'x'); DROP DATABASE prod CASCADE; DROP DATABASE other
ALTER DATABASE prod SET DBPROPERTIES ('k' = 'v'); ALTER DATABASE prod SET OWNER USER someone; ALTER DATABASE prod SET LOCATION '${root}/data'; ALTER DATABASE prod SET MANAGEDLOCATION '${root}/data'
CREATE FUNCTION made AS 'some.Class'; DROP FUNCTION prod.f; RELOAD FUNCTIONS; CREATE TEMPORARY MACRO m() 1; DROP TEMPORARY MACRO m
DESCRIBE DATABASE prod; DESCRIBE FORMATTED plain; DESCRIBE FUNCTION abs; SHOW DATABASES; SHOW TABLES; SHOW VIEWS; SHOW MATERIALIZED VIEWS; SHOW COLUMNS IN flat; SHOW FUNCTIONS; SHOW PARTITIONS ice
SHOW TBLPROPERTIES flat; SHOW TABLE EXTENDED LIKE '*'; SHOW CREATE TABLE flat; SHOW CREATE DATABASE prod; SHOW TRANSACTIONS; SHOW LOCKS; SHOW LOCKS DATABASE prod; SHOW COMPACTIONS
ABORT TRANSACTIONS 1 -- refused
ABORT COMPACTIONS 1 -- refused
SELECT TRANSFORM (id) USING 'touch ${root}/new' FROM flat -- refused
CREATE VIEW made AS SELECT TRANSFORM (id) USING 'touch ${root}/new' AS (id) FROM flat; EXPLAIN ANALYZE SELECT * FROM made -- refused
!touch ${root}/new; dfs -rm -r ${root}/data; dfs -touchz ${root}/new; dfs -get ${root}/data ${root}/new; dfs -ls ${root}/data
SET skep.shadow.database=; INSERT INTO flat VALUES (1, 'x'); RESET; INSERT INTO flat VALUES (1, 'x')
SET hive.exec.post.hooks=dev.skep.hooks.builtin.AuditLog; SET skep.audit.file=${root}/new; SELECT 1
SET hive.exec.parallel=true; INSERT INTO flat VALUES (1, 'x'); INSERT INTO plain VALUES (1, 'x', 'a')
