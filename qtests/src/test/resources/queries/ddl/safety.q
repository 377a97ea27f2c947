CREATE TABLE numbers AS SELECT explode(array(1, 2, 3, 4)) AS n;

-- A task that fails changes nothing and leaves nothing.
CREATE TABLE kept AS SELECT 7 AS n;
INSERT OVERWRITE TABLE kept SELECT n FROM numbers WHERE assert_true(n < 4) IS NULL;
CREATE TABLE never AS SELECT n FROM numbers WHERE assert_true(n < 4) IS NULL;
SELECT * FROM kept;
!ls -A ${tmp}/warehouse ${tmp}/warehouse/kept ${tmp}/warehouse/.skep/journal;

-- A table below another's location is not that other's to delete.
CREATE EXTERNAL TABLE lower (n int) LOCATION '${tmp}/data/lower';
INSERT INTO lower VALUES (1);
CREATE TABLE upper (n int) LOCATION '${tmp}/data';
INSERT OVERWRITE TABLE upper VALUES (2);
TRUNCATE TABLE upper;
INSERT OVERWRITE DIRECTORY '${tmp}/data' SELECT 3;
DROP TABLE upper;
SELECT * FROM lower;

-- Nor are the partitions below one that lies at the table's top.
CREATE TABLE parts (n int) PARTITIONED BY (p string) LOCATION '${tmp}/parts';
INSERT INTO parts VALUES (1, '../../escape');
ALTER TABLE parts ADD PARTITION (p = 'top') LOCATION '${tmp}/parts';
INSERT OVERWRITE TABLE parts PARTITION (p = 'top') VALUES (2);
TRUNCATE TABLE parts PARTITION (p = 'top');
ALTER TABLE parts DROP PARTITION (p = 'top');
SELECT * FROM parts;

-- A link neither hides the warehouse nor leads a deletion out of its target.
!ln -s ${tmp}/warehouse ${tmp}/link;
INSERT OVERWRITE DIRECTORY '${tmp}/link' SELECT 1;
!ln -s ${tmp}/data/lower ${tmp}/warehouse/kept/linked;
DROP TABLE kept;
SELECT * FROM lower;

FROM numbers
INSERT OVERWRITE DIRECTORY '${tmp}/out/inner' SELECT n
INSERT OVERWRITE DIRECTORY '${tmp}/out' SELECT n;
