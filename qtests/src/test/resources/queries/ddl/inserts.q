CREATE TABLE numbers AS SELECT explode(array(1, 2, 3, 4)) AS n;
CREATE TABLE parts (n int) PARTITIONED BY (p string, q int);

-- One statement may overwrite a table twice. A partition that both reach gets the rows of both.
INSERT INTO parts VALUES (0, 'a', 1), (0, 'kept', 1);
FROM numbers
INSERT OVERWRITE TABLE parts PARTITION (p, q) SELECT n, 'a', n % 2
INSERT OVERWRITE TABLE parts PARTITION (p = 'a', q) SELECT 10 * n, 1 WHERE n < 3;
SELECT * FROM parts;
FROM numbers
INSERT OVERWRITE TABLE parts PARTITION (p = 'a', q = 1) SELECT n
INSERT OVERWRITE TABLE parts PARTITION (p = 'a', q = 1) SELECT -n;
CREATE TABLE twice (n int);
FROM numbers INSERT INTO twice SELECT n INSERT INTO twice SELECT -n WHERE n > 2;
SELECT * FROM twice;
SHOW TBLPROPERTIES twice ('numRows');

-- A partition column that the list leaves out is NULL.
INSERT INTO parts (q, n) VALUES (7, 70);
INSERT INTO parts PARTITION (p = _UTF-8 0x4142, q) (n) VALUES (80);
SHOW PARTITIONS parts;

-- An overwritten partition takes the table's columns; one that is added to keeps its own.
ALTER TABLE parts ADD COLUMNS (note string);
INSERT OVERWRITE TABLE parts PARTITION (p = 'a', q = 0) VALUES (5, 'read back');
INSERT INTO parts PARTITION (p = 'kept', q = 1) VALUES (6, 'hidden');
SELECT * FROM parts WHERE n IN (5, 6);

-- LOAD converts files whose format it is told.
INSERT OVERWRITE DIRECTORY '${tmp}/text' SELECT n FROM numbers;
SET hive.default.fileformat.managed=orc;
CREATE TABLE once (n int) TBLPROPERTIES ('immutable' = 'true');
LOAD DATA INPATH '${tmp}/text' INTO TABLE once;
LOAD DATA INPATH '${tmp}/text' INTO TABLE once
INPUTFORMAT 'org.apache.hadoop.mapred.TextInputFormat'
SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';

-- An immutable table is filled once, or overwritten.
INSERT INTO once VALUES (5);
INSERT OVERWRITE TABLE once SELECT n + 1 FROM once;
SELECT * FROM once;
