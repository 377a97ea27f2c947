-- The inlined paths and their edges: results in one long and in two, and operands too wide to inline.
CREATE TABLE d (id int, a decimal(8,2), b decimal(18,4), c decimal(38,2), i bigint);
INSERT INTO d VALUES
  (1, 999999.99, 99999999999999.9999, 92233720368547758.07, 9223372036854775807),
  (2, -999999.99, -99999999999999.9999, -92233720368547758.08, -9223372036854775807),
  (3, 0.01, -0.0001, 92233720368547758.08, 0),
  (4, 2.50, 1.0000, 999999999999999999999999999999.99, -1),
  (5, NULL, 1.0000, NULL, NULL);

SELECT id, a + a, a - b, a * a, a * b, b * b FROM d ORDER BY id;
SELECT id, c + a, a - c, c * a, i + a, i * b FROM d ORDER BY id;
SELECT id, a * (1 - a) * (1 + a), a / b, c / a FROM d ORDER BY id;
SELECT id, cast(a AS decimal(38,20)), cast(b AS decimal(22,6)), cast(i AS decimal(38,18)), cast(a AS double) FROM d ORDER BY id;
SELECT id, a < b, c > b, c = 92233720368547758.08, a * b >= c FROM d ORDER BY id;
SELECT sum(a), sum(b), sum(c), sum(b * b), avg(a), avg(c) FROM d;
