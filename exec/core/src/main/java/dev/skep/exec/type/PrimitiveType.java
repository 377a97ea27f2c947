package dev.skep.exec.type;

/** The types that have no parameters. */
public enum PrimitiveType implements DataType {
  /** The type of a bare NULL. */
  VOID("void", Layout.LONG),
  BOOLEAN("boolean", Layout.LONG),
  TINYINT("tinyint", Layout.LONG),
  SMALLINT("smallint", Layout.LONG),
  INT("int", Layout.LONG),
  BIGINT("bigint", Layout.LONG),
  FLOAT("float", Layout.DOUBLE),
  DOUBLE("double", Layout.DOUBLE),
  STRING("string", Layout.BYTES),
  BINARY("binary", Layout.BYTES),
  DATE("date", Layout.LONG),
  TIMESTAMP("timestamp", Layout.WIDE),
  TIMESTAMP_LOCAL_ZONE("timestamp with local time zone", Layout.WIDE),
  INTERVAL_YEAR_MONTH("interval_year_month", Layout.LONG),
  INTERVAL_DAY_TIME("interval_day_time", Layout.WIDE);

  private final String sqlName;
  private final Layout layout;

  PrimitiveType(String sqlName, Layout layout) {
    this.sqlName = sqlName;
    this.layout = layout;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public String toString() {
    return sqlName;
  }
}
