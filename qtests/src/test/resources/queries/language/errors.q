-- Each error gives the script's own line and column, a caret and a way out.
CREATE TABLE orders (id int, amount int, tags array<string>);

SELECT id,
       amout
FROM orders;
SELECT o.amout FROM orders o;
SELECT ordrs.id FROM orders;
SELECT id FROM ordrs;
WITH recent AS (SELECT id FROM orders) SELECT id FROM recnt;
SELECT uper(id) FROM orders;
SELECT id FROM orders a JOIN orders b ON a.id = b.id;
SELECT amount * 2 doubled FROM orders WHERE doubled > 1;
SELECT id, amount FROM orders GROUP BY id;
SELECT id, count(*) FROM orders GROUP BY 1;
SELECT id FROM orders WHERE sum(amount) > 1;
SELECT id FROM orders WHERE rank() OVER (ORDER BY id) = 1;
SELECT id, explode(tags) FROM orders;
SELECT sum(id) OVER lately FROM orders WINDOW latly AS (ORDER BY id);
SELECT id FROM orders ORDER BY 2;
SELECT id FROM orders UNION SELECT id, amount FROM orders;
SELECT id FROM orders WHERE tags = 1;

SELECT id FORM orders;
SELECT * FROM (SELECT id FROM orders) WHERE id = 1;
SELECT id FROM orders LIMIT 1 UNION SELECT 2;
SELECT id FROM orders ORDER BY id UNION SELECT 2;
SELECT CASE WHEN id = 1 THEN 2 FROM orders;
SELECT id FROM orders WHERE id = ANY (1, 2);
SELECT ‘a’;

SELECT id FROM noop(ON orders PARTITION BY id);
SELECT ROW__ID FROM orders;
SELECT id FROM orders TABLESAMPLE (10M);
