CREATE TABLE IF NOT EXISTS revenue (total DECIMAL(20, 2)) PARTITIONED BY (day DATE);

INSERT OVERWRITE TABLE revenue PARTITION (day = '${day}')
SELECT sum(amount) FROM orders WHERE day = '${day}' AND status = 'paid';
