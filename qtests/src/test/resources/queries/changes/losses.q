-- Each file is written as lines, and then read through a table that does not hold all of it.
CREATE TABLE raw (line string) LOCATION '${tmp}/raw';
CREATE EXTERNAL TABLE csv (id int, n int, price decimal(4,1), code varchar(2))
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${tmp}/raw';
INSERT OVERWRITE TABLE raw VALUES ('1,1,1.0,a'), ('2,many,1.0,a');
DELETE FROM csv WHERE id = 1;
UPDATE csv SET id = 3 WHERE id = 2;
SELECT * FROM raw;
-- The bad field itself can be set, and its row can go.
UPDATE csv SET n = 0 WHERE n IS NULL;
SELECT * FROM raw;
INSERT OVERWRITE TABLE raw VALUES ('1,1,1.0,a'), ('2,many,1.0,a');
DELETE FROM csv WHERE id = 2;
INSERT OVERWRITE TABLE raw VALUES ('1,1,1.0,a'), ('2,1,1.0,a,more');
DELETE FROM csv WHERE id = 1;
INSERT OVERWRITE TABLE raw VALUES ('1,1,1.0,a'), ('2,1.5,1.0,a');
DELETE FROM csv WHERE id = 1;
INSERT OVERWRITE TABLE raw VALUES ('1,1,1.0,a'), ('2,1,1.25,a');
DELETE FROM csv WHERE id = 1;
INSERT OVERWRITE TABLE raw VALUES ('1,1,1.0,a'), ('2,1,1.0,abc');
DELETE FROM csv WHERE id = 1;
-- Other spellings and missing fields lose nothing, and a file without changes is not looked at.
INSERT OVERWRITE TABLE raw VALUES ('1,1,1.0,a'), ('2,007,1.50');
INSERT INTO raw VALUES ('3,many');
DELETE FROM csv WHERE id = 1;
UPDATE csv SET code = ',' WHERE id = 2;
SELECT * FROM raw;
ALTER TABLE csv SET TBLPROPERTIES ('skip.header.line.count' = '1');
DELETE FROM csv WHERE id = 2;

CREATE EXTERNAL TABLE doubles (d double) LOCATION '${tmp}/raw';
INSERT OVERWRITE TABLE raw VALUES ('1'), ('1.000000000000000056e-01'), ('0.30000000000000004'), ('NaN');
DELETE FROM doubles WHERE d = 1;
INSERT OVERWRITE TABLE raw VALUES ('1'), ('12345678901234567890');
DELETE FROM doubles WHERE d = 1;

CREATE EXTERNAL TABLE json (id int, at struct<x:int>) STORED AS JSONFILE LOCATION '${tmp}/raw';
INSERT OVERWRITE TABLE raw VALUES ('{"id":1}'), ('{"id":2,"note":"keep me"}');
DELETE FROM json WHERE id = 1;
INSERT OVERWRITE TABLE raw VALUES ('{"id":1}'), ('{"id":2,"at":{"x":1,"y":2}}');
DELETE FROM json WHERE id = 1;

CREATE EXTERNAL TABLE matched (id string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
WITH SERDEPROPERTIES ('input.regex' = '(.).*') LOCATION '${tmp}/raw';
DELETE FROM matched;

CREATE TABLE wide_orc STORED AS ORC LOCATION '${tmp}/orc' AS SELECT n, 'long text' AS s FROM (VALUES (1), (2)) v (n);
CREATE EXTERNAL TABLE narrow_orc (n int) STORED AS ORC LOCATION '${tmp}/orc';
DELETE FROM narrow_orc WHERE n = 1;
CREATE EXTERNAL TABLE short_orc (n bigint, s varchar(4)) STORED AS ORC LOCATION '${tmp}/orc';
DELETE FROM short_orc WHERE n = 1;
CREATE TABLE wide_parquet STORED AS PARQUET LOCATION '${tmp}/parquet' AS SELECT n, named_struct('x', 1, 'y', 2) AS at FROM wide_orc;
CREATE EXTERNAL TABLE narrow_parquet (n int, at struct<x:int>) STORED AS PARQUET LOCATION '${tmp}/parquet';
DELETE FROM narrow_parquet WHERE n = 1;
CREATE TABLE wide_avro STORED AS AVRO LOCATION '${tmp}/avro' AS SELECT * FROM wide_orc;
CREATE EXTERNAL TABLE narrow_avro (n int) STORED AS AVRO LOCATION '${tmp}/avro';
DELETE FROM narrow_avro WHERE n = 1;
CREATE EXTERNAL TABLE short_avro (n int, s varchar(4)) STORED AS AVRO LOCATION '${tmp}/avro';
DELETE FROM short_avro WHERE n = 1;
CREATE TABLE wide_rc STORED AS RCFILE LOCATION '${tmp}/rc' AS SELECT * FROM wide_orc;
CREATE EXTERNAL TABLE narrow_rc (n int) STORED AS RCFILE LOCATION '${tmp}/rc';
DELETE FROM narrow_rc WHERE n = 1;

ALTER TABLE wide_orc SET TBLPROPERTIES ('immutable' = 'true');
DELETE FROM wide_orc;
