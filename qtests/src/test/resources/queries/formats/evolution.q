-- The expected rows are those of Hive 4.0.1.
SET hive.metastore.disallow.incompatible.col.type.changes=false;
CREATE TABLE columnar (f FLOAT, g FLOAT, c CHAR(10), seconds BIGINT) STORED AS ORC;
INSERT INTO columnar VALUES (0.1, 0.1, '12', 86400);
ALTER TABLE columnar REPLACE COLUMNS (f STRING, g DECIMAL(20, 12), c INT, seconds TIMESTAMP);
SELECT * FROM columnar;

CREATE TABLE delimited (f FLOAT, t TIMESTAMP) PARTITIONED BY (hour STRING);
INSERT INTO delimited VALUES (0.1, '2011-01-01 01:01:01', '01:00');
ALTER TABLE delimited REPLACE COLUMNS (f STRING, t TINYINT);
SELECT * FROM delimited;
SHOW PARTITIONS delimited;
SET hive.decode.partition.name=true;
SHOW PARTITIONS delimited;

CREATE TABLE described STORED AS AVRO TBLPROPERTIES ('avro.schema.literal' =
  '{"name": "r", "type": "record", "fields": [{"name": "id", "type": "int", "doc": "The key."}]}');
DESCRIBE described;

-- Numbers that become timestamps, as a job returns them.
CREATE TABLE far (millis BIGINT, seconds DOUBLE) PARTITIONED BY (p INT);
INSERT INTO far VALUES (888888857923222, -1.7976931348623157E308, 1), (1000, 1.7976931348623157E308, 2);
ALTER TABLE far REPLACE COLUMNS (millis TIMESTAMP, seconds TIMESTAMP);
SELECT * FROM far ORDER BY p;
