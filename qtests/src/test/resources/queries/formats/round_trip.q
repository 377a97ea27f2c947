-- Every format and codec must give back the rows that it was given: 300 distinct ones, none of them changed.
CREATE TABLE given STORED AS ORC AS
SELECT pos AS i, pos % 2 = 0 AS b, pos * 10000000000 AS l, CAST(pos / 8 AS FLOAT) AS f, pos / 3 AS d,
  CAST(pos * 1234567890123456.789 AS DECIMAL(30, 8)) AS w, if(pos % 7 = 0, NULL, concat('é, "', pos)) AS s,
  CAST(pos AS CHAR(5)) AS c, date_add(DATE '1969-12-01', pos) AS day,
  TIMESTAMP '1969-12-31 12:00:00.125' + INTERVAL (pos) HOUR AS t, array(pos, NULL) AS a, map('k', pos) AS m,
  named_struct('x', pos, 'y', array('p', 'q')) AS n
FROM (SELECT posexplode(split(space(299), ' '))) numbers;

CREATE TABLE delimited ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\' NULL DEFINED AS 'none'
AS SELECT * FROM given;
CREATE TABLE multi ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe' WITH SERDEPROPERTIES ('field.delim' = '<>')
AS SELECT * FROM given;
CREATE TABLE objects STORED AS JSONFILE
AS SELECT * FROM given;
CREATE TABLE sequence STORED AS SEQUENCEFILE
AS SELECT * FROM given;
CREATE TABLE cells STORED AS RCFILE
AS SELECT * FROM given;
CREATE TABLE text_cells ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe' STORED AS RCFILE
AS SELECT * FROM given;
CREATE TABLE records STORED AS AVRO
AS SELECT * FROM given;
CREATE TABLE stripes STORED AS ORC
AS SELECT * FROM given;
CREATE TABLE pages STORED AS PARQUET
AS SELECT * FROM given;

SET hive.exec.compress.output=true;
INSERT INTO sequence SELECT * FROM given;
INSERT INTO cells SELECT * FROM given;
INSERT INTO records SELECT * FROM given;
SET mapreduce.output.fileoutputformat.compress.codec=deflate;
INSERT INTO delimited SELECT * FROM given;
SET mapreduce.output.fileoutputformat.compress.codec=gzip;
INSERT INTO delimited SELECT * FROM given;
SET mapreduce.output.fileoutputformat.compress.codec=bzip2;
INSERT INTO delimited SELECT * FROM given;
SET mapreduce.output.fileoutputformat.compress.codec=snappy;
INSERT INTO delimited SELECT * FROM given;
SET mapreduce.output.fileoutputformat.compress.codec=lz4;
INSERT INTO delimited SELECT * FROM given;
SET mapreduce.output.fileoutputformat.compress.codec=zstd;
INSERT INTO delimited SELECT * FROM given;

SELECT format, count(*), count(DISTINCT found.i), count(given.i) FROM (
  SELECT 'delimited' AS format, * FROM delimited
  UNION ALL SELECT 'multi' AS format, * FROM multi
  UNION ALL SELECT 'objects' AS format, * FROM objects
  UNION ALL SELECT 'sequence' AS format, * FROM sequence
  UNION ALL SELECT 'cells' AS format, * FROM cells
  UNION ALL SELECT 'text_cells' AS format, * FROM text_cells
  UNION ALL SELECT 'records' AS format, * FROM records
  UNION ALL SELECT 'stripes' AS format, * FROM stripes
  UNION ALL SELECT 'pages' AS format, * FROM pages) found
LEFT JOIN given ON found.i = given.i AND struct(found.b, found.l, found.f, found.d, found.w, found.s, found.c, found.day, found.t, found.a, found.m, found.n)
  <=> struct(given.b, given.l, given.f, given.d, given.w, given.s, given.c, given.day, given.t, given.a, given.m, given.n)
GROUP BY format;
