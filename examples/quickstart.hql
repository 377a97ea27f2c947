-- A shop's nightly job: load raw orders, clean them, join them to customers,
-- write a table partitioned by day, and report. From Skep's folder:
--   bin/skep -f examples/quickstart.hql
SET hivevar:data=${system:skep.home}/examples/data;
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.cli.print.header=true;

CREATE DATABASE IF NOT EXISTS quickstart;
USE quickstart;

CREATE TABLE IF NOT EXISTS raw_orders (
  order_id BIGINT, customer_id INT, ordered_at TIMESTAMP, status STRING, amount DECIMAL(10, 2))
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count' = '1');

CREATE TABLE IF NOT EXISTS customers (customer_id INT, name STRING, country STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count' = '1');

CREATE TABLE IF NOT EXISTS sales (order_id BIGINT, customer STRING, country STRING, amount DECIMAL(10, 2))
PARTITIONED BY (day DATE)
STORED AS PARQUET;

LOAD DATA LOCAL INPATH '${data}/orders.csv' OVERWRITE INTO TABLE raw_orders;
LOAD DATA LOCAL INPATH '${data}/customers.csv' OVERWRITE INTO TABLE customers;

-- The export repeats an order each time its status changes; the latest line counts.
WITH versions AS (
  SELECT *, row_number() OVER (PARTITION BY order_id ORDER BY ordered_at DESC) AS age
  FROM raw_orders
)
INSERT OVERWRITE TABLE sales PARTITION (day)
SELECT o.order_id, coalesce(c.name, 'guest'), coalesce(upper(c.country), 'unknown'), o.amount, to_date(o.ordered_at)
FROM versions o
LEFT JOIN customers c ON o.customer_id = c.customer_id
WHERE o.age = 1 AND lower(trim(o.status)) = 'paid';

SHOW PARTITIONS sales;

SELECT country, count(*) AS orders, count(DISTINCT customer) AS customers, sum(amount) AS revenue
FROM sales
WHERE day >= '2024-03-02'
GROUP BY country
ORDER BY revenue DESC;
