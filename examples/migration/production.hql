-- A shop's warehouse, as Hive has it before the move.
CREATE DATABASE shop;
USE shop;

CREATE TABLE orders (order_id BIGINT, customer_id INT, ordered_at TIMESTAMP, status STRING, amount DECIMAL(10, 2))
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count' = '1');
LOAD DATA LOCAL INPATH '${data}/orders.csv' INTO TABLE orders;

CREATE TABLE revenue (customer_id INT, amount DECIMAL(12, 2), share DOUBLE, loaded_at TIMESTAMP)
PARTITIONED BY (day STRING) STORED AS ORC;

CREATE TABLE runs (day STRING, customers BIGINT) STORED AS PARQUET;
