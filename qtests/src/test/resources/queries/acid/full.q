SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
CREATE TABLE stock (id int, item string, tags array<string>, price decimal(6,2)) STORED AS ORC
TBLPROPERTIES ('transactional' = 'true');
INSERT INTO stock SELECT 1, 'nail', array('iron'), 0.05;
INSERT INTO stock SELECT 2, 'plank', array('oak', 'long'), 12.50;
INSERT INTO stock (id) VALUES (3);
SELECT ROW__ID.writeid, ROW__ID.rowid, id FROM stock ORDER BY id;
UPDATE stock SET price = price * 2 WHERE id = 2;
DELETE FROM stock WHERE item = 'nail';
SELECT ROW__ID.writeid, ROW__IS__DELETED, id, item, tags, price FROM stock ORDER BY id;
SELECT count(*) FROM stock;

-- Files from before a column was added read it as NULL, whatever it is called by now.
ALTER TABLE stock ADD COLUMNS (shelf int);
ALTER TABLE stock CHANGE item article string;
UPDATE stock SET shelf = 7 WHERE id = 3;
SELECT * FROM stock ORDER BY id;

-- An overwrite hides all that was there, even if it has no rows.
INSERT OVERWRITE TABLE stock SELECT id + 10, article, tags, price, shelf FROM stock;
SELECT id, regexp_extract(INPUT__FILE__NAME, '([^/]+)/[^/]+$', 1) FROM stock ORDER BY id;
INSERT OVERWRITE TABLE stock SELECT * FROM stock WHERE id < 0;
SELECT count(*) FROM stock;

CREATE TABLE sales (id int, amount int) PARTITIONED BY (day string) CLUSTERED BY (id) INTO 3 BUCKETS
STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
CREATE TABLE feed (id int, amount int, day string);
INSERT INTO feed VALUES (1, 10, 'mon'), (2, 20, 'mon'), (3, 30, 'mon'), (4, 40, 'tue'), (5, 50, 'tue'), (6, 60, NULL);
INSERT INTO sales SELECT * FROM feed;
SELECT id, ROW__ID.bucketid FROM sales ORDER BY id;
FROM feed
INSERT INTO sales PARTITION (day = 'wed') SELECT id + 10, amount WHERE id < 3
INSERT INTO sales PARTITION (day = 'mon') SELECT id + 20, amount WHERE id > 4;
MERGE INTO sales t USING (SELECT id * 2 AS id, day FROM feed) s ON t.id = s.id
WHEN MATCHED AND t.amount > 50 THEN DELETE
WHEN MATCHED THEN UPDATE SET amount = -t.amount
WHEN NOT MATCHED THEN INSERT VALUES (s.id, 0, s.day);
SELECT * FROM sales ORDER BY id;
TRUNCATE TABLE sales PARTITION (day = 'mon');
ALTER TABLE sales DROP PARTITION (day = 'tue');
INSERT INTO sales VALUES (1, 1, 'mon');
SELECT * FROM sales ORDER BY id;

CREATE TRANSACTIONAL TABLE copy STORED AS ORC AS SELECT * FROM feed;
DELETE FROM copy WHERE id % 2 = 0;
SELECT * FROM copy ORDER BY id;
CREATE TABLE alike LIKE copy;
SHOW TBLPROPERTIES alike ('transactional_properties');
