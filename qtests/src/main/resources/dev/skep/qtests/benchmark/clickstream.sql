-- Reports on the clickstream. SuiteQuery describes the parts of this file.

-- query: json_paths
-- hive:
SELECT get_json_object(detail, '$.action') AS act, count(*),
  sum(CAST(get_json_object(detail, '$.reading.seconds') AS int)),
  max(CAST(get_json_object(detail, '$.screen.width') AS int))
FROM clicks GROUP BY get_json_object(detail, '$.action') ORDER BY act
-- duckdb:
SELECT found[1] AS act, count(*), sum(CAST(found[2] AS int)), max(CAST(found[3] AS int))
FROM (SELECT json_extract_string(detail, ['$.action', '$.reading.seconds', '$.screen.width']) AS found
  FROM clicks)
GROUP BY act ORDER BY act

-- query: json_arrays
-- hive:
SELECT slot, count(*), sum(cents)
FROM (SELECT get_json_object(detail, '$.ads[1].slot') AS slot,
    CAST(get_json_object(detail, '$.ads[1].cents') AS int) AS cents
  FROM clicks) c
WHERE slot IS NOT NULL GROUP BY slot ORDER BY slot
-- duckdb:
SELECT found[1] AS slot, count(*), sum(CAST(found[2] AS int))
FROM (SELECT json_extract_string(detail, ['$.ads[1].slot', '$.ads[1].cents']) AS found FROM clicks)
WHERE slot IS NOT NULL GROUP BY slot ORDER BY slot

-- query: json_tuple
-- hive:
SELECT arm, count(remark), max(remark), sum(CAST(millis AS int))
FROM clicks LATERAL VIEW json_tuple(detail, 'variant', 'load_ms', 'text') j AS arm, millis, remark
GROUP BY arm ORDER BY arm
-- duckdb:
SELECT found[1] AS arm, count(found[3]), max(found[3]), sum(CAST(found[2] AS int))
FROM (SELECT json_extract_string(detail, ['$.variant', '$.load_ms', '$.text']) AS found FROM clicks)
GROUP BY arm ORDER BY arm

-- query: regex_extract
-- hive:
SELECT browser, topic, count(*) AS n
FROM (SELECT regexp_extract(agent, '(Chrome|Firefox|Version)/[0-9]+', 1) AS browser,
    regexp_extract(url, '/([a-z]+)-[a-z]+-[0-9]+', 1) AS topic
  FROM clicks) c
GROUP BY browser, topic ORDER BY n DESC, browser, topic LIMIT 50

-- query: regex_replace
-- hive:
SELECT network, count(*) AS n
FROM (SELECT regexp_replace(address, '[.][0-9]+[.][0-9]+$', '.x.x') AS network
  FROM clicks WHERE referrer RLIKE '(river|storm|winter)-[a-z]+-[0-9]*[05]$|blog[0-9]{3}[.]') c
GROUP BY network ORDER BY n DESC, network LIMIT 50
-- duckdb:
SELECT regexp_replace(address, '[.][0-9]+[.][0-9]+$', '.x.x', 'g') AS network, count(*) AS n
FROM clicks WHERE regexp_matches(referrer, '(river|storm|winter)-[a-z]+-[0-9]*[05]$|blog[0-9]{3}[.]')
GROUP BY network ORDER BY n DESC, network LIMIT 50

-- query: like
-- hive:
SELECT count(*), count(CASE WHEN url LIKE '%/sport/%final%' THEN 1 END),
  count(CASE WHEN referrer LIKE 'https://blog_._%' THEN 1 END),
  count(CASE WHEN detail LIKE '%"slot":"side"%' THEN 1 END)
FROM clicks WHERE lower(agent) NOT LIKE '%bot%'

-- query: urls
-- hive:
SELECT site, origin, count(*) AS n
FROM (SELECT parse_url(referrer, 'HOST') AS site, parse_url(url, 'QUERY', 'source') AS origin
  FROM clicks) c
