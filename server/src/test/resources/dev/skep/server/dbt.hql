-- Statements in the shapes that dbt's Hive adapter gives them, in the order of two runs of a project.
/* {"app": "dbt", "dbt_version": "1.8.0", "profile_name": "shop", "target_name": "dev", "connection_name": "list_schemas"} */
show databases;
/* {"app": "dbt", "connection_name": "create__analytics"} */
create schema if not exists analytics;
show tables in analytics;
show views in analytics;

-- A seed
create table analytics.orders (id bigint, status string, amount double, updated_at timestamp)
    row format delimited fields terminated by ',' stored as textfile;
insert into analytics.orders values
    (cast(1 as bigint), cast('new' as string), cast(10.5 as double), cast('2024-01-01 00:00:00' as timestamp)),
    (cast(2 as bigint), cast('new' as string), cast(NULL as double), cast('2024-01-01 00:00:00' as timestamp)),
    (cast(3 as bigint), cast('new' as string), cast(30 as double), cast('2024-01-01 00:00:00' as timestamp));

-- A table
drop table if exists analytics.totals;
/* {"app": "dbt", "node_id": "model.shop.totals"} */
  create  table analytics.totals
    stored as parquet
    tblproperties ('owner.team'='shop')
    as
with source_data as (
    select * from analytics.orders
)
select status, count(*) as orders, sum(amount) as amount from source_data group by status
/*
    Uncomment the line below to remove records with null `id` values; it's optional
*/
-- where id is not null
;
alter table analytics.totals change column `orders` `orders` bigint comment 'How many; it\'s a count';
create external table analytics.by_status__dbt_tmp partitioned by (status) stored as orc
    as select id, status from analytics.orders;
alter table analytics.by_status__dbt_tmp rename to analytics.by_status;
describe analytics.totals;
select * from analytics.totals;

-- A view
drop view if exists analytics.large;
create or replace view analytics.large comment 'Large orders' as
    select * from analytics.orders where amount > 100;
create or replace view analytics.large as
    (select id, amount from analytics.orders where amount > 20);
create or replace view analytics.small__dbt_tmp as select id from analytics.orders where amount < 20;
alter view analytics.small__dbt_tmp rename to analytics.small;
select * from analytics.large;
show views in analytics;

-- An incremental model and a snapshot, the first time
create table analytics.latest stored as orc tblproperties ('transactional'='true') as
    select id, status, updated_at from analytics.orders;
create table analytics.history stored as orc tblproperties ('transactional'='true') as
    select *,
        md5(coalesce(cast(id as string ), '') || '|' || coalesce(cast(updated_at as string ), '')) as dbt_scd_id,
        updated_at as dbt_updated_at,
        updated_at as dbt_valid_from,
        nullif(updated_at, updated_at) as dbt_valid_to
    from (select * from analytics.orders) sbq;

-- The source changes
truncate table analytics.totals;
insert overwrite table analytics.orders values
    (1, 'paid', 10.5, '2024-01-02 00:00:00'), (2, 'new', NULL, '2024-01-01 00:00:00'), (4, 'new', 40, '2024-01-02 00:00:00');

-- The incremental merge
create temporary table latest__dbt_tmp as
    select id, status, updated_at from analytics.orders
    where updated_at > (select coalesce(max(updated_at), '1900-01-01') from analytics.latest);
describe latest__dbt_tmp;
merge into analytics.latest as DBT_INTERNAL_DEST
    using latest__dbt_tmp as DBT_INTERNAL_SOURCE
    on (DBT_INTERNAL_SOURCE.id = DBT_INTERNAL_DEST.id)
    when matched then update set
        `status` = DBT_INTERNAL_SOURCE.`status`, `updated_at` = DBT_INTERNAL_SOURCE.`updated_at`
    when not matched then insert (`id`, `status`, `updated_at`)
    values (DBT_INTERNAL_SOURCE.`id`, DBT_INTERNAL_SOURCE.`status`, DBT_INTERNAL_SOURCE.`updated_at`);
select * from analytics.latest order by id;

-- The other strategies, and a new column
merge into analytics.latest as DBT_INTERNAL_DEST
    using (select * from latest__dbt_tmp where id = 4) as DBT_INTERNAL_SOURCE on FALSE
    when not matched then insert
    values (DBT_INTERNAL_SOURCE.id + 1, DBT_INTERNAL_SOURCE.status, DBT_INTERNAL_SOURCE.updated_at);
