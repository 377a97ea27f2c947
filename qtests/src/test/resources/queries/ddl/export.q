CREATE TABLE plain (a int, b struct<x:int>) COMMENT 'kept' CLUSTERED BY (a) INTO 2 BUCKETS STORED AS ORC;
INSERT INTO plain SELECT n, named_struct('x', n * 10) FROM (SELECT explode(array(1, 2, 3)) AS n) s;
EXPORT TABLE plain TO '${tmp}/out/plain';
!ls ${tmp}/out/plain;
IMPORT TABLE second FROM '${tmp}/out/plain';
SELECT * FROM second;
SHOW TBLPROPERTIES second ('comment');

-- Without a name, the exported one is used in the current database.
CREATE DATABASE other;
USE other;
IMPORT FROM '${tmp}/out/plain' LOCATION '${tmp}/elsewhere';
SELECT a, INPUT__FILE__NAME LIKE '%/elsewhere/%' FROM other.plain;
USE default;

-- An external table reads the export where it is, and dropping it deletes nothing.
IMPORT EXTERNAL TABLE linked FROM '${tmp}/out/plain';
SELECT a, INPUT__FILE__NAME LIKE '%/out/plain/data/%' FROM linked;
DROP TABLE linked;
CREATE TABLE waiting LIKE plain;
IMPORT TABLE waiting FROM '${tmp}/out/plain';
SELECT count(*) FROM waiting;

-- Partitions keep their own formats, and empty ones come along.
CREATE TABLE parts (n int) PARTITIONED BY (p string, q int);
INSERT INTO parts VALUES (1, 'x/y', 1), (2, NULL, 2);
ALTER TABLE parts SET FILEFORMAT PARQUET;
INSERT INTO parts VALUES (3, 'z', 1), (4, 'z', 2);
ALTER TABLE parts ADD PARTITION (p = 'none', q = 0);
EXPORT TABLE parts TO '${tmp}/out/parts';
EXPORT TABLE parts PARTITION (p = 'z') TO '${tmp}/out/z';
!ls ${tmp}/out/parts ${tmp}/out/z;
IMPORT TABLE whole FROM '${tmp}/out/parts';
SHOW PARTITIONS whole;
SELECT * FROM whole;
IMPORT TABLE some PARTITION (p = 'x/y', q = 1) FROM '${tmp}/out/parts';
IMPORT TABLE some FROM '${tmp}/out/z' LOCATION '${tmp}/more';
SELECT *, INPUT__FILE__NAME LIKE '%/more/%' FROM some;
IMPORT EXTERNAL TABLE linked FROM '${tmp}/out/z';
SELECT *, INPUT__FILE__NAME LIKE '%/out/z/%' FROM linked;

-- Nothing is overwritten, and no files join a table that would misread them.
EXPORT TABLE parts TO '${tmp}/out/plain';
EXPORT TABLE plain TO '${tmp}/warehouse/plain/copy';
IMPORT TABLE second FROM '${tmp}/out/plain';
IMPORT TABLE some FROM '${tmp}/out/parts';
IMPORT TABLE some PARTITION (p = 'w') FROM '${tmp}/out/parts';
IMPORT TABLE parts FROM '${tmp}/out/plain';
IMPORT EXTERNAL TABLE waiting FROM '${tmp}/out/plain';
CREATE TABLE text (a int, b struct<x:int>);
IMPORT TABLE text FROM '${tmp}/out/plain';
SELECT count(*) FROM some;
IMPORT FROM '${tmp}/warehouse/plain';
!truncate -s 100 ${tmp}/out/z/_metadata;
IMPORT TABLE cut FROM '${tmp}/out/z';
CREATE VIEW v AS SELECT 1;
EXPORT TABLE v TO '${tmp}/out/v';
EXPORT TABLE plain TO '${tmp}/out/r' FOR REPLICATION ('1');

-- A transactional table leaves as plain files, without its deleted rows, and comes back as it was.
CREATE TRANSACTIONAL TABLE acid (a int) PARTITIONED BY (p int) CLUSTERED BY (a) INTO 2 BUCKETS STORED AS ORC;
INSERT INTO acid VALUES (1, 1), (2, 1), (3, 2), (4, NULL);
DELETE FROM acid WHERE a IN (2, 3);
EXPORT TABLE acid TO '${tmp}/out/acid';
IMPORT TABLE acid_again FROM '${tmp}/out/acid';
SHOW PARTITIONS acid_again;
DELETE FROM acid_again WHERE a = 4;
SELECT a, p, ROW__ID.writeid FROM acid_again;
IMPORT EXTERNAL TABLE acid_files FROM '${tmp}/out/acid';
SELECT * FROM acid_files;
CREATE TABLE appended (a int) TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only');
INSERT INTO appended VALUES (1);
INSERT OVERWRITE TABLE appended VALUES (2);
INSERT INTO appended VALUES (3);
EXPORT TABLE appended TO '${tmp}/out/appended';
IMPORT TABLE appended_again FROM '${tmp}/out/appended';
SELECT * FROM appended_again;
