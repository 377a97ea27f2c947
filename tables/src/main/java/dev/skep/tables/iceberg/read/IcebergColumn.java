package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.ScanField;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import java.util.Locale;

/** Hive's virtual columns of an Iceberg table. */
public enum IcebergColumn {
  PARTITION__SPEC__ID(ScanField.Source.LAYOUT, PrimitiveType.INT),
  PARTITION__HASH(ScanField.Source.LAYOUT, PrimitiveType.BIGINT),
  /** The snapshot that is read. */
  SNAPSHOT__ID(ScanField.Source.LAYOUT, PrimitiveType.BIGINT),
  FILE__PATH(ScanField.Source.FILE_NAME, PrimitiveType.STRING),
  ROW__POSITION(ScanField.Source.POSITION, PrimitiveType.BIGINT);

  private final ScanField.Source source;
  private final DataType type;

  IcebergColumn(ScanField.Source source, DataType type) {
    this.source = source;
    this.type = type;
  }

  public ScanField field() {
    return new ScanField(source, ordinal(), new Field(name().toLowerCase(Locale.ROOT), type));
  }
}
