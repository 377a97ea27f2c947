package dev.skep.compiler.jdbc;

import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.STRING;

import dev.skep.compiler.jdbc.partial.PartialDatabaseMetaData;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.type.Field;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.Release;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the driver and the catalog. Hive's databases are JDBC's schemas. */
record CatalogMetaData(EmbeddedConnection connection, String url)
    implements PartialDatabaseMetaData {
  @Override
  public String getDatabaseProductName() {
    return "Skep";
  }

  @Override
  public String getDatabaseProductVersion() {
    return Release.VERSION;
  }

  @Override
  public String getDriverName() {
    return "Skep JDBC";
  }

  @Override
  public String getDriverVersion() {
    return Release.VERSION;
  }

  @Override
  public int getDriverMajorVersion() {
    return SkepDriver.versionPart(0);
  }

  @Override
  public int getDriverMinorVersion() {
    return SkepDriver.versionPart(1);
  }

  @Override
  public String getURL() {
    return url;
  }

  @Override
  public String getIdentifierQuoteString() {
    return "`";
  }

  @Override
  public boolean supportsTransactions() {
    return false;
  }

  @Override
  public boolean supportsBatchUpdates() {
    return false;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return result(
        "TABLE_SCHEM TABLE_CATALOG",
        catalog -> catalog.databaseNames().stream().map(name -> List.of(name, "")));
  }

  @Override
  public ResultSet getTables(String unused, String schema, String name, String @Nullable [] types)
      throws SQLException {
    return result(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS",
        catalog ->
            tables(catalog, schema, name)
                .filter(table -> types == null || List.of(types).contains(typeOf(table)))
                .map(
                    table ->
                        Arrays.asList(
                            "",
                            table.name().database(),
                            table.name().table(),
                            typeOf(table),
                            table.properties().get(Table.COMMENT))));
  }

  @Override
  public ResultSet getColumns(String unused, String schema, String name, String column)
      throws SQLException {
    return result(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE TYPE_NAME",
        catalog ->
            tables(catalog, schema, name)
                .flatMap(
                    table ->
                        table.allColumns().stream()
                            .filter(each -> like(column).test(each.name()))
                            .map(
                                each ->
                                    List.of(
                                        "",
                                        table.name().database(),
                                        table.name().table(),
                                        each.name(),
                                        ColumnMetaData.sqlType(each.type()),
                                        each.type().toString()))));
  }

  private static Stream<Table> tables(Catalog catalog, String schema, String name) {
    return catalog.databaseNames().stream()
        .filter(like(schema))
        .flatMap(
            database ->
                catalog.tableNames(database).stream()
                    .filter(like(name))
                    .flatMap(table -> catalog.findTable(new TableName(database, table)).stream()));
  }

  private static String typeOf(Table table) {
    if (table.materialization() != null) {
      return Materialization.TYPE;
    }
    return table.kind() == Table.Kind.VIEW ? "VIEW" : "TABLE";
  }

  private static Predicate<String> like(@Nullable String pattern) {
    String quoted = Pattern.quote(pattern == null ? "%" : pattern);
    return Pattern.compile(
            quoted.replace("%", "\\E.*\\Q").replace("_", "\\E.\\Q"), Pattern.CASE_INSENSITIVE)
        .asMatchPredicate();
  }

  private ResultSet result(String names, Function<Catalog, Stream<List<?>>> rows)
      throws SQLException {
    List<Field> columns =
        Stream.of(names.split(" "))
            .map(name -> new Field(name, name.equals("DATA_TYPE") ? INT : STRING))
            .toList();
    Batch batch = Batch.allocate(columns.stream().map(Field::type).toList(), 16);
    try {
      rows.apply(connection.session().catalog())
          .forEach(
              row ->
                  batch.appendRow(
                      row.stream()
                          .map(value -> value instanceof String text ? Text.of(text) : value)
                          .toList()));
    } catch (SkepException e) {
      throw SqlErrors.of(e);
    }
    return new EmbeddedResultSet(columns, ZoneOffset.UTC, List.of(batch));
  }
}
