package dev.skep.exec.acid;

import dev.skep.exec.format.ScanField;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import java.util.List;

/** The columns that an {@link AcidReading} adds to a file's own. */
public enum AcidColumn {
  /** Numbers a bucket of a partition within one statement; see {@link #groupOf}. */
  GROUP("bucket group", PrimitiveType.BIGINT),
  WRITE_ID("writeid", PrimitiveType.BIGINT),
  BUCKET("bucketid", PrimitiveType.INT),
  ROW_NUMBER("rowid", PrimitiveType.BIGINT),
  /** The write that made this version of the row. */
  CURRENT_WRITE_ID("currentwriteid", PrimitiveType.BIGINT),
  ROW_ID(
      "row__id",
      new StructType(
          List.of(WRITE_ID.field().field(), BUCKET.field().field(), ROW_NUMBER.field().field()))),
  IS_DELETED("row__is__deleted", PrimitiveType.BOOLEAN);

  private final String columnName;

  @SuppressWarnings("ImmutableEnumChecker") // Types are immutable.
  private final DataType type;

  AcidColumn(String columnName, DataType type) {
    this.columnName = columnName;
    this.type = type;
  }

  public ScanField field() {
    return new ScanField(ScanField.Source.LAYOUT, ordinal(), new Field(columnName, type));
  }

  /** All deletes of one group go into one file. */
  public static long groupOf(int partitionNumber, int bucket) {
    return (long) partitionNumber * RowKey.MAX_BUCKETS + bucket;
  }

  public static int partitionNumber(long group) {
    return (int) (group / RowKey.MAX_BUCKETS);
  }

  public static int bucket(long group) {
    return (int) (group % RowKey.MAX_BUCKETS);
  }
}
