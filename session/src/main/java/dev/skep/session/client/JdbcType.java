package dev.skep.session.client;

import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.VarcharType;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A type as HiveServer2 describes it.
 *
 * @param name in upper case, without parameters
 * @param sqlType one of {@link Types}
 * @param precision the most digits or characters, if it has such a limit
 * @param scale the digits after the point, if it can have any
 */
public record JdbcType(
    String name, int sqlType, @Nullable Integer precision, @Nullable Integer scale) {
  /** In Hive's order. */
  private static final List<JdbcType> ALL =
      List.of(
          new JdbcType("VOID", Types.NULL, null, null),
          new JdbcType("BOOLEAN", Types.BOOLEAN, null, 0),
          new JdbcType("TINYINT", Types.TINYINT, 3, 0),
          new JdbcType("SMALLINT", Types.SMALLINT, 5, 0),
          new JdbcType("INT", Types.INTEGER, 10, 0),
          new JdbcType("BIGINT", Types.BIGINT, 19, 0),
          new JdbcType("FLOAT", Types.FLOAT, 7, 7),
          new JdbcType("DOUBLE", Types.DOUBLE, 15, 15),
          new JdbcType("STRING", Types.VARCHAR, Integer.MAX_VALUE, null),
          new JdbcType("CHAR", Types.CHAR, null, null),
          new JdbcType("VARCHAR", Types.VARCHAR, null, null),
          new JdbcType("DATE", Types.DATE, 10, null),
          new JdbcType("TIMESTAMP", Types.TIMESTAMP, 29, 9),
          new JdbcType("TIMESTAMP WITH LOCAL TIME ZONE", Types.OTHER, 31, null),
          new JdbcType("INTERVAL_YEAR_MONTH", Types.OTHER, null, null),
          new JdbcType("INTERVAL_DAY_TIME", Types.OTHER, null, null),
          new JdbcType("BINARY", Types.BINARY, Integer.MAX_VALUE, null),
          new JdbcType("DECIMAL", Types.DECIMAL, 38, null),
          new JdbcType("ARRAY", Types.ARRAY, null, null),
          new JdbcType("MAP", Types.JAVA_OBJECT, null, null),
          new JdbcType("STRUCT", Types.STRUCT, null, null),
          new JdbcType("UNIONTYPE", Types.OTHER, null, null),
          new JdbcType("USER_DEFINED", Types.OTHER, null, null));

  public static JdbcType of(DataType type) {
    String name = type.toString().replaceFirst("(?s)[(<].*", "").toUpperCase(Locale.ROOT);
    JdbcType plain = ALL.stream().filter(each -> each.name.equals(name)).findFirst().orElseThrow();
    if (type instanceof DecimalType decimal) {
      return new JdbcType(name, plain.sqlType, decimal.precision(), decimal.scale());
    } else if (type instanceof CharType text) {
      return new JdbcType(name, plain.sqlType, text.length(), null);
    } else if (type instanceof VarcharType text) {
      return new JdbcType(name, plain.sqlType, text.length(), null);
    }
    return plain;
  }

  /** What JDBC's getTypeInfo gives. */
  static Listing listing() {
    Listing listing =
        Listing.of(
            """
            TYPE_NAME DATA_TYPE:INT PRECISION:INT LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS
            NULLABLE:SMALLINT CASE_SENSITIVE:BOOLEAN SEARCHABLE:SMALLINT UNSIGNED_ATTRIBUTE:BOOLEAN
            FIXED_PREC_SCALE:BOOLEAN AUTO_INCREMENT:BOOLEAN LOCAL_TYPE_NAME MINIMUM_SCALE:SMALLINT
            MAXIMUM_SCALE:SMALLINT SQL_DATA_TYPE:INT SQL_DATETIME_SUB:INT NUM_PREC_RADIX:INT""");
    for (JdbcType type : ALL) {
      listing.add(
          type.name(),
          type.sqlType(),
          type.isNumeric() ? type.precision() : null,
          null,
          null,
          null,
          (short) DatabaseMetaData.typeNullable,
          type.name().equals("STRING"),
          (short)
              (type.isNested() ? DatabaseMetaData.typePredNone : DatabaseMetaData.typeSearchable),
          !type.isNumeric(),
          false,
          false,
          null,
          (short) 0,
          (short) 0,
          null,
          null,
          type.isNumeric() ? 10 : null);
    }
    return listing;
  }

  public JdbcType named(String to) {
    return new JdbcType(to, sqlType, precision, scale);
  }

  public boolean isNumeric() {
    return switch (sqlType) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> true;
      case Types.FLOAT, Types.DOUBLE, Types.DECIMAL -> true;
      default -> false;
    };
  }

  /** The most characters of a value's text. */
  public int displaySize() {
    if (precision == null) {
      return sqlType == Types.BOOLEAN ? "false".length() : Integer.MAX_VALUE;
    }
    return switch (sqlType) {
      case Types.FLOAT -> 24;
      case Types.DOUBLE -> 25;
      case Types.DECIMAL -> precision + 2;
      default -> isNumeric() ? precision + 1 : precision;
    };
  }

  private boolean isNested() {
    return List.of("ARRAY", "MAP", "STRUCT", "UNIONTYPE", "USER_DEFINED").contains(name);
  }
}
