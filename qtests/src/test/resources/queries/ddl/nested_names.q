-- The catalog keeps the spelling of a struct's fields.
CREATE TABLE stored (s struct<firstName:string, Homes:array<struct<ZIP:int>>>, m map<int,date>)
STORED AS ORC;
DESCRIBE stored;
DESCRIBE stored s.homes.$elem$;
DESCRIBE stored m.$value$;

-- Rows show it only when they come straight from ORC or Parquet.
INSERT INTO stored (s) SELECT named_struct('firstname', 'a', 'homes', array(named_struct('zip', 1)));
SELECT s, s.HOMES[0] FROM stored;
SELECT s FROM stored ORDER BY s.firstname;
SET hive.fetch.task.conversion=none;
SELECT s FROM stored;

-- Hive needs that spelling in ORC files.
CREATE TABLE learnt LIKE FILE ORC '${tmp}/warehouse/stored';
DESCRIBE learnt;
CREATE TRANSACTIONAL TABLE compacted (s struct<firstName:string>) STORED AS ORC;
INSERT INTO compacted SELECT named_struct('firstname', 'a');
INSERT INTO compacted SELECT named_struct('firstname', 'b');
ALTER TABLE compacted COMPACT 'major' AND WAIT;
SELECT s.firstname FROM compacted;

CREATE TABLE json (a int) STORED AS JSONFILE;
DESCRIBE json;
