-- The select list, its names, order and samples.
CREATE TABLE t (id int, name string, note string) CLUSTERED BY (id) INTO 2 BUCKETS;
INSERT INTO t VALUES (1, 'd', 'x'), (2, NULL, 'y'), (3, 'b', 'y'), (4, 'c', 'x');

SELECT NOT NOT id = 1, - -id, -+-id, ~-id FROM t WHERE id < 3;
SELECT id, name FROM t ORDER BY name;
SELECT id FROM t ORDER BY name DESC NULLS LAST LIMIT 1, 2;
SELECT -id id, note FROM t ORDER BY 2 DESC, id;
SELECT DISTINCT upper(note) FROM t ORDER BY upper(note) DESC;
SELECT id FROM t SORT BY id DESC LIMIT 2;
SELECT note, id FROM t CLUSTER BY note;
SELECT note, id FROM t DISTRIBUTE BY note SORT BY id;
SELECT id FROM t TABLESAMPLE (BUCKET 1 OUT OF 2);
SELECT id FROM t TABLESAMPLE (BUCKET 2 OUT OF 3 ON name) s;
SELECT count(*) FROM t TABLESAMPLE (9 ROWS) s;
SELECT count(*) FROM t WHERE INPUT__FILE__NAME LIKE '%/t/%';

SET hive.cli.print.header=true;
SELECT *, id + 1, t.name FROM t WHERE id = 1;
SET hive.autogen.columnalias.prefix.label=column_;
SET hive.autogen.columnalias.prefix.includefuncname=true;
SELECT id + 1, concat(name, '-', note), concat(name, name, name, name) FROM t WHERE id = 1;
SET hive.support.quoted.identifiers=none;
SELECT `n.*` FROM t WHERE id = 1;
SELECT t.`(name)?+.+` FROM t WHERE id = 1;
