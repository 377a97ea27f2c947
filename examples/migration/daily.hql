-- The nightly job. Hive and Skep run the same text.
USE shop;

INSERT OVERWRITE TABLE revenue PARTITION (day = '${day}')
SELECT customer_id, sum(amount), CAST(sum(amount) AS DOUBLE) / sum(sum(amount)) OVER (), current_timestamp
FROM orders
WHERE to_date(ordered_at) = '${day}' AND lower(trim(status)) = 'paid'
GROUP BY customer_id;

-- This reads what the statement above wrote, and appends.
INSERT INTO runs SELECT day, count(*) FROM revenue WHERE day = '${day}' GROUP BY day;

SELECT count(*) AS days, max(day) AS latest FROM runs;
