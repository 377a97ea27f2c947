package dev.skep.session.client;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.Session;
import java.sql.DatabaseMetaData;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JDBC's questions about the catalog, answered in HiveServer2's columns. Hive's databases are
 * JDBC's schemas. Names are {@linkplain NamePattern patterns}, except where keys are asked for.
 */
public final class CatalogListings {
  private static final String TABLE = "TABLE";
  private static final String VIEW = "VIEW";

  private final Session session;

  public CatalogListings(Session session) {
    this.session = session;
  }

  public Listing catalogs() {
    return Listing.of("TABLE_CAT");
  }

  public Listing schemas(@Nullable String schema) {
    Listing listing = Listing.of("TABLE_SCHEM TABLE_CATALOG");
    databases(schema).forEach(name -> listing.add(name, ""));
    return listing;
  }

  public Listing tableTypes() {
    Listing listing = Listing.of("TABLE_TYPE");
    List.of(Materialization.TYPE, TABLE, VIEW).forEach(listing::add);
    return listing;
  }

  /**
   * @param types JDBC's or the Metastore's names; null or empty for all
   */
  public Listing tables(
      @Nullable String schema, @Nullable String name, @Nullable List<String> types) {
    Listing listing =
        Listing.of(
            """
            TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
            SELF_REFERENCING_COL_NAME REF_GENERATION""");
    List<String> wanted =
        types == null
            ? List.of()
            : types.stream().map(type -> type.strip().toUpperCase(Locale.ROOT)).toList();
    for (TableName each : tableNames(schema, name)) {
      Optional<Table> table = find(each);
      String type = table.map(CatalogListings::typeOf).orElse(TABLE);
      if (wanted.isEmpty()
          || wanted.contains(type)
          || wanted.contains(table.map(Table::typeName).orElse(type))) {
        String comment = table.map(found -> found.properties().get(Table.COMMENT)).orElse(null);
        listing.add("", each.database(), each.table(), type, comment);
      }
    }
    return listing;
  }

  public Listing columns(@Nullable String schema, @Nullable String name, @Nullable String column) {
    return columns(schema, name, column, ColumnListing.HIVE);
  }

  public Listing columns(
      @Nullable String schema,
      @Nullable String name,
      @Nullable String column,
      ColumnListing style) {
    return style.of(
        tableNames(schema, name).stream().flatMap(table -> find(table).stream()),
        new NamePattern(column));
  }

  /** The session's functions, which are in no schema, and then those of the catalog. */
  public Listing functions(@Nullable String schema, @Nullable String name) {
    Listing listing =
        Listing.of(
            "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:INT SPECIFIC_NAME");
    NamePattern wanted = new NamePattern(name);
    if (new NamePattern(schema).test("")) {
      for (String each : session.functionNames().stream().filter(wanted).toList()) {
        int type =
            switch (FunctionRegistry.builtIn().kind(each)) {
              case TABLE -> DatabaseMetaData.functionReturnsTable;
              case NONE -> DatabaseMetaData.functionResultUnknown;
              default -> DatabaseMetaData.functionNoTable;
            };
        listing.add(null, null, each, "", type, each);
      }
    }
    for (String database : databases(schema)) {
      for (String each : session.catalog().functionNames(database)) {
        if (wanted.test(each)) {
          int type = DatabaseMetaData.functionResultUnknown;
          listing.add(null, database, each, "", type, database + "." + each);
        }
      }
    }
    return listing;
  }

  /**
   * A schema that is null or empty is the current database. As in Hive, the rows repeat the catalog
   * that is asked for.
   */
  public Listing primaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String name) {
    Listing listing =
        Listing.of("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:INT PK_NAME");
    if (name != null) {
      TableName table = named(schema, name);
      for (Constraint key : constraints(table, Constraint.Kind.PRIMARY_KEY)) {
        for (int i = 0; i < key.columns().size(); i++) {
          listing.add(
              catalog, table.database(), table.table(), key.columns().get(i), i + 1, key.name());
        }
      }
    }
    return listing;
  }

  /** The foreign keys from one table to another. A table that is null or empty is any table. */
  public Listing crossReference(
      @Nullable String parentSchema,
      @Nullable String parentTable,
      @Nullable String foreignSchema,
      @Nullable String foreignTable) {
    Listing listing =
        Listing.of(
            """
            PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM
            FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ:INT UPDATE_RULE:INT DELETE_RULE:INT FK_NAME PK_NAME
            DEFERRABILITY:INT""");
    List<TableName> children =
        foreignTable == null || foreignTable.isEmpty()
            ? tableNames(foreignSchema, null)
            : List.of(named(foreignSchema, foreignTable));
    for (TableName child : children) {
      for (Constraint key : constraints(child, Constraint.Kind.FOREIGN_KEY)) {
        Constraint.Parent parent = key.parent();
        if (parent != null
            && (parentTable == null
                || parentTable.isEmpty()
                || parent.table().equals(named(parentSchema, parentTable)))) {
          addForeignKey(child, key, parent, listing);
        }
      }
    }
    return listing;
  }

  public Listing types() {
    return JdbcType.listing();
  }

  private void addForeignKey(
      TableName child, Constraint key, Constraint.Parent parent, Listing listing) {
    String parentKey =
        Stream.of(Constraint.Kind.PRIMARY_KEY, Constraint.Kind.UNIQUE)
            .flatMap(kind -> constraints(parent.table(), kind).stream())
            .filter(each -> each.columns().containsAll(parent.columns()))
            .map(Constraint::name)
            .findFirst()
            .orElse(null);
    for (int i = 0; i < key.columns().size(); i++) {
      listing.add(
          null,
          parent.table().database(),
          parent.table().table(),
          parent.columns().get(i),
          null,
          child.database(),
          child.table(),
          key.columns().get(i),
          i + 1,
          DatabaseMetaData.importedKeyNoAction,
          DatabaseMetaData.importedKeyNoAction,
          key.name(),
          parentKey,
          DatabaseMetaData.importedKeyNotDeferrable);
    }
  }

  private List<String> databases(@Nullable String schema) {
    NamePattern wanted = new NamePattern(schema == null || schema.isEmpty() ? null : schema);
    return session.catalog().databaseNames().stream().filter(wanted).toList();
  }

  private List<TableName> tableNames(@Nullable String schema, @Nullable String name) {
    Catalog catalog = session.catalog();
    NamePattern wanted = new NamePattern(name);
    return databases(schema).stream()
        .flatMap(
            database ->
                catalog.tableNames(database).stream()
                    .filter(wanted)
                    .map(table -> new TableName(database, table)))
        .toList();
  }

  private TableName named(@Nullable String schema, String table) {
    String database = schema == null || schema.isEmpty() ? session.currentDatabase() : schema;
    return new TableName(database.toLowerCase(Locale.ROOT), table.toLowerCase(Locale.ROOT));
  }

  private List<Constraint> constraints(TableName name, Constraint.Kind kind) {
    return find(name).stream()
        .flatMap(table -> table.constraints().stream())
        .filter(constraint -> constraint.kind() == kind)
        .toList();
  }

  /** One table of a kind that Skep refuses must not hide all the others from a client. */
  private Optional<Table> find(TableName name) {
    try {
      return session.asUser(() -> session.catalog().findTable(name));
    } catch (SkepException e) {
      if (e.code() == ErrorCode.UNSUPPORTED) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static String typeOf(Table table) {
    if (table.materialization() != null) {
      return Materialization.TYPE;
    }
    return table.kind() == Table.Kind.VIEW ? VIEW : TABLE;
  }
}
