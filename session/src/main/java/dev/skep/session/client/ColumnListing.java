package dev.skep.session.client;

import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import java.sql.DatabaseMetaData;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists tables' columns in a driver's own spelling.
 *
 * @param catalog what stands in the column TABLE_CAT
 */
public record ColumnListing(@Nullable String catalog, Function<TableColumn, JdbcType> describe) {
  static final ColumnListing HIVE =
      new ColumnListing(
          null,
          column -> {
            JdbcType type = JdbcType.of(column.type());
            return column.type().isNested() ? type.named(column.declaredType().toString()) : type;
          });

  Listing of(Stream<Table> tables, NamePattern wanted) {
    Listing listing =
        Listing.of(
            """
            TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:INT TYPE_NAME COLUMN_SIZE:INT
            BUFFER_LENGTH:TINYINT DECIMAL_DIGITS:INT NUM_PREC_RADIX:INT NULLABLE:INT REMARKS
            COLUMN_DEF SQL_DATA_TYPE:INT SQL_DATETIME_SUB:INT CHAR_OCTET_LENGTH:INT
            ORDINAL_POSITION:INT IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE
            SOURCE_DATA_TYPE:SMALLINT IS_AUTO_INCREMENT""");
    tables.forEach(table -> addColumns(table, wanted, listing));
    return listing;
  }

  private void addColumns(Table table, NamePattern wanted, Listing listing) {
    List<String> required =
        table.constraints().stream()
            .filter(
                each ->
                    each.kind() == Constraint.Kind.PRIMARY_KEY
                        || (each.kind() == Constraint.Kind.NOT_NULL && each.enabled()))
            .flatMap(each -> each.columns().stream())
            .toList();
    int position = 0;
    for (TableColumn column : table.allColumns()) {
      position++;
      if (wanted.test(column.name())) {
        JdbcType type = describe.apply(column);
        boolean nullable = !required.contains(column.name());
        listing.add(
            catalog,
            table.name().database(),
            table.name().table(),
            column.name(),
            type.sqlType(),
            type.name(),
            type.precision(),
            null,
            type.scale(),
            type.isNumeric() ? 10 : null,
            nullable ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls,
            column.comment(),
            null,
            null,
            null,
            null,
            position,
            nullable ? "YES" : "NO",
            null,
            null,
            null,
            null,
            "NO");
      }
    }
  }
}
