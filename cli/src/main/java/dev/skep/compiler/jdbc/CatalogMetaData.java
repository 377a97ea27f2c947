package dev.skep.compiler.jdbc;

import static dev.skep.exec.type.PrimitiveType.INT;
import static dev.skep.exec.type.PrimitiveType.STRING;

import dev.skep.exec.type.Field;
import dev.skep.exec.value.Text;
import dev.skep.exec.vector.Batch;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.session.Release;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The target of a {@code DatabaseMetaData}. Hive's databases are JDBC's schemas. */
record CatalogMetaData(EmbeddedConnection connection, String url) {
  public String getDatabaseProductName() {
    return "Skep";
  }

  public String getDatabaseProductVersion() {
    return Release.VERSION;
  }

  public String getDriverName() {
    return "Skep JDBC";
  }

  public String getDriverVersion() {
    return Release.VERSION;
  }

  public String getURL() {
    return url;
  }

  public String getIdentifierQuoteString() {
    return "`";
  }

  public boolean supportsTransactions() {
    return false;
  }

  public boolean supportsBatchUpdates() {
    return false;
  }

  public Connection getConnection() {
    return connection.facade;
  }

  public ResultSet getSchemas() throws SQLException {
    return result(
        "TABLE_SCHEM TABLE_CATALOG",
        connection.session().catalog().databaseNames().stream().map(name -> List.of(name, "")));
  }

  public ResultSet getTables(String catalog, String schema, String name, String @Nullable [] types)
      throws SQLException {
    return result(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS",
        tables(schema, name)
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

  public ResultSet getColumns(String catalog, String schema, String name, String column)
      throws SQLException {
    return result(
        "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE TYPE_NAME",
        tables(schema, name)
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

  private Stream<Table> tables(String schema, String name) throws SQLException {
    Catalog catalog = connection.session().catalog();
    return catalog.databaseNames().stream()
        .filter(like(schema))
        .flatMap(
            database ->
                catalog.tableNames(database).stream()
                    .filter(like(name))
                    .flatMap(table -> catalog.findTable(new TableName(database, table)).stream()));
  }

  private static String typeOf(Table table) {
    return table.kind() == Table.Kind.VIEW ? "VIEW" : "TABLE";
  }

  private static Predicate<String> like(@Nullable String pattern) {
    String quoted = Pattern.quote(pattern == null ? "%" : pattern);
    return Pattern.compile(
            quoted.replace("%", "\\E.*\\Q").replace("_", "\\E.\\Q"), Pattern.CASE_INSENSITIVE)
        .asMatchPredicate();
  }

  private static ResultSet result(String names, Stream<List<?>> rows) {
    List<Field> columns =
        Stream.of(names.split(" "))
            .map(name -> new Field(name, name.equals("DATA_TYPE") ? INT : STRING))
            .toList();
    Batch batch = Batch.allocate(columns.stream().map(Field::type).toList(), 16);
    rows.forEach(
        row ->
            batch.appendRow(
                row.stream()
                    .map(value -> value instanceof String text ? Text.of(text) : value)
                    .toList()));
    return Facade.of(
        ResultSet.class, new EmbeddedResultSet(columns, ZoneOffset.UTC, List.of(batch)));
  }
}
