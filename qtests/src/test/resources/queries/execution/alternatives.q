-- An OR of ranges and of tests on one string narrows the rows with shared loops.
create table numbers stored as parquet as
select pos n,
  if(pos % 11 = 0, null, pos % 100) a,
  if(pos % 13 = 0, null, pos % 7) b,
  if(pos % 17 = 0, null, concat('s', pos % 5)) s
from (select posexplode(split(space(4999), ' ')) as (pos, blank)) t;

select count(*), sum(n) from numbers where a < 10 or b = 3;

select count(*), sum(n) from numbers
where (a between 20 and 29 and s = 's1') or (b > 4 and s like '%3') or s is null;

select count(*), sum(n) from numbers
where n >= 1000 and (a > 90 or (b = 1 and (s = 's2' or a < 5))) and (b < 6 or s = 's4');

select count(*) from numbers where a > 100 or b > 7;
