CREATE TABLE lines STORED AS ORC AS
SELECT pos DIV 10 AS doc, nullif(pos % 10, 9) AS line, pos AS a, pos AS b, pos AS c, pos AS d
FROM (SELECT posexplode(split(space(999), ' '))) s;
CREATE TABLE edits STORED AS ORC AS SELECT * FROM (VALUES (1, 2), (3, NULL), (4, 77), (NULL, 1)) v (doc, line);

-- Each key alone would let through rows that match no edit, so a semi join comes before the outer one.
EXPLAIN MERGE INTO lines t USING edits s ON t.doc = s.doc AND t.line <=> s.line
WHEN MATCHED THEN UPDATE SET a = -1 WHEN NOT MATCHED THEN INSERT (doc, line, a) VALUES (s.doc, s.line, -2);
MERGE INTO lines t USING edits s ON t.doc = s.doc AND t.line <=> s.line
WHEN MATCHED THEN UPDATE SET a = -1 WHEN NOT MATCHED THEN INSERT (doc, line, a) VALUES (s.doc, s.line, -2);
SELECT * FROM lines WHERE a < 0;
SELECT count(*) FROM lines;
