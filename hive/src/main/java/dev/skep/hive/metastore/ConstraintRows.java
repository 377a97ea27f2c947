package dev.skep.hive.metastore;

import dev.skep.exec.error.ErrorCode;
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
import org.apache.hadoop.hive.metastore.api.AddCheckConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AddDefaultConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AddForeignKeyRequest;
import org.apache.hadoop.hive.metastore.api.AddNotNullConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AddPrimaryKeyRequest;
import org.apache.hadoop.hive.metastore.api.AddUniqueConstraintRequest;
import org.apache.hadoop.hive.metastore.api.AllTableConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.CheckConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.DefaultConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.DropConstraintRequest;
import org.apache.hadoop.hive.metastore.api.ForeignKeysRequest;
import org.apache.hadoop.hive.metastore.api.NotNullConstraintsRequest;
import org.apache.hadoop.hive.metastore.api.PrimaryKeysRequest;
import org.apache.hadoop.hive.metastore.api.SQLAllTableConstraints;
import org.apache.hadoop.hive.metastore.api.SQLCheckConstraint;
import org.apache.hadoop.hive.metastore.api.SQLDefaultConstraint;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.apache.hadoop.hive.metastore.api.SQLNotNullConstraint;
import org.apache.hadoop.hive.metastore.api.SQLPrimaryKey;
import org.apache.hadoop.hive.metastore.api.SQLUniqueConstraint;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Iface;
import org.apache.hadoop.hive.metastore.api.UniqueConstraintsRequest;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** A table's constraints, which the Metastore keeps apart from it, as one row for each column. */
final class ConstraintRows {
  /** One column of a constraint, with its place among the constraint's columns. */
  private record Row(int place, Constraint part) {}

  private ConstraintRows() {}

  static List<Constraint> read(Client client, TableName table) throws TException {
    AllTableConstraintsRequest request =
        new AllTableConstraintsRequest(table.database(), table.table(), client.catalog());
    SQLAllTableConstraints all =
        client.since(
            4,
            each -> each.thrift().get_all_table_constraints(request).getAllTableConstraints(),
            each -> readByKind(each, table));
    Map<String, Constraint> byName = new TreeMap<>();
    rows(all).stream()
        .sorted(Comparator.comparingInt(Row::place))
        .forEachOrdered(row -> byName.merge(row.part().name(), row.part(), ConstraintRows::joined));
    return List.copyOf(byName.values());
  }

  /** Refuses, before the table is written, what a Metastore 2 has no place for. */
  static void checkStorable(Client client, List<Constraint> constraints) {
    for (Constraint constraint : constraints) {
      Kind kind = constraint.kind();
      if (client.isVersion2() && kind != Kind.PRIMARY_KEY && kind != Kind.FOREIGN_KEY) {
        throw ErrorCode.UNSUPPORTED.raise(
            "a " + kind.name().replace('_', ' ') + " constraint in a Metastore 2");
      }
    }
  }

  /**
   * An older Metastore ties constraints to a list of columns, and fails to delete that list once
   * the columns have changed. So they go before such a change, and {@link #write} brings them back.
   */
  static void detach(Client client, TableName table) throws TException {
    if (!read(client, table).isEmpty() && client.isBeforeVersion4()) {
      write(client, table, List.of());
    }
  }

  static void write(Client client, TableName table, List<Constraint> wanted) throws TException {
    List<Constraint> present = read(client, table);
    for (Constraint constraint : present) {
      if (!wanted.contains(constraint)) {
        DropConstraintRequest request =
            new DropConstraintRequest(table.database(), table.table(), constraint.name());
        request.setCatName(client.catalog());
        client.thrift().drop_constraint(request);
      }
    }
    // By kind, so that a primary key comes before a foreign key that refers to it.
    for (Constraint constraint :
        wanted.stream().sorted(Comparator.comparing(Constraint::kind)).toList()) {
      if (!present.contains(constraint)) {
        add(client, table, constraint);
      }
    }
  }

  private static SQLAllTableConstraints readByKind(Client client, TableName name)
      throws TException {
    Iface thrift = client.thrift();
    String catalog = client.catalog();
    String database = name.database();
    String table = name.table();
    PrimaryKeysRequest primary = new PrimaryKeysRequest(database, table);
    primary.setCatName(catalog);
    ForeignKeysRequest foreign = new ForeignKeysRequest(null, null, database, table);
    foreign.setCatName(catalog);
    SQLAllTableConstraints all = new SQLAllTableConstraints();
    all.setPrimaryKeys(thrift.get_primary_keys(primary).getPrimaryKeys());
    all.setForeignKeys(thrift.get_foreign_keys(foreign).getForeignKeys());
    if (!client.isVersion2()) {
      all.setUniqueConstraints(
          thrift
              .get_unique_constraints(new UniqueConstraintsRequest(catalog, database, table))
              .getUniqueConstraints());
      all.setNotNullConstraints(
          thrift
              .get_not_null_constraints(new NotNullConstraintsRequest(catalog, database, table))
              .getNotNullConstraints());
      all.setDefaultConstraints(
          thrift
              .get_default_constraints(new DefaultConstraintsRequest(catalog, database, table))
              .getDefaultConstraints());
      all.setCheckConstraints(
          thrift
              .get_check_constraints(new CheckConstraintsRequest(catalog, database, table))
              .getCheckConstraints());
    }
    return all;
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

  private static void add(Client client, TableName owner, Constraint constraint) throws TException {
    String catalog = client.catalog();
    String database = owner.database();
    String table = owner.table();
    String name = constraint.name();
    List<String> columns = constraint.columns();
    String column = columns.isEmpty() ? null : columns.get(0);
    boolean on = constraint.enabled();
    boolean rely = constraint.rely();
    IntStream places = IntStream.range(0, columns.size());
    switch (constraint.kind()) {
      case PRIMARY_KEY -> {
        List<SQLPrimaryKey> keys =
            places
                .mapToObj(
                    i ->
                        new SQLPrimaryKey(
                            database, table, columns.get(i), i + 1, name, on, false, rely))
                .toList();
        keys.forEach(key -> key.setCatName(catalog));
        client.thrift().add_primary_key(new AddPrimaryKeyRequest(keys));
      }
      case FOREIGN_KEY -> {
        Constraint.Parent parent = Objects.requireNonNull(constraint.parent());
        TableName to = parent.table();
        List<SQLForeignKey> keys =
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
                .toList();
        keys.forEach(key -> key.setCatName(catalog));
        client.thrift().add_foreign_key(new AddForeignKeyRequest(keys));
      }
      case UNIQUE ->
          client
              .thrift()
              .add_unique_constraint(
                  new AddUniqueConstraintRequest(
                      places
                          .mapToObj(
                              i ->
                                  new SQLUniqueConstraint(
                                      catalog,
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
          client
              .thrift()
              .add_not_null_constraint(
                  new AddNotNullConstraintRequest(
                      List.of(
                          new SQLNotNullConstraint(
                              catalog, database, table, column, name, on, false, rely))));
      case DEFAULT ->
          client
              .thrift()
              .add_default_constraint(
                  new AddDefaultConstraintRequest(
                      List.of(
                          new SQLDefaultConstraint(
                              catalog,
                              database,
                              table,
                              column,
                              constraint.expression(),
                              name,
                              on,
                              false,
                              rely))));
      case CHECK ->
          client
              .thrift()
              .add_check_constraint(
                  new AddCheckConstraintRequest(
                      List.of(
                          new SQLCheckConstraint(
                              catalog,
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
