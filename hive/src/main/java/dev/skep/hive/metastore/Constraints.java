package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Constraint.Kind;
import dev.skep.semantic.catalog.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.AddCheckConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AddDefaultConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AddForeignKeyRequest;
import org.apache.hadoop.hive.metastore.api.AddNotNullConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AddPrimaryKeyRequest;
import org.apache.hadoop.hive.metastore.api.AddUniqueConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AllTableConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.DropConstraintRequest;
import org.apache.hadoop.hive.metastore.api.SQLAllTableConstraints;
import org.apache.hadoop.hive.metastore.api.SQLCheckConstraint;
import org.apache.hadoop.hive.metastore.api.SQLDefaultConstraint;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.apache.hadoop.hive.metastore.api.SQLNotNullConstraint;
import org.apache.hadoop.hive.metastore.api.SQLPrimaryKey;
import org.apache.hadoop.hive.metastore.api.SQLUniqueConstraint;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Iface;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** A table's constraints, which the Metastore keeps apart from it, as one row for each column. */
final class Constraints {
  private static final String CATALOG = Warehouse.DEFAULT_CATALOG_NAME;

  /** One column of a constraint, with its place among the constraint's columns. */
  private record Row(int place, Constraint part) {}

  private Constraints() {}

  static List<Constraint> read(Iface metastore, TableName table) throws TException {
    SQLAllTableConstraints all =
        metastore
            .get_all_table_constraints(
                new AllTableConstraintsRequest(table.database(), table.table(), CATALOG))
            .getAllTableConstraints();
    Map<String, Constraint> byName = new TreeMap<>();
    rows(all).stream()
        .sorted(Comparator.comparingInt(Row::place))
        .forEachOrdered(row -> byName.merge(row.part().name(), row.part(), Constraints::joined));
    return List.copyOf(byName.values());
  }

  static void write(Iface metastore, TableName table, List<Constraint> wanted) throws TException {
    List<Constraint> present = read(metastore, table);
    for (Constraint constraint : present) {
      if (!wanted.contains(constraint)) {
        metastore.drop_constraint(
            new DropConstraintRequest(table.database(), table.table(), constraint.name()));
      }
    }
    // By kind, so that a primary key comes before a foreign key that refers to it.
    for (Constraint constraint :
        wanted.stream().sorted(Comparator.comparing(Constraint::kind)).toList()) {
      if (!present.contains(constraint)) {
        add(metastore, table, constraint);
      }
    }
  }

  private static List<Row> rows(SQLAllTableConstraints all) {
    List<Row> rows = new ArrayList<>();
    for (SQLPrimaryKey key : FromThrift.list(all.getPrimaryKeys())) {
      rows.add(
          new Row(
              key.getKey_seq(),
              new Constraint(
                  key.getPk_name(),
                  Kind.PRIMARY_KEY,
                  columns(key.getColumn_name()),
                  key.isEnable_cstr(),
                  key.isRely_cstr(),
                  null,
                  null)));
    }
    for (SQLForeignKey key : FromThrift.list(all.getForeignKeys())) {
      Constraint.Parent parent =
          new Constraint.Parent(
              new TableName(key.getPktable_db(), key.getPktable_name()),
              columns(key.getPkcolumn_name()));
      rows.add(
          new Row(
              key.getKey_seq(),
              new Constraint(
                  key.getFk_name(),
                  Kind.FOREIGN_KEY,
                  columns(key.getFkcolumn_name()),
                  key.isEnable_cstr(),
                  key.isRely_cstr(),
                  null,
                  parent)));
    }
    for (SQLUniqueConstraint key : FromThrift.list(all.getUniqueConstraints())) {
      rows.add(
          new Row(
              key.getKey_seq(),
              new Constraint(
                  key.getUk_name(),
                  Kind.UNIQUE,
                  columns(key.getColumn_name()),
                  key.isEnable_cstr(),
                  key.isRely_cstr(),
                  null,
                  null)));
    }
    for (SQLNotNullConstraint rule : FromThrift.list(all.getNotNullConstraints())) {
      rows.add(
          new Row(
              0,
              new Constraint(
                  rule.getNn_name(),
                  Kind.NOT_NULL,
                  columns(rule.getColumn_name()),
                  rule.isEnable_cstr(),
                  rule.isRely_cstr(),
                  null,
                  null)));
    }
    for (SQLDefaultConstraint rule : FromThrift.list(all.getDefaultConstraints())) {
      rows.add(
          new Row(
              0,
              new Constraint(
                  rule.getDc_name(),
                  Kind.DEFAULT,
                  columns(rule.getColumn_name()),
                  rule.isEnable_cstr(),
                  rule.isRely_cstr(),
                  rule.getDefault_value(),
                  null)));
    }
    for (SQLCheckConstraint rule : FromThrift.list(all.getCheckConstraints())) {
      rows.add(
          new Row(
              0,
              new Constraint(
                  rule.getDc_name(),
                  Kind.CHECK,
                  columns(rule.getColumn_name()),
                  rule.isEnable_cstr(),
                  rule.isRely_cstr(),
                  rule.getCheck_expression(),
                  null)));
    }
    return rows;
  }

