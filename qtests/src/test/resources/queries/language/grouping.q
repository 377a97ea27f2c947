-- Grouping sets, DISTINCT aggregates, and what names mean after GROUP BY.
CREATE TABLE sales (shop string, item string, amount int);
INSERT INTO sales VALUES ('a', 'x', 1), ('a', 'y', 2), ('a', 'y', 2), ('b', 'x', 4), ('b', NULL, 8);

SELECT shop, item, sum(amount), GROUPING__ID FROM sales GROUP BY shop, item WITH ROLLUP;
SELECT shop, item, count(*), grouping(item, shop) FROM sales GROUP BY CUBE (shop, item) HAVING count(*) > 1;
SELECT shop, item, max(amount) FROM sales GROUP BY shop, item GROUPING SETS (shop, (item), ());
SELECT shop, count(*) FROM sales WHERE amount < 0 GROUP BY ROLLUP (shop);
SELECT shop, count(DISTINCT item), sum(DISTINCT amount), count(DISTINCT item, amount), sum(amount) FROM sales GROUP BY shop;
SELECT DISTINCT count(*) FROM sales GROUP BY item;
SELECT shop s, sum(amount) total FROM sales GROUP BY shop HAVING total > 5;
SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY amount), rank(4) WITHIN GROUP (ORDER BY amount) FROM sales;

-- A selected column is still the column of FROM inside a sort key.
SELECT item, sum(amount) FROM sales GROUP BY ROLLUP (item) ORDER BY grouping(item) DESC, item;
SELECT shop FROM sales GROUP BY shop, concat(item, shop) ORDER BY concat(item, shop);

SELECT count(*) FROM sales GROUP BY 1;
SET hive.groupby.position.alias=true;
SELECT upper(shop), count(*) FROM sales GROUP BY 1;
