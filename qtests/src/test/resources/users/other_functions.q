ADD JAR ${tmp}/shop.jar;
CREATE TEMPORARY FUNCTION gross AS 'shop.Prices';
CREATE FUNCTION with_tax AS 'shop.Prices' USING JAR '${tmp}/shop.jar';
DESCRIBE FUNCTION gross;
CREATE TABLE items (name STRING, cents INT);
INSERT INTO items VALUES ('tea', 350), ('', 99), (NULL, NULL);
SELECT gross(name, 20), gross(cents, 20), with_tax(cents, 7) FROM items ORDER BY cents;

-- Each failure names its cause.
CREATE TEMPORARY FUNCTION missing AS 'shop.Missing';
CREATE TEMPORARY FUNCTION plain AS 'shop.Shop';
CREATE FUNCTION missing AS 'shop.Missing' USING JAR '${tmp}/shop.jar';
CREATE TEMPORARY FUNCTION initial AS 'shop.Shop$Initial';
CREATE TEMPORARY FUNCTION cut AS 'shop.Shop$Cut';
SELECT gross(cents, name) FROM items WHERE cents = 350;
SELECT gross(1, 'tea');
SELECT initial(name, 1) FROM items;
SELECT cut(name, name) FROM items;
SELECT initial(name) FROM items;
DROP TEMPORARY FUNCTION initial;
SELECT initial('x');
