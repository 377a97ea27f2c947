CREATE TABLE t (n int) STORED BY ICEBERG;
ALTER TABLE t CREATE TAG early;
INSERT INTO t VALUES (1);
ALTER TABLE t CREATE TAG one RETAIN 2 DAYS;
ALTER TABLE t CREATE BRANCH audit WITH SNAPSHOT RETENTION 3 SNAPSHOTS 5 HOURS;
ALTER TABLE t CREATE BRANCH audit;
ALTER TABLE t CREATE BRANCH IF NOT EXISTS audit;
ALTER TABLE t CREATE BRANCH one;
ALTER TABLE t CREATE BRANCH late RETAIN 1 week;
SELECT name, type, max_reference_age_in_ms, min_snapshots_to_keep, max_snapshot_age_in_ms FROM default.t.refs;

-- A branch is written apart, and then published.
INSERT INTO default.t.branch_audit VALUES (2), (3), (4);
UPDATE default.t.branch_audit SET n = 30 WHERE n = 3;
DELETE FROM default.t.branch_audit WHERE n = 1;
MERGE INTO default.t.branch_audit a USING (SELECT 4 AS n) s ON a.n = s.n WHEN MATCHED THEN DELETE;
INSERT INTO default.t.tag_one VALUES (5);
SELECT * FROM t;
ALTER TABLE t EXECUTE FAST-FORWARD 'audit';
SELECT * FROM t;

ALTER TABLE t EXECUTE SET_CURRENT_SNAPSHOT(one);
SELECT * FROM t;
INSERT INTO t VALUES (6);
ALTER TABLE t EXECUTE FAST-FORWARD 'audit';
ALTER TABLE t EXECUTE ROLLBACK(42);
ALTER TABLE t EXECUTE ROLLBACK('2001-01-01 00:00:00');
ALTER TABLE t EXECUTE ROLLBACK('yesterday');

ALTER TABLE t CREATE OR REPLACE BRANCH audit FOR TAG AS OF one;
ALTER TABLE t RENAME BRANCH audit TO work;
SELECT * FROM default.t.branch_work;
ALTER TABLE t REPLACE BRANCH work AS OF BRANCH main;
INSERT OVERWRITE TABLE default.t.branch_work SELECT n * 2 FROM default.t.branch_work;
SELECT * FROM default.t.branch_work;
TRUNCATE TABLE default.t.branch_work;
SELECT count(*) FROM default.t.branch_work;
ALTER TABLE t DROP BRANCH wrok;
ALTER TABLE t DROP BRANCH work;
ALTER TABLE t DROP BRANCH IF EXISTS work;

-- What a tag names is kept.
ALTER TABLE t EXECUTE EXPIRE_SNAPSHOTS('2100-01-01 00:00:00');
SELECT count(*) FROM default.t.snapshots;
SELECT * FROM default.t.tag_one;
ALTER TABLE t DROP TAG one;
ALTER TABLE t EXECUTE EXPIRE_SNAPSHOTS BETWEEN '2001-01-01' AND '2100-01-01';
SELECT count(*) FROM default.t.snapshots;
SELECT * FROM t;

CREATE TABLE plain (branch int, tag int, snapshot int, files int, optimize int, `execute` int);
SELECT branch, tag, snapshot, files, optimize, execute FROM plain;
ALTER TABLE plain CREATE BRANCH b;
OPTIMIZE TABLE plain REWRITE DATA;
