package dev.skep.semantic.query;

import dev.skep.exec.format.ScanField;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.catalog.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The columns that a table has without declaring them. */
final class VirtualColumns {
  private static final ScanField FILE_NAME =
      new ScanField(
          ScanField.Source.FILE_NAME, 0, new Field("input__file__name", PrimitiveType.STRING));

  private static final ScanField OFFSET =
      new ScanField(
          ScanField.Source.OFFSET,
          0,
          new Field("block__offset__inside__file", PrimitiveType.BIGINT));

  private VirtualColumns() {}

  /** Those that have one of the names. A declared column hides the virtual one of its name. */
  static List<ScanField> named(Set<String> names, Table table, AnalysisContext context) {
    if (names.isEmpty()) {
      return List.of();
    }
    Set<String> wanted = new HashSet<>(names);
    table.allColumns().forEach(column -> wanted.remove(column.name()));
    return Stream.concat(
            Stream.of(FILE_NAME, OFFSET), context.layouts().virtualColumns(table).stream())
        .filter(column -> wanted.contains(column.field().name()))
        .toList();
  }
}
