CREATE TABLE numbers AS SELECT explode(array(1, 2, 3, 4, 5, 6, 7, 8)) AS n;

-- Buckets by both of Hive's hashes, with its file names.
CREATE TABLE murmur (n int) CLUSTERED BY (n) INTO 3 BUCKETS;
CREATE TABLE legacy (n int) CLUSTERED BY (n) SORTED BY (n DESC) INTO 3 BUCKETS
TBLPROPERTIES ('bucketing_version' = '1');
FROM numbers INSERT INTO murmur SELECT n INSERT INTO legacy SELECT n;
INSERT INTO murmur VALUES (1);
SELECT regexp_extract(INPUT__FILE__NAME, '[^/]+$', 0), n FROM murmur;
SELECT regexp_extract(INPUT__FILE__NAME, '[^/]+$', 0), n FROM legacy;

-- The branches of a union end in one file.
CREATE TABLE merged STORED AS ORC AS SELECT n FROM numbers UNION ALL SELECT n FROM legacy;
SELECT regexp_extract(INPUT__FILE__NAME, '[^/]+/[^/]+$', 0) AS file, count(*) FROM merged
GROUP BY INPUT__FILE__NAME;
INSERT INTO merged VALUES (9);
ALTER TABLE merged CONCATENATE;
SELECT count(*), count(DISTINCT INPUT__FILE__NAME) FROM merged;
SHOW TBLPROPERTIES merged ('numRows');

-- A failure in one destination leaves all of them alone.
CREATE TABLE parts (n int) PARTITIONED BY (p int);
SET hive.exec.max.dynamic.partitions=3;
FROM numbers INSERT OVERWRITE TABLE merged SELECT 0 INSERT INTO parts SELECT n, n;
SELECT count(*) FROM merged;
SHOW PARTITIONS parts;
SET hive.exec.dynamic.partition.mode=strict;
INSERT INTO parts SELECT n, 1 FROM numbers;
SET hive.exec.dynamic.partition.mode=nonstrict;

-- LOAD copies, moves, or splits rows into partitions.
INSERT OVERWRITE DIRECTORY '${tmp}/out' SELECT n, n % 2 FROM numbers;
LOAD DATA INPATH '${tmp}/out/0*' INTO TABLE parts;
LOAD DATA LOCAL INPATH '${tmp}/out' INTO TABLE parts PARTITION (p = 1);
LOAD DATA INPATH '${tmp}/out' OVERWRITE INTO TABLE parts PARTITION (p = 2);
LOAD DATA INPATH '${tmp}/out' INTO TABLE numbers;
SELECT p, count(*), sum(n) FROM parts GROUP BY p;
ANALYZE TABLE numbers COMPUTE STATISTICS;
SHOW TBLPROPERTIES numbers ('numRows');

-- Nothing may wipe out the warehouse.
INSERT OVERWRITE DIRECTORY '${tmp}' SELECT 1;
CREATE TABLE greedy (a int) LOCATION '${tmp}';
DROP TABLE greedy;
SELECT count(*) FROM numbers;
