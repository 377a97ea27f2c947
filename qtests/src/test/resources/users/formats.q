ADD JAR ${tmp}/shop.jar;
CREATE TABLE written (item STRING, price STRING) ROW FORMAT SERDE 'shop.Pairs' LOCATION '${tmp}/written';
INSERT INTO written VALUES ('tea', 3), ('salt', NULL);
SELECT * FROM written;
CREATE EXTERNAL TABLE raw (line STRING) LOCATION '${tmp}/written';
SELECT * FROM raw;

-- Each statement asks the SerDe for its columns, those of old partitions too.
CREATE TABLE stock (item STRING) PARTITIONED BY (day INT) ROW FORMAT SERDE 'shop.Pairs';
INSERT INTO stock VALUES ('tea', 1);
SET shop.more.columns=colour;
INSERT INTO stock VALUES ('salt', 'white', 1);
SELECT * FROM stock ORDER BY item;
SET shop.more.columns=;

-- A custom InputFormat, under the custom SerDe and under the built-in one.
INSERT OVERWRITE DIRECTORY '${tmp}/joined' SELECT 'price=1 item=rye\073item=oats';
CREATE EXTERNAL TABLE joined (item STRING, price STRING) ROW FORMAT SERDE 'shop.Pairs'
STORED AS INPUTFORMAT 'shop.Pairs$Semicolons' OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION '${tmp}/joined';
SELECT * FROM joined;
ALTER TABLE joined SET SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';
SELECT substr(item, 1, 9) FROM joined;

-- The SerDe's failure names the file and the line.
INSERT OVERWRITE TABLE raw VALUES ('item=tea'), ('colour=green');
SELECT * FROM written;
