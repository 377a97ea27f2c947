-- Subqueries in each clause, with the NULLs and empty sets that they get wrong most easily.
CREATE TABLE staff (name string, team int, pay int);
INSERT INTO staff VALUES ('ann', 1, 30), ('bob', 1, 10), ('cy', 2, 20), ('di', NULL, 40), ('ed', 3, NULL);
CREATE TABLE teams (id int, code string);
INSERT INTO teams VALUES (1, '1'), (2, 'two'), (4, '4');

SELECT id, (SELECT count(*) FROM staff WHERE team = id), (SELECT max(pay) FROM staff WHERE team = id) FROM teams;
SELECT name, team IN (SELECT id FROM teams) FROM staff;
SELECT id FROM teams WHERE id NOT IN (SELECT team FROM staff);
SELECT name FROM staff WHERE team NOT IN (SELECT id FROM teams WHERE id > 9);
SELECT name FROM staff s WHERE NOT EXISTS (SELECT 1 FROM staff o WHERE o.team = s.team AND o.pay > s.pay);
SELECT name FROM staff WHERE pay > ALL (SELECT pay FROM staff WHERE team = 1);
SELECT name FROM staff WHERE pay < ANY (SELECT pay FROM staff WHERE team = 2);
SELECT name FROM staff WHERE (team, pay) IN (SELECT team, max(pay) FROM staff GROUP BY team);
SELECT id FROM teams t WHERE EXISTS (
  SELECT 1 FROM staff s WHERE s.team = t.id AND s.pay IN (SELECT pay FROM staff WHERE pay > 25));
SELECT id FROM teams GROUP BY code, id ORDER BY (SELECT count(*) FROM staff WHERE team = teams.id);

-- An aggregate in a subquery's WHERE belongs to the query around it.
SELECT team, min(pay) FROM staff s GROUP BY team
HAVING EXISTS (SELECT 1 FROM teams WHERE id * 10 = min(s.pay));
SELECT team FROM staff s GROUP BY team HAVING team IN (SELECT id FROM teams WHERE id * 10 = max(s.pay));

-- A string that is no number matches nothing, and does not make NOT IN unknown.
SELECT name FROM staff WHERE team NOT IN (SELECT code FROM teams);
SELECT id FROM teams WHERE code NOT IN (SELECT team FROM staff WHERE team < 3);
SELECT id, id NOT IN ('x', '2'), id IN ('x', 'y') FROM teams;

SELECT (SELECT id FROM teams);
