#!/usr/bin/env bash
# Makes warehouse.tar.gz beside this script with the bin/skep of commit f013c4a, which is the argument.
# Each crash's journal files are put aside until the end, or the next run would recover them.
set -euo pipefail
release=$1 here=$(cd "$(dirname "$0")" && pwd) work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
skep() { "$release" -S --hiveconf hive.metastore.warehouse.dir="$work/warehouse" -e "$1"; }
crash() {
  skep "set skep.test.commit.crash=$1; $2" 2>/dev/null || true
  mv "$work"/warehouse/.skep/journal/* "$work/aside"
}
mkdir "$work/aside"
setup="create table part (a int) partitioned by (p int); insert into part values (1, 1);"
for table in step2 step4 step5 step6 step7 renaming renamed dropping dropped; do
  setup+="create table $table as select 1 a;"
done
skep "$setup"
for step in 2 4 5 6 7; do crash $step "insert overwrite table step$step select 2"; done
crash 8 "insert overwrite table part values (2, 1), (2, 2)"
crash 3 "alter table renaming rename to never"
crash 4 "alter table renamed rename to new_name"
crash 4 "drop table dropping"
crash 5 "drop table dropped"
crash 6 "create table created as select 2 a"
mv "$work"/aside/* "$work/warehouse/.skep/journal"
# The POSIX format keeps fractions of seconds, on which recovery relies.
tar --format=posix --owner=0 --group=0 --numeric-owner -czf "$here/warehouse.tar.gz" -C "$work" warehouse
