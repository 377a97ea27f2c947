-- Cleaning after a base would delete a table that lies inside another.
CREATE TRANSACTIONAL TABLE outside (n int);
INSERT INTO outside VALUES (1);
CREATE EXTERNAL TABLE inside (n int) LOCATION '${tmp}/warehouse/outside/inside';
INSERT INTO inside VALUES (2);
INSERT OVERWRITE DIRECTORY '${tmp}/three' SELECT 3;
INSERT OVERWRITE TABLE outside VALUES (3);
LOAD DATA INPATH '${tmp}/three' OVERWRITE INTO TABLE outside;
ALTER TABLE outside COMPACT 'major';
SELECT * FROM inside;

-- Or the partitions below one that is at the table's top.
CREATE TRANSACTIONAL TABLE parts (n int) PARTITIONED BY (p int);
INSERT INTO parts VALUES (1, 1);
ALTER TABLE parts ADD PARTITION (p = 0) LOCATION '${tmp}/warehouse/parts';
ALTER TABLE parts PARTITION (p = 0) COMPACT 'major';
SELECT * FROM parts WHERE p = 1;

-- Another table's folders would show up one by one, as the write ids catch up.
CREATE TRANSACTIONAL TABLE busy (n int) PARTITIONED BY (p int) STORED AS ORC;
INSERT INTO busy VALUES (1, 1), (2, 2);
CREATE TRANSACTIONAL TABLE fresh (n int) STORED AS ORC;
ALTER TABLE fresh SET LOCATION '${tmp}/warehouse/busy/p=1';
ALTER TABLE fresh SET LOCATION '${tmp}/empty';
CREATE TABLE fresh_parts LIKE busy;
ALTER TABLE fresh_parts ADD PARTITION (p = 1);
ALTER TABLE fresh_parts PARTITION (p = 1) SET LOCATION '${tmp}/warehouse/busy/p=1';

-- A row id has room for 4,096 statements, so imported partitions do not use one each.
EXPORT TABLE busy TO '${tmp}/out/busy';
IMPORT TABLE busy_again FROM '${tmp}/out/busy';
SELECT n, ROW__ID.bucketid FROM busy_again ORDER BY n;

-- Exported files have no header, so no row is skipped as one.
INSERT OVERWRITE DIRECTORY '${tmp}/headed' SELECT explode(array('name', 'ann', 'bob'));
CREATE TRANSACTIONAL TABLE headed (name string) PARTITIONED BY (p int) TBLPROPERTIES ('skip.header.line.count' = '1');
LOAD DATA INPATH '${tmp}/headed' INTO TABLE headed PARTITION (p = 1);
EXPORT TABLE headed TO '${tmp}/out/headed';
IMPORT TABLE headed_again FROM '${tmp}/out/headed';
SELECT * FROM headed_again ORDER BY name;

-- What was put beside a base later is no original, and outlives the cleaning.
CREATE TRANSACTIONAL TABLE based (n int) PARTITIONED BY (p int) STORED AS ORC;
INSERT OVERWRITE TABLE based PARTITION (p = 1) VALUES (1);
CREATE TABLE beside (n int) LOCATION '${tmp}/warehouse/based/p=1/beside';
CREATE EXTERNAL TABLE deeper (n int) LOCATION '${tmp}/warehouse/based/p=1/some/where';
ALTER TABLE based ADD PARTITION (p = 2) LOCATION '${tmp}/warehouse/based/p=1/two';
INSERT INTO beside VALUES (7);
INSERT INTO deeper VALUES (8);
INSERT INTO based VALUES (2, 1), (9, 2);
INSERT INTO based VALUES (3, 1);
ALTER TABLE based PARTITION (p = 1) COMPACT 'minor' AND WAIT;
SELECT n FROM beside UNION ALL SELECT n FROM deeper UNION ALL SELECT n FROM based ORDER BY n;
