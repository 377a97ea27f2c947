CREATE DATABASE hr;
CREATE TABLE hr.pay (id INT);
CREATE TABLE orders (id INT, region STRING) PARTITIONED BY (day STRING);
INSERT INTO orders PARTITION (day = 'mon') VALUES (1, 'north'), (2, 'south'), (3, NULL);
CREATE VIEW everything AS SELECT * FROM orders;
CREATE VIEW indirect AS SELECT id FROM everything;
CREATE MATERIALIZED VIEW kept DISABLE REWRITE AS SELECT id FROM orders;

set hive.semantic.analyzer.hook=dev.skep.hooks.builtin.RowFilter;
set skep.row.filter.default.orders=region = 'north';
SELECT * FROM orders;
SELECT o.id, Orders.id FROM default.orders o FULL JOIN Orders ON o.id = Orders.id + 1;
SELECT 2 IN (SELECT id FROM orders), (SELECT count(*) FROM orders);
CREATE TABLE copied AS SELECT id FROM orders;
SELECT * FROM copied;
SELECT * FROM indirect;
SELECT * FROM kept;
ALTER MATERIALIZED VIEW kept REBUILD;
EXPORT TABLE orders TO '${tmp}/out';
WITH orders AS (SELECT 1) SELECT * FROM orders;

set hive.semantic.analyzer.hook=dev.skep.hooks.builtin.PolicyGuard;
-- The guard judges the optimized plan, in which a filter has moved into the view.
set skep.optimizer.disabled=;
set skep.guard.require.partition.filter=default.*;
set skep.guard.forbid.statements=DROPTABLE, ALTERTABLE_*;
set skep.guard.readonly.databases=hr;
SELECT id FROM orders WHERE id = 1;
SELECT id FROM orders WHERE day = 'mon' OR id = 1;
SELECT id FROM everything WHERE day = 'mon' AND id = 1;
DROP TABLE orders;
ALTER TABLE orders DROP PARTITION (day = 'mon');
INSERT INTO hr.pay VALUES (1);
SELECT count(*) FROM hr.pay;
set skep.guard.forbid.databases=h*;
SELECT count(*) FROM hr.pay;