alter table analytics.latest add columns (note string);
insert into analytics.latest (`id`, `status`, `updated_at`) (select `id` + 10, `status`, `updated_at` from latest__dbt_tmp);
insert overwrite table analytics.by_status partition (status) select `id`, `status` from latest__dbt_tmp;
drop table if exists latest__dbt_tmp;
select id, note from analytics.latest order by id;
select * from analytics.by_status order by id;

-- The snapshot
create or replace view analytics.history__dbt_tmp as
    with snapshot_query as (select * from analytics.orders),
    snapshotted_data as (
        select *, id as dbt_unique_key from analytics.history where dbt_valid_to is null
    ),
    insertions_source_data as (
        select *, id as dbt_unique_key, updated_at as dbt_updated_at, updated_at as dbt_valid_from,
            nullif(updated_at, updated_at) as dbt_valid_to,
            md5(coalesce(cast(id as string ), '') || '|' || coalesce(cast(updated_at as string ), '')) as dbt_scd_id
        from snapshot_query
    ),
    updates_source_data as (
        select *, id as dbt_unique_key, updated_at as dbt_updated_at, updated_at as dbt_valid_from, updated_at as dbt_valid_to
        from snapshot_query
    ),
    deletes_source_data as (select *, id as dbt_unique_key from snapshot_query),
    insertions as (
        select 'insert' as dbt_change_type, source_data.*
        from insertions_source_data as source_data
        left outer join snapshotted_data on snapshotted_data.dbt_unique_key = source_data.dbt_unique_key
        where snapshotted_data.dbt_unique_key is null
           or (snapshotted_data.dbt_unique_key is not null and (snapshotted_data.dbt_valid_from < source_data.updated_at))
    ),
    updates as (
        select 'update' as dbt_change_type, source_data.*, snapshotted_data.dbt_scd_id
        from updates_source_data as source_data
        join snapshotted_data on snapshotted_data.dbt_unique_key = source_data.dbt_unique_key
        where ((snapshotted_data.dbt_valid_from < source_data.updated_at))
    ),
    deletes as (
        select 'delete' as dbt_change_type, source_data.*,
            current_timestamp() as dbt_valid_from, current_timestamp() as dbt_updated_at,
            current_timestamp() as dbt_valid_to, snapshotted_data.dbt_scd_id
        from snapshotted_data
        left join deletes_source_data as source_data on snapshotted_data.dbt_unique_key = source_data.dbt_unique_key
        where source_data.dbt_unique_key is null
    )
    select * from insertions
    union all
    select * from updates
    union all
    select * from deletes;
describe analytics.history__dbt_tmp;
merge into analytics.history as DBT_INTERNAL_DEST
    using analytics.history__dbt_tmp as DBT_INTERNAL_SOURCE
    on DBT_INTERNAL_SOURCE.dbt_scd_id = DBT_INTERNAL_DEST.dbt_scd_id
    when matched
     and DBT_INTERNAL_DEST.dbt_valid_to is null
     and DBT_INTERNAL_SOURCE.dbt_change_type in ('update', 'delete')
        then update set dbt_valid_to = DBT_INTERNAL_SOURCE.dbt_valid_to
    when not matched
     and DBT_INTERNAL_SOURCE.dbt_change_type = 'insert'
        then insert (`id`, `status`, `amount`, `updated_at`, `dbt_updated_at`, `dbt_valid_from`, `dbt_valid_to`, `dbt_scd_id`)
        values (DBT_INTERNAL_SOURCE.`id`, DBT_INTERNAL_SOURCE.`status`, DBT_INTERNAL_SOURCE.`amount`,
            DBT_INTERNAL_SOURCE.`updated_at`, DBT_INTERNAL_SOURCE.`dbt_updated_at`, DBT_INTERNAL_SOURCE.`dbt_valid_from`,
            DBT_INTERNAL_SOURCE.`dbt_valid_to`, DBT_INTERNAL_SOURCE.`dbt_scd_id`);
drop view if exists analytics.history__dbt_tmp;
select id, status, dbt_scd_id, dbt_valid_from, dbt_valid_to is null as is_current from analytics.history order by id, dbt_valid_from;

-- A test
select count(*) as failures, count(*) != 0 as should_warn, count(*) != 0 as should_error
from (
    select id as unique_field, count(*) as n_records from analytics.latest
    where id is not null group by id having count(*) > 1
) dbt_internal_test;
drop schema if exists analytics cascade;
