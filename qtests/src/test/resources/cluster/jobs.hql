-- ClusterTest runs this on YARN and in local mode. Few statements go to YARN, since each job takes seconds.
CREATE TABLE orders STORED AS ORC AS
SELECT pos AS id, pos * 7 % 5000 AS customer, CAST(pos % 997 / 10 AS DECIMAL(8, 2)) AS amount
FROM (SELECT posexplode(split(space(39999), ' '))) numbers;
CREATE TABLE customers STORED AS PARQUET AS
SELECT id, concat('customer ', id) AS name, id % 4 AS region FROM orders WHERE id < 4900;
CREATE TABLE regions (id INT, name STRING);
INSERT INTO regions VALUES (0, 'north'), (1, 'south/east'), (2, NULL), (3, 'wést');
CREATE TABLE revenue (name STRING, orders BIGINT, total DECIMAL(18, 2)) PARTITIONED BY (region STRING);

ADD JAR ${tmp}/shop.jar;
CREATE TEMPORARY FUNCTION initial AS 'shop.Shop$Initial';
CREATE TEMPORARY FUNCTION cut AS 'shop.Shop$Cut';
CREATE TEMPORARY FUNCTION mean AS 'shop.Shop$Mean';
CREATE TEMPORARY FUNCTION words AS 'shop.Shop$Words';
CREATE TEMPORARY FUNCTION gross AS 'shop.Prices';
dfs -mkdir -p ${stored};
dfs -put ${tmp}/shop.jar ${stored}/shop.jar;
CREATE FUNCTION roster AS 'shop.Shop$Roster' USING JAR '${stored}/shop.jar';
ADD FILE ${resources}/label.sh;

SET hive.exec.mode.local.auto=false;
SET mapreduce.job.reduces=2;
SET skep.single.task.bytes=0;
SET skep.broadcast.bytes=10k;

-- A shuffle join, a broadcast join, an aggregation and dynamic partitions; each task fails once.
SET skep.test.retry=true;
INSERT OVERWRITE TABLE revenue PARTITION (region)
SELECT c.name, count(*), sum(o.amount), r.name
FROM orders o JOIN customers c ON o.customer = c.id JOIN regions r ON c.region = r.id
GROUP BY c.id, c.name, r.name;
SET skep.test.retry=false;

-- A total sort into a table, whose two files stay apart.
SET skep.write.small.file=0;
CREATE TABLE ranked AS SELECT name, total FROM revenue ORDER BY total DESC, name;

-- A script, the four kinds of Hive function and a static method.
SET label=region;
SET mapreduce.job.reduces=1;
CREATE TABLE letters AS
SELECT initial(word) AS letter, roster(cut(word, '-').head) AS names, mean(length(word)) AS length,
  sum(gross(length(word), 100)) AS doubled
FROM (SELECT TRANSFORM (name) USING 'label.sh' AS line FROM regions WHERE id < 2) labelled
LATERAL VIEW words(line) split AS place, word
GROUP BY initial(word);

SET hive.exec.mode.local.auto=true;
RESET mapreduce.job.reduces skep.single.task.bytes;
SELECT * FROM letters ORDER BY letter;
SHOW PARTITIONS revenue;
SELECT region, count(*), sum(orders), sum(total) FROM revenue GROUP BY region ORDER BY region;
SELECT * FROM ranked;
