-- A schema file that grows is seen by the next statement, in old partitions too.
INSERT OVERWRITE DIRECTORY '${tmp}/schema'
SELECT '{"name": "r", "type": "record", "fields": [{"name": "id", "type": "int"}]}';
CREATE TABLE events PARTITIONED BY (day INT) STORED AS AVRO
TBLPROPERTIES ('avro.schema.url' = '${tmp}/schema/000000_0');
INSERT INTO events PARTITION (day = 1) VALUES (1);
INSERT OVERWRITE DIRECTORY '${tmp}/schema'
SELECT '{"name": "r", "type": "record", "fields": [{"name": "tag", "type": "string", "default": "none"}, {"name": "id", "type": "long"}]}';
DESCRIBE events;
INSERT INTO events PARTITION (day = 1) VALUES ('more', 2);
INSERT INTO events PARTITION (day) VALUES ('new', 3, 2);
SELECT * FROM events ORDER BY id;
ALTER TABLE events PARTITION (day = 1) CONCATENATE;
SELECT * FROM events ORDER BY id;
SHOW TBLPROPERTIES events ('avro.schema.literal');

-- Without its schema, a table can still be dropped.
dfs -rm -r -skipTrash ${tmp}/schema;
DROP TABLE events;

-- The rows below are those of Hive 4.0.1. CSV keeps its declared types, and gives strings.
CREATE TABLE agents (id INT, born DATE) PARTITIONED BY (unit INT)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
INSERT INTO agents VALUES ('007', 'unknown', 1);
SHOW COLUMNS IN agents;
SELECT id, born, id + 1, id = '7' FROM agents;
CREATE TABLE prices ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
AS SELECT CAST(6.2 AS DECIMAL(10, 2)) AS price, CAST('a' AS CHAR(3)) AS code;
INSERT INTO prices SELECT CAST(6.2 AS DECIMAL(10, 2)), CAST('a' AS CHAR(3));
DESCRIBE prices;
SELECT concat(price, '|', code, '|') AS line FROM prices ORDER BY line;

-- Timestamps with a zone follow timestamp.formats.
SET hive.local.time.zone=America/Los_Angeles;
INSERT OVERWRITE DIRECTORY '${tmp}/times'
SELECT explode(array('2020-01-02T03:04:05.123456', '2020/01/02 03:04:05 +0200', '02.01.2020', '2020-01-02 03:04:05 UTC'));
CREATE EXTERNAL TABLE times (t TIMESTAMP WITH LOCAL TIME ZONE) LOCATION '${tmp}/times'
TBLPROPERTIES ('timestamp.formats' = "yyyy-MM-dd'T'HH:mm:ss.SSSSSS,yyyy/MM/dd HH:mm:ss Z,dd.MM.yyyy");
SELECT * FROM times ORDER BY t;
