CREATE TABLE orders (id int, region string, amount int) PARTITIONED BY (day string);
INSERT INTO orders VALUES (1, 'eu', 10, 'mon'), (2, 'us', 20, 'mon'), (3, 'eu', 30, 'mon'), (4, 'us', 40, 'tue');
SET hive.semantic.analyzer.hook=dev.skep.hooks.builtin.PolicyGuard,dev.skep.hooks.builtin.RowFilter;

-- Hidden rows are neither changed nor seen, and they outlast the rewriting of their file.
SET skep.row.filter.default.orders=region = 'eu';
UPDATE orders o SET amount = (SELECT max(amount) FROM orders) WHERE o.id < 3;
MERGE INTO orders t USING (VALUES (2), (3)) s (id) ON t.id = s.id WHEN MATCHED THEN UPDATE SET amount = 0;
DELETE FROM orders WHERE amount = 0 OR true AND id > 1;
DELETE FROM `default.orders` WHERE id = 2;
RESET skep.row.filter.default.orders;
SELECT * FROM orders;

SET skep.guard.forbid.statements=DELETE;
DELETE FROM orders;
MERGE INTO orders t USING (SELECT 1 AS id) s ON t.id = s.id WHEN MATCHED THEN DELETE;
RESET skep.guard.forbid.statements;
SET skep.guard.require.partition.filter=default.orders;
UPDATE orders SET amount = 1;
UPDATE orders SET amount = 1 WHERE day = 'tue';
SET skep.guard.readonly.databases=default;
DELETE FROM orders WHERE day = 'tue';
RESET hive.semantic.analyzer.hook;

EXPLAIN AST MERGE INTO orders t USING orders s ON t.id = s.id
WHEN MATCHED AND s.id > 1 THEN UPDATE SET amount = 1 WHEN NOT MATCHED THEN INSERT (id) VALUES (1);
EXPLAIN DELETE FROM orders WHERE id = 1 AND day = 'mon';
SELECT count(*) FROM orders;

-- The filter holds for a table's branches, and for a materialized view that is built from another.
CREATE TABLE lake (id int) STORED BY ICEBERG;
INSERT INTO lake VALUES (1), (2), (3);
ALTER TABLE lake CREATE BRANCH draft;
CREATE MATERIALIZED VIEW near DISABLE REWRITE AS SELECT id FROM lake;
CREATE MATERIALIZED VIEW far DISABLE REWRITE AS SELECT id FROM near;
SET hive.semantic.analyzer.hook=dev.skep.hooks.builtin.RowFilter;
SET skep.row.filter.default.lake=id = 1;
SELECT * FROM far;
SELECT * FROM default.lake.branch_draft;
SELECT * FROM `default.lake.branch_draft`;
DELETE FROM default.lake.branch_draft;
RESET hive.semantic.analyzer.hook;
SELECT * FROM default.lake.branch_draft ORDER BY id;
