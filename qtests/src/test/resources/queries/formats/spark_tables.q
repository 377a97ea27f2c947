-- Placeholders as Spark records them. The rows are those that were written to their paths.
CREATE TABLE source (name STRING, id BIGINT, tags ARRAY<STRUCT<n: INT>>) PARTITIONED BY (day INT)
STORED AS ORC LOCATION '${tmp}/source';
INSERT INTO source SELECT 'tea', 1, array(named_struct('n', 5)), 7;
SET hivevar:id={"name":"Id","type":"long","metadata":{"comment":"The key."}};
SET hivevar:tags={"name":"tags","type":{"type":"array","elementType":{"type":"struct","fields":[{"name":"n","type":"integer"}]}}};

CREATE EXTERNAL TABLE placeholder (col ARRAY<STRING>)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES ('path' = '${tmp}/source/day=7') STORED AS SEQUENCEFILE
TBLPROPERTIES ('spark.sql.sources.provider' = 'ORC', 'spark.sql.sources.schema.numParts' = '2',
  'spark.sql.sources.schema.part.0' = '{"type":"struct","fie',
  'spark.sql.sources.schema.part.1' = 'lds":[${id},${tags}]}');
DESCRIBE placeholder;
SELECT * FROM placeholder;
INSERT INTO placeholder SELECT * FROM placeholder;
TRUNCATE TABLE placeholder FORCE;
ALTER TABLE placeholder RENAME TO other;
ALTER TABLE placeholder SET SERDEPROPERTIES ('pathGlobFilter' = '*.orc');
SELECT * FROM placeholder;
ALTER TABLE placeholder SET TBLPROPERTIES ('spark.sql.sources.provider' = 'delta');
SELECT * FROM placeholder;

CREATE EXTERNAL TABLE parted (col ARRAY<STRING>) PARTITIONED BY (day INT)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
WITH SERDEPROPERTIES ('path' = '${tmp}/source') STORED AS SEQUENCEFILE;
ALTER TABLE parted ADD PARTITION (day = 7) LOCATION '${tmp}/source/day=7';
ALTER TABLE parted SET TBLPROPERTIES ('spark.sql.sources.provider' = 'orc',
  'spark.sql.sources.schema' = '{"type":"struct","fields":[${id},{"name":"day","type":"integer"}]}',
  'spark.sql.sources.schema.numPartCols' = '1', 'spark.sql.sources.schema.partCol.0' = 'day');
SELECT * FROM parted;
ALTER TABLE parted SET TBLPROPERTIES ('spark.sql.partitionProvider' = 'catalog');
SELECT * FROM parted;

-- A table that Spark describes in Hive's terms is written to, unless it has Spark's buckets.
ALTER TABLE source SET TBLPROPERTIES ('spark.sql.sources.provider' = 'orc');
INSERT INTO source SELECT * FROM source;
ALTER TABLE source SET TBLPROPERTIES ('spark.sql.sources.schema.numBuckets' = '4');
INSERT INTO source SELECT * FROM source;
SELECT count(*) FROM source;
