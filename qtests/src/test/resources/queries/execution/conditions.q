-- Three-valued logic as values and as filters.
CREATE TABLE p (id int, a boolean, b boolean, n int, s string);
INSERT INTO p VALUES (1, true, true, 1, 'a'), (2, true, false, 2, 'b'), (3, true, NULL, 30, 'zz'), (4, false, false, NULL, NULL),
  (5, false, NULL, 9, 'i'), (6, NULL, NULL, 0, ''), (7, NULL, true, 4, 'd');

SELECT id, a AND b, a OR b, NOT a, a = b, a <=> b, a < b FROM p ORDER BY id;
SELECT id FROM p WHERE NOT (a AND b) ORDER BY id;
SELECT id FROM p WHERE NOT (a OR b) OR (n > 3 AND s <> 'zz') ORDER BY id;

-- Short lists are compared and long ones searched.
SELECT id, n IN (1, 2), n IN (1, id + 4), n IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10), s NOT IN ('a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i') FROM p ORDER BY id;
SELECT id, n IN (1, cast(NULL AS int)), n IN (1, 2, 3, 4, 5, 6, 7, 8, 9, cast(NULL AS int)) FROM p ORDER BY id;

-- What a CASE guards is not evaluated, even where it appears twice.
SELECT id, CASE WHEN n > 5 THEN assert_true(n > 5) IS NULL WHEN n > 20 THEN assert_true(n > 5) IS NULL END, coalesce(s, upper(s), 'none') FROM p ORDER BY id;
