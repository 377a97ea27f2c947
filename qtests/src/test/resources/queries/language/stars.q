-- What a star stands for: after USING, in a function's brackets, and over columns of one name.
CREATE TABLE a (id int, x string);
CREATE TABLE b (y string, id int);
CREATE TABLE c (id bigint, z string);
INSERT INTO a VALUES (1, 'a1'), (2, 'a2');
INSERT INTO b VALUES ('b2', 2), ('b3', 3);
INSERT INTO c VALUES (1, 'c1'), (3, 'c3'), (4, 'c4');
SET hive.cli.print.header=true;

SELECT * FROM a RIGHT JOIN b USING (id) ORDER BY y;
SELECT * FROM a FULL JOIN b USING (id) ORDER BY x;
SELECT id FROM a FULL JOIN b USING (id) FULL JOIN c USING (id) WHERE id > 1 ORDER BY 1;
SELECT a.*, b.* FROM a LEFT JOIN b USING (id) ORDER BY x;
SELECT a.*, b.* FROM a RIGHT JOIN b USING (id) ORDER BY y;

-- The second USING compares the last table that has the name, and a later ON undoes the merging.
SELECT * FROM a LEFT JOIN b USING (id) LEFT JOIN c USING (id) ORDER BY x;
SELECT * FROM a RIGHT JOIN b USING (id) RIGHT JOIN c USING (id) ORDER BY z;
SELECT * FROM a RIGHT JOIN b USING (id) LEFT JOIN c USING (id) ORDER BY y;
SELECT * FROM a LEFT JOIN b ON a.id = b.id LEFT JOIN c USING (id) ORDER BY x;
SELECT * FROM a LEFT JOIN b USING (id) LEFT JOIN c ON c.id = a.id ORDER BY x;
SELECT array(*) FROM a JOIN b USING (id);

SELECT * FROM (SELECT a.*, b.* FROM a JOIN b ON a.id + 1 = b.id) t ORDER BY x;
SELECT id FROM (SELECT * FROM (SELECT id, x AS id FROM a) t) u ORDER BY 1;
SELECT t.id FROM (SELECT a.id, b.id FROM a JOIN b ON a.id + 1 = b.id) t;

-- Partition columns stay out of a function's star until something other than a star selects them.
SET hive.cli.print.header=false;
CREATE TABLE p (v int) PARTITIONED BY (d int);
INSERT INTO p PARTITION (d = 7) VALUES (1);
CREATE VIEW pv AS SELECT * FROM p;
SELECT hash(*), array(*), struct(*), array(p.*, 5) FROM p;
SELECT array(*) FROM (SELECT * FROM p UNION ALL SELECT * FROM p) t;
WITH t AS (SELECT * FROM p) SELECT array(*) FROM t;
SELECT array(*) FROM (SELECT v, d FROM p) t;
SELECT array(*) FROM pv;
SELECT array(*) FROM p GROUP BY v, d;
SELECT TRANSFORM (*) USING 'cat' AS (v, d) FROM p;
