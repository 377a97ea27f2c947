-- Jobs that turn the clickstream into new tables. SuiteQuery describes the parts of this file.

-- query: parsed_by_day
-- partition: dated
-- hive:
SELECT click_id, visitor, parse_url(url, 'PATH') AS page, get_json_object(detail, '$.action') AS act,
  CAST(get_json_object(detail, '$.load_ms') AS int) AS millis,
  from_unixtime(epoch_seconds, 'yyyy-MM-dd') AS dated
FROM clicks WHERE agent NOT LIKE '%Bot/%'
-- duckdb:
SELECT click_id, visitor, regexp_extract(url, '^https?://[^/]+([^?#]*)', 1) AS page, found[1] AS act,
  CAST(found[2] AS int) AS millis, strftime(make_timestamp(epoch_seconds * 1000000), '%Y-%m-%d') AS dated
FROM (SELECT *, json_extract_string(detail, ['$.action', '$.load_ms']) AS found
  FROM clicks WHERE agent NOT LIKE '%Bot/%')
-- check:
SELECT dated, act, count(*), sum(click_id), sum(millis), min(page), max(visitor)
FROM parsed_by_day GROUP BY dated, act ORDER BY dated, act

-- query: latest_clicks
-- hive:
SELECT visitor, click_id, logged, url, referrer
FROM (SELECT visitor, click_id, logged, url, referrer,
    row_number() OVER (PARTITION BY visitor ORDER BY epoch_seconds DESC, click_id DESC) AS age
  FROM clicks) c
WHERE age = 1
-- check:
SELECT count(*), count(DISTINCT visitor), sum(click_id), min(logged), sum(length(url)), max(referrer)
FROM latest_clicks

-- query: wide_clicks
-- partition: section
-- hive:
SELECT c.click_id, c.epoch_seconds, c.url, c.agent, c.detail, md5(lower(v.email)) AS reader,
  coalesce(v.country, 'unknown') AS country, a.author, a.section
FROM clicks c
JOIN articles a ON regexp_extract(c.url, '([a-z]+-[a-z]+-[0-9]+)', 1) = a.slug
LEFT JOIN visitors v ON c.visitor = v.visitor
-- check:
SELECT section, country, count(*), count(reader), max(reader), sum(click_id), sum(length(detail)), min(author)
FROM wide_clicks GROUP BY section, country ORDER BY section, country

-- query: visits
-- hive:
SELECT visitor, min(epoch_seconds) AS began, max(epoch_seconds) AS ended, count(*) AS pages,
  max(CASE WHEN opens = 1 THEN url END) AS landing
FROM (SELECT visitor, epoch_seconds, url, opens,
    sum(opens) OVER (PARTITION BY visitor ORDER BY click_id) AS visit
  FROM (SELECT visitor, click_id, epoch_seconds, url,
      CASE WHEN epoch_seconds - lag(epoch_seconds) OVER (PARTITION BY visitor ORDER BY click_id) <= 1800
        THEN 0 ELSE 1 END AS opens
    FROM clicks) marked) numbered
GROUP BY visitor, visit
-- check:
SELECT count(*), count(DISTINCT visitor), sum(ended - began), sum(pages), sum(length(landing)) FROM visits

-- query: interests
-- hive:
SELECT visitor, tag, count(*) AS n, max(epoch_seconds) AS latest
FROM clicks LATERAL VIEW explode(split(labels, ',')) l AS tag
GROUP BY visitor, tag
-- duckdb:
SELECT visitor, tag, count(*) AS n, max(epoch_seconds) AS latest
FROM (SELECT visitor, epoch_seconds, unnest(string_split(labels, ',')) AS tag FROM clicks)
GROUP BY visitor, tag
-- check:
SELECT tag, count(*), sum(n), sum(latest), min(visitor) FROM interests GROUP BY tag ORDER BY tag