WHERE site IS NOT NULL AND origin IS NOT NULL
GROUP BY site, origin ORDER BY n DESC, site, origin LIMIT 50
-- duckdb:
SELECT regexp_extract(referrer, '^https?://([^/?#]+)', 1) AS site,
  regexp_extract(url, '[?&]source=([^&#]*)', 1) AS origin, count(*) AS n
FROM clicks WHERE site <> '' AND origin <> ''
GROUP BY site, origin ORDER BY n DESC, site, origin LIMIT 50

-- query: explode
-- hive:
SELECT split(url, '/')[3] AS part, tag, count(*) AS n
FROM clicks LATERAL VIEW explode(split(labels, ',')) l AS tag
GROUP BY split(url, '/')[3], tag ORDER BY n DESC, part, tag LIMIT 50
-- duckdb:
SELECT part, tag, count(*) AS n
FROM (SELECT split_part(url, '/', 4) AS part, unnest(string_split(labels, ',')) AS tag FROM clicks)
GROUP BY part, tag ORDER BY n DESC, part, tag LIMIT 50

-- query: format_times
-- hive:
SELECT from_unixtime(epoch_seconds, 'yyyy-MM-dd HH') AS period, count(*), max(click_id)
FROM clicks GROUP BY from_unixtime(epoch_seconds, 'yyyy-MM-dd HH') ORDER BY period
-- duckdb:
SELECT strftime(make_timestamp(epoch_seconds * 1000000), '%Y-%m-%d %H') AS period, count(*), max(click_id)
FROM clicks GROUP BY period ORDER BY period

-- query: parse_times
-- hive:
SELECT unix_timestamp(logged, 'dd/MMM/yyyy:HH:mm:ss') DIV 86400 AS day_number, count(*)
FROM clicks GROUP BY unix_timestamp(logged, 'dd/MMM/yyyy:HH:mm:ss') DIV 86400 ORDER BY day_number
-- duckdb:
SELECT epoch_ms(strptime(logged, '%d/%b/%Y:%H:%M:%S')) // 86400000 AS day_number, count(*)
FROM clicks GROUP BY day_number ORDER BY day_number

-- query: sessions
-- hive:
WITH marked AS (
  SELECT visitor, click_id, epoch_seconds,
    CASE WHEN epoch_seconds - lag(epoch_seconds) OVER (PARTITION BY visitor ORDER BY click_id) <= 1800
      THEN 0 ELSE 1 END AS opens
  FROM clicks),
numbered AS (
  SELECT visitor, epoch_seconds, sum(opens) OVER (PARTITION BY visitor ORDER BY click_id) AS visit
  FROM marked),
lengths AS (
  SELECT count(*) AS pages, max(epoch_seconds) - min(epoch_seconds) AS lasted
  FROM numbered GROUP BY visitor, visit)
SELECT pages, count(*), sum(lasted) FROM lengths GROUP BY pages ORDER BY pages

-- query: distinct_counts
-- hive:
SELECT substr(logged, 1, 11) AS dated, count(DISTINCT visitor), count(DISTINCT address), count(DISTINCT url)
FROM clicks GROUP BY substr(logged, 1, 11) ORDER BY dated

-- query: top_paths
-- hive:
SELECT referrer, url, count(*) AS n
FROM clicks GROUP BY referrer, url ORDER BY n DESC, referrer, url LIMIT 50

-- query: string_joins
-- hive:
SELECT v.country, v.tier, a.section, count(*), sum(a.word_count)
FROM clicks c
JOIN visitors v ON c.visitor = v.visitor
JOIN articles a ON regexp_extract(c.url, '([a-z]+-[a-z]+-[0-9]+)', 1) = a.slug
GROUP BY v.country, v.tier, a.section ORDER BY v.country, v.tier, a.section

-- query: pseudonyms
-- hive:
SELECT substr(token, 1, 1) AS bucket, count(*), min(token)
FROM (SELECT md5(concat(lower(coalesce(v.email, 'nobody')), '/', c.address)) AS token
  FROM clicks c LEFT JOIN visitors v ON c.visitor = v.visitor) t
GROUP BY substr(token, 1, 1) ORDER BY bucket
