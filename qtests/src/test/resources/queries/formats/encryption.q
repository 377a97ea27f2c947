-- Nothing is written in clear where encryption was asked for, not even an empty result.
CREATE TABLE people (ssn STRING) STORED AS ORC TBLPROPERTIES ('orc.encrypt' = 'pii:ssn');
INSERT OVERWRITE TABLE people SELECT '1' WHERE false;
CREATE TABLE cards (number STRING) STORED AS PARQUET;
ALTER TABLE cards SET SERDEPROPERTIES ('parquet.encryption.footer.key' = 'k');
INSERT INTO cards VALUES ('1');
SET parquet.encryption.column.keys=k:number;
INSERT OVERWRITE DIRECTORY '${tmp}/out' STORED AS PARQUET SELECT '1' AS number;
CREATE TABLE copied STORED AS PARQUET AS SELECT '1' AS number;
SHOW TABLES;
