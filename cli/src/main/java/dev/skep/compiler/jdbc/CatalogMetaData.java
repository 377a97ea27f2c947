package dev.skep.compiler.jdbc;

import dev.skep.compiler.jdbc.partial.PartialDatabaseMetaData;
import dev.skep.session.Release;
import dev.skep.session.client.CatalogListings;
import dev.skep.session.client.ColumnListing;
import dev.skep.session.client.Listing;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes the driver and the catalog. Hive's databases are JDBC's schemas. */
record CatalogMetaData(EmbeddedConnection connection, String url)
    implements PartialDatabaseMetaData {
  private static final ColumnListing COLUMNS =
      new ColumnListing(
          "", column -> ColumnMetaData.describe(column.type()).named(column.type().toString()));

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
    return true;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public String getSearchStringEscape() {
    return "\\";
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return list(CatalogListings::catalogs);
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return list(listings -> listings.schemas(null));
  }

  @Override
  public ResultSet getSchemas(@Nullable String unused, @Nullable String schema)
      throws SQLException {
    return list(listings -> listings.schemas(schema));
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return list(CatalogListings::tableTypes);
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return list(CatalogListings::types);
  }

  @Override
  public ResultSet getTables(
      @Nullable String unused,
      @Nullable String schema,
      @Nullable String name,
      String @Nullable [] types)
      throws SQLException {
    return list(listings -> listings.tables(schema, name, types == null ? null : List.of(types)));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String unused,
      @Nullable String schema,
      @Nullable String name,
      @Nullable String column)
      throws SQLException {
    return list(listings -> listings.columns(schema, name, column, COLUMNS));
  }

  @Override
  public ResultSet getFunctions(
      @Nullable String unused, @Nullable String schema, @Nullable String name) throws SQLException {
    return list(listings -> listings.functions(schema, name));
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String unused, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(listings -> listings.primaryKeys(null, schema, table));
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String unused, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(listings -> listings.crossReference(null, null, schema, table));
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String unused, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(listings -> listings.crossReference(schema, table, null, null));
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String unusedParent,
      @Nullable String parentSchema,
      @Nullable String parent,
      @Nullable String unusedChild,
      @Nullable String childSchema,
      @Nullable String child)
      throws SQLException {
    return list(listings -> listings.crossReference(parentSchema, parent, childSchema, child));
  }

  private ResultSet list(Function<CatalogListings, Listing> question) throws SQLException {
    Listing listing = connection.whenIdle(session -> question.apply(new CatalogListings(session)));
    return new EmbeddedResultSet(
        listing.columns(), ZoneOffset.UTC, RowSource.of(listing.rows()), null);
  }
}
