set hivevar:day = 2024-03-01 ;
set hivevar:which=day;
set region=north;
set hivevar:columns=1 AS a,
  2 AS b;
SELECT '${day}', '${hivevar:${which}}', '${hiveconf:region}', '${region}', '${hiveconf:skep.strict}';
set day;
set hiveconf:region;
set nothing;
set hivevar:nothing;
set env:HOME=/;
-- The position is that of the text as written, although the variable spans two lines.
SELECT ${columns}, amout FROM (SELECT 1 AS amount) t;
reset region;
set region;
set hive.variable.substitute=false;
SELECT '${day}';
reset;
set hivevar:loop=${loop};
SELECT '${loop}';
# Values that Hive lets pass stop nothing, but Skep's own settings are checked.
set hive.execution.engine=tez;
set hive.cli.print.header=yes;
set skep.stirct=true;
set skep.strict=maybe;
set separator=a\;b; -- it's a comment; with a semicolon
set separator;