  private static void add(Iface metastore, TableName owner, Constraint constraint)
      throws TException {
    String database = owner.database();
    String table = owner.table();
    String name = constraint.name();
    List<String> columns = constraint.columns();
    String column = columns.isEmpty() ? null : columns.get(0);
    boolean on = constraint.enabled();
    boolean rely = constraint.rely();
    IntStream places = IntStream.range(0, columns.size());
    switch (constraint.kind()) {
      case PRIMARY_KEY ->
          metastore.add_primary_key(
              new AddPrimaryKeyRequest(
                  places
                      .mapToObj(
                          i ->
                              new SQLPrimaryKey(
                                  database, table, columns.get(i), i + 1, name, on, false, rely))
                      .toList()));
      case FOREIGN_KEY -> {
        Constraint.Parent parent = Objects.requireNonNull(constraint.parent());
        TableName to = parent.table();
        metastore.add_foreign_key(
            new AddForeignKeyRequest(
                places
                    .mapToObj(
                        i ->
                            new SQLForeignKey(
                                to.database(),
                                to.table(),
                                parent.columns().get(i),
                                database,
                                table,
                                columns.get(i),
                                i + 1,
                                0,
                                0,
                                name,
                                null,
                                on,
                                false,
                                rely))
                    .toList()));
      }
      case UNIQUE ->
          metastore.add_unique_constraint(
              new AddUniqueConstraintRequest(
                  places
                      .mapToObj(
                          i ->
                              new SQLUniqueConstraint(
                                  CATALOG,
                                  database,
                                  table,
                                  columns.get(i),
                                  i + 1,
                                  name,
                                  on,
                                  false,
                                  rely))
                      .toList()));
      case NOT_NULL ->
          metastore.add_not_null_constraint(
              new AddNotNullConstraintRequest(
                  List.of(
                      new SQLNotNullConstraint(
                          CATALOG, database, table, column, name, on, false, rely))));
      case DEFAULT ->
          metastore.add_default_constraint(
              new AddDefaultConstraintRequest(
                  List.of(
                      new SQLDefaultConstraint(
                          CATALOG,
                          database,
                          table,
                          column,
                          constraint.expression(),
                          name,
                          on,
                          false,
                          rely))));
      case CHECK ->
          metastore.add_check_constraint(
              new AddCheckConstraintRequest(
                  List.of(
                      new SQLCheckConstraint(
                          CATALOG,
                          database,
                          table,
                          column,
                          constraint.expression(),
                          name,
                          on,
                          false,
                          rely))));
    }
  }

  /** A CHECK of the whole table has no column. */
  private static List<String> columns(@Nullable String column) {
    return column == null ? List.of() : List.of(column);
  }

  private static Constraint joined(Constraint first, Constraint next) {
    Constraint.Parent parent = first.parent();
    if (parent != null && next.parent() != null) {
      parent =
          new Constraint.Parent(parent.table(), concat(parent.columns(), next.parent().columns()));
    }
    return new Constraint(
        first.name(),
        first.kind(),
        concat(first.columns(), next.columns()),
        first.enabled(),
        first.rely(),
        first.expression(),
        parent);
  }

  private static List<String> concat(List<String> first, List<String> next) {
    return Stream.concat(first.stream(), next.stream()).toList();
  }
}
