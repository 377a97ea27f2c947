CREATE TABLE people (id int, name string, age int DEFAULT 18, tags array<string>) STORED AS ORC;
INSERT INTO people VALUES (1, 'ann', 30, array('a')), (2, 'bob', NULL, array('b', 'c')), (3, 'cy', 50, NULL), (4, 'di', 60, NULL);
CREATE TABLE news (id int, name string, gone boolean);
INSERT INTO news VALUES (1, 'anna', NULL), (3, 'cy', true), (5, 'ed', false), (NULL, 'nobody', false);

-- All values come from the old row, and a subquery does not see the new ones.
UPDATE people SET id = age, age = id WHERE id = 4;
UPDATE people p SET p.age = (SELECT max(age) FROM people) + 1 WHERE age IS NULL OR name = 'di';
UPDATE people SET age = DEFAULT, name = DEFAULT, tags = array('x', name) WHERE id = 60;
UPDATE people SET name = (SELECT n.name FROM news n WHERE n.id = people.id) WHERE id = 1;
UPDATE people SET age = '31' WHERE id = 1;
SELECT * FROM people;
DELETE FROM people WHERE id NOT IN (SELECT id FROM news);
DELETE FROM people AS p WHERE NOT EXISTS (SELECT 1 FROM news WHERE news.id = p.id) AND age < 20;
DELETE FROM people WHERE false;
SELECT * FROM people;

-- The first clause whose condition is true applies; NULL passes a row on to the next.
MERGE INTO people USING news ON people.id = news.id
WHEN MATCHED AND gone THEN DELETE
WHEN MATCHED THEN UPDATE SET name = upper(news.name)
WHEN NOT MATCHED AND id IS NULL THEN INSERT (name, id) VALUES (name, 0)
WHEN NOT MATCHED THEN INSERT VALUES (news.id, news.name, DEFAULT, people.tags);
SELECT * FROM people;
MERGE INTO people t USING (SELECT id + 1 AS id FROM people) s ON t.id = s.id
WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id);
SELECT id FROM people;

-- Two matches are an error even where no clause applies to them.
MERGE INTO people t USING (VALUES (1, 7), (1, 8)) s (id, age) ON t.id = s.id
WHEN MATCHED AND s.age = 7 THEN UPDATE SET age = s.age;
SET hive.merge.cardinality.check=false;
MERGE INTO people t USING (VALUES (1, 7), (1, 8), (2, 0), (2, 0)) s (id, age) ON t.id = s.id
WHEN MATCHED AND s.age = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET age = s.age;
RESET hive.merge.cardinality.check;
SELECT id, age FROM people;
DELETE FROM people;
SELECT count(*) FROM people;

CREATE TABLE stock (item string NOT NULL, n int CHECK (n >= 0), `default` int);
INSERT INTO stock VALUES ('nut', 1, 9), ('bolt', 5, 9);
UPDATE stock SET n = n - 2;
UPDATE stock SET item = NULL WHERE n = 1;
MERGE INTO stock USING (SELECT 'nail' AS item) s ON stock.item = s.item WHEN NOT MATCHED THEN INSERT (n) VALUES (1);
UPDATE stock SET n = `default` WHERE item = 'bolt';
DELETE FROM stock WHERE n = 1;
SELECT * FROM stock;

-- The new keywords are still names.
CREATE TABLE merge (matched int, delete int, update int);
INSERT INTO merge VALUES (1, 2, 3);
UPDATE merge SET matched = delete + update;
SELECT merge.matched FROM merge;
UPDATE merge SET matched = 1, matched = 2;
MERGE INTO merge USING (SELECT array(2, 3) AS a) s LATERAL VIEW explode(a) e AS n ON matched = n
WHEN NOT MATCHED THEN INSERT VALUES (n, n, (SELECT max(delete) FROM merge));
SELECT * FROM merge;

CREATE VIEW everyone AS SELECT * FROM people;
DELETE FROM everyone;
UPDATE people SET nmae = 'x';
UPDATE people SET tags = 1;
UPDATE people SET age = max(age);
MERGE INTO people USING people ON true WHEN MATCHED THEN DELETE;
MERGE INTO people t USING news s ON t.id = s.id WHEN MATCHED THEN UPDATE SET s.name = 'x';
MERGE INTO people t USING news s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN MATCHED THEN UPDATE SET age = 1;
MERGE INTO people t USING news s ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id);
