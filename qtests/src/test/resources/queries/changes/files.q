CREATE TABLE visits (person int, page string) PARTITIONED BY (day string);
INSERT INTO visits VALUES (1, 'a', 'mon'), (2, 'b', 'mon'), (1, 'c', 'tue'), (2, 'd', 'wed'), (1, 'e', NULL);
DELETE FROM visits WHERE person = 1;
SELECT * FROM visits;
SHOW PARTITIONS visits;
UPDATE visits SET day = 'thu';

-- A partition from before ADD COLUMNS can lose rows, but has no room for the new column.
ALTER TABLE visits ADD COLUMNS (seconds int);
UPDATE visits SET page = upper(page) WHERE day = 'mon';
UPDATE visits SET seconds = 1 WHERE day = 'mon';
SELECT * FROM visits;

-- Files keep their names, so their buckets, and are sorted anew.
CREATE TABLE ranks (id int, score int) CLUSTERED BY (id) SORTED BY (score DESC) INTO 2 BUCKETS;
INSERT INTO ranks VALUES (1, 10), (2, 20), (3, 30), (4, 40), (5, 50), (6, 60);
SELECT regexp_extract(input__file__name, '[^/]*$', 0), id FROM ranks;
UPDATE ranks SET id = 0;
MERGE INTO ranks r USING (VALUES (1), (2), (7), (8), (9)) s (id) ON r.id = s.id
WHEN MATCHED THEN UPDATE SET score = 100 * s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.id);
dfs -cat ${tmp}/warehouse/ranks/*;
SELECT regexp_extract(input__file__name, '[^/]*$', 0), id FROM ranks;

-- A compressed file stays so.
CREATE TABLE packed (n int);
SET hive.exec.compress.output=true;
SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
INSERT INTO packed VALUES (1), (2);
SET hive.exec.compress.output=false;
DELETE FROM packed WHERE n = 1;
SELECT n, regexp_extract(input__file__name, '[^/]*$', 0) FROM packed;

-- Every type comes through in each kind of file.
CREATE TABLE typed_text AS SELECT n, 1Y AS tiny, true AS flag, 1.1F AS f, 0.1D AS d, 1.50BD AS money,
  CAST('ab' AS char(4)) AS c, CAST('abc' AS varchar(3)) AS v, CAST('xyz' AS binary) AS b, DATE '1500-02-03' AS day,
  TIMESTAMP '2020-01-02 03:04:05.678' AS moment, map('k', array(named_struct('x', 1S, 'y', 'z'))) AS deep
FROM (VALUES (1), (2), (3)) s (n);
CREATE TABLE typed_orc STORED AS ORC AS SELECT * FROM typed_text;
CREATE TABLE typed_parquet STORED AS PARQUET AS SELECT * FROM typed_text;
CREATE TABLE typed_avro STORED AS AVRO AS SELECT * FROM typed_text;
CREATE TABLE typed_json STORED AS JSONFILE AS SELECT * FROM typed_text;
CREATE TABLE typed_rc STORED AS RCFILE AS SELECT * FROM typed_text;
UPDATE typed_text SET n = 4 WHERE n = 2;
UPDATE typed_orc SET n = 4 WHERE n = 2;
UPDATE typed_parquet SET n = 4 WHERE n = 2;
UPDATE typed_avro SET n = 4 WHERE n = 2;
UPDATE typed_json SET n = 4 WHERE n = 2;
UPDATE typed_rc SET n = 4 WHERE n = 2;
SELECT *, count(*) FROM (
  SELECT * FROM typed_text UNION ALL SELECT * FROM typed_orc UNION ALL SELECT * FROM typed_parquet
  UNION ALL SELECT * FROM typed_avro UNION ALL SELECT * FROM typed_json UNION ALL SELECT * FROM typed_rc) u
GROUP BY n, tiny, flag, f, d, money, c, v, b, day, moment, deep;

-- A file that another program touches while the statement runs is not replaced.
CREATE TABLE shared AS SELECT explode(array(1, 2)) AS n;
DELETE FROM shared WHERE n IN (SELECT TRANSFORM (1) USING 'sh -c "cat; touch -t 200001010000 ${tmp}/warehouse/shared/000000_0"' AS (n int));
SELECT * FROM shared;

-- Files are rewritten in the table's format, whatever another reference to it says.
CREATE TABLE notes AS SELECT 1 AS n, 'none' AS note UNION ALL SELECT 2, 'other';
MERGE INTO notes t USING (SELECT n FROM notes ('serialization.null.format' = 'none') WHERE note IS NULL) s ON t.n = s.n
WHEN MATCHED THEN UPDATE SET note = NULL;
SELECT * FROM notes ORDER BY n;
