CREATE TABLE lines (line string);
INSERT INTO lines SELECT explode(array('a', 'bcd', '', 'ef')) ORDER BY 1;
SELECT BLOCK__OFFSET__INSIDE__FILE, * FROM lines;
ALTER TABLE lines SET TBLPROPERTIES ('skip.header.line.count' = '1');
SELECT line FROM lines WHERE BLOCK__OFFSET__INSIDE__FILE < 4;
CREATE TABLE columns STORED AS ORC AS SELECT * FROM lines;
SELECT BLOCK__OFFSET__INSIDE__FILE FROM columns;
