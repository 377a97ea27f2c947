-- The expected rows are those that Hive 4.0.1 gives with the same jar.
CREATE TABLE items (id INT, shelf STRING, name STRING, price DECIMAL(6, 2));
INSERT INTO items VALUES (1, 'a', 'green tea', 3.50), (2, 'a', 'écrevisse', 12), (3, 'b', NULL, NULL),
  (4, 'b', 'rye bread roll', 0.75), (5, 'a', 'green tea', 4.25), (6, 'c', 'salt', NULL);

-- A permanent function brings its jar along.
CREATE FUNCTION first_letter AS 'shop.Shop$Initial' USING JAR '${tmp}/shop.jar';
CREATE FUNCTION cut AS 'shop.Shop$Cut' USING JAR '${tmp}/shop.jar';
CREATE FUNCTION roster AS 'shop.Shop$Roster' USING JAR '${tmp}/shop.jar';
CREATE FUNCTION words AS 'shop.Shop$Words' USING JAR '${tmp}/shop.jar';
SELECT first_letter(word) AS letter, roster(cut(name, ' ').head)
FROM items LATERAL VIEW words(name) w AS place, word GROUP BY first_letter(word) ORDER BY letter;

ADD JAR ${tmp}/shop.jar;
CREATE TEMPORARY FUNCTION initial AS 'shop.Shop$Initial';
CREATE TEMPORARY FUNCTION kind AS 'shop.Shop$Kind';
CREATE TEMPORARY FUNCTION lengths AS 'shop.Shop$Lengths';
CREATE TEMPORARY FUNCTION ticket AS 'shop.Shop$Ticket';
CREATE TEMPORARY FUNCTION same AS 'shop.Shop$Same';
CREATE TEMPORARY FUNCTION currency AS 'shop.Shop$Currency';
CREATE TEMPORARY FUNCTION mean AS 'shop.Shop$Mean';
CREATE TEMPORARY FUNCTION tally AS 'shop.Shop$Tally';
DESCRIBE FUNCTION initial;

SELECT kind(1Y), kind(1), kind(1L), kind(1.50), kind(CAST(1.5 AS FLOAT)), kind('x'),
  kind(CAST('x' AS VARCHAR(3))), kind(DATE '2024-02-29'), kind(array('x', 'y')), kind('x', 'y', 1, 2Y),
  lengths(array('tea', 'salt'));
SET shop.currency=EUR;
SELECT id, initial(name), default.cut(name, ' '), kind(price), currency(), same(price), same(array(id, NULL)),
  same(map(shelf, named_struct('n', name, 'i', id)))
FROM items ORDER BY id;
SELECT same(true), same(-1Y), same(2S), same(3L), same(CAST(0.1 AS FLOAT)), same(1e300), same(NULL),
  same(-12345678901234567890.123), concat(same(CAST('ab' AS CHAR(4))), '|'), same(CAST('é' AS VARCHAR(2))),
  hex(same(unhex('00FF'))), same(DATE '1500-03-01'), same(TIMESTAMP '1969-12-31 23:59:59.123456789'),
  same(INTERVAL '-1-2' YEAR TO MONTH), same(INTERVAL '-1 02:03:04.5' DAY TO SECOND),
  same(create_union(1, 7, 'x'));
SELECT ticket() AS n, ticket() FROM (SELECT explode(array(7, 8, 9))) t ORDER BY n;

SELECT shelf, roster(name), mean(price), mean(id), count(*) FROM items GROUP BY shelf ORDER BY shelf;
SELECT roster(name), mean(price) FROM items WHERE id > 100;
SELECT shelf, mean(DISTINCT length(name)), roster(id) FROM items GROUP BY shelf WITH ROLLUP ORDER BY shelf;
SELECT id, roster(name) OVER (PARTITION BY shelf ORDER BY id) FROM items ORDER BY id;

SELECT words('to be');
SELECT id, w.* FROM items LATERAL VIEW OUTER words(name) w WHERE shelf = 'b' ORDER BY id, place;
SELECT sum(place), max(word) FROM (SELECT tally(name) FROM items) t;
