-- Properties after a table's name hold for that reference alone.
create table lines (n int);
insert into lines values (1), (2), (3);
select count(*) from lines('skip.header.line.count'='1') a join lines b;
select count(*) from lines a join lines('skip.header.line.count'='1') b;

-- Scans that differ only in them are neither fused nor shared.
select a.total, b.total, c.total
from (select sum(n) total from lines('skip.header.line.count'='2')) a
join (select sum(n) total from lines) b
join (select sum(n) total from lines('skip.footer.line.count'='1') where n > 1) c;

create table days (n int) partitioned by (day int);
insert into days partition (day=1) values (10), (20);
select sum(n) total from days('skip.header.line.count'='1') union all select sum(n) from days order by total;
