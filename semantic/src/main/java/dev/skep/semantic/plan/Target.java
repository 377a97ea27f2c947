package dev.skep.semantic.plan;

import dev.skep.exec.format.RowAction;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.type.Field;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableExport;
import dev.skep.semantic.expression.Expression;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a query's rows go. */
public sealed interface Target {
  /** What EXPLAIN prints. */
  String describe();

  /** The names of the rows' columns. */
  List<String> columnNames();

  /** Back to the user. */
  record Result(List<String> columnNames) implements Target {
    @Override
    public String describe() {
      return "Result";
    }
  }

  /** A target that keeps its rows. */
  sealed interface Stored extends Target {
    /** The table's full name, or the directory's location. */
    String name();

    /** Whether writing to both in one statement would lose the rows of one. */
    boolean collidesWith(Stored other);
  }

  /**
   * Into a table. The rows hold its data columns and then its dynamic partition columns, all in the
   * table's types.
   *
   * @param table with the columns that its SerDe gives it now
   * @param recorded as the catalog has it
   * @param staticValues the values of the leading partition columns, as the catalog keeps them
   * @param partition where data columns divide the files, the rows that an overwrite replaces; null
   *     for those of the partitions that get new rows
   */
  record IntoTable(
      Table table,
      Table recorded,
      Mode mode,
      List<String> staticValues,
      @Nullable ScanFilter partition)
      implements Stored {
    public IntoTable(Table table, Table recorded, Mode mode, List<String> staticValues) {
      this(table, recorded, mode, staticValues, null);
    }

    public IntoTable(Table table, Mode mode, List<String> staticValues) {
      this(table, table, mode, staticValues);
    }

    /** The partition columns whose values come with the rows. */
    public List<TableColumn> dynamicColumns() {
      return table.partitionColumns().stream().skip(staticValues.size()).toList();
    }

    public List<TableColumn> columns() {
      return Stream.concat(table.storage().columns().stream(), dynamicColumns().stream()).toList();
    }

    @Override
    public String name() {
      return table.name().toString();
    }

    @Override
    public String describe() {
      String partition = PartitionNames.of(table, staticValues);
      return "Write " + mode + " " + name() + (partition.isEmpty() ? "" : "/" + partition);
    }

    @Override
    public List<String> columnNames() {
      return columns().stream().map(TableColumn::name).toList();
    }

    /** A dynamic partition that two inserts reach gets the rows of both. */
    @Override
    public boolean collidesWith(Stored other) {
      return other instanceof IntoTable that
          && table.name().equals(that.table.name())
          && (mode == Mode.OVERWRITE || that.mode == Mode.OVERWRITE)
          && dynamicColumns().isEmpty()
          && staticValues.equals(that.staticValues)
          && Objects.equals(partition, that.partition)
          && (partition != null || IcebergRecord.partitioning(table).isEmpty());
    }
  }

  /**
   * UPDATE, DELETE or MERGE. The rows hold the table's data and partition columns, the ordinal of a
   * {@link RowAction}, and the row id.
   *
   * @param scan of the table, as it was bound
   * @param recorded the table as the catalog has it
   * @param condition over the scan's columns, and true of each row that changes. For UPDATE and
   *     DELETE it is the whole WHERE clause, and for MERGE just TRUE.
   * @param actions those that the statement has a clause for
   * @param checksCardinality whether a second match of one row is an error
   * @param wholeFiles if given, no change rows come, and the layout drops the files of these rows
   */
  record Changes(
      ChangeKind kind,
      Scan scan,
      Table recorded,
      Expression condition,
      List<ScanField> rowId,
      Set<RowAction> actions,
      Set<String> updatedColumns,
      boolean checksCardinality,
      @Nullable ScanFilter wholeFiles)
      implements Stored {
    public TableHandle handle() {
      return scan.handle();
    }

    /** With the columns that its SerDe gives it now. */
    public Table table() {
      return scan.table();
    }

    @Override
    public String name() {
      return table().name().toString();
    }

    @Override
    public String describe() {
      return "Change " + name() + " by " + kind + (wholeFiles == null ? "" : " of whole files");
    }

    /** The table's columns, without the action and the row id. */
    @Override
    public List<String> columnNames() {
      return table().allColumns().stream().map(TableColumn::name).toList();
    }

    @Override
    public boolean collidesWith(Stored other) {
      return name().equals(other.name());
    }
  }

  /** The statement that changes rows. */
  enum ChangeKind {
    UPDATE,
    DELETE,
    MERGE
  }

  /** Into a folder, replacing what it holds. */
  record IntoDirectory(String location, StorageFormat format, List<Field> schema)
      implements Stored {
    @Override
    public String name() {
      return location;
    }

    @Override
    public String describe() {
      return "Write " + location;
    }

    @Override
    public List<String> columnNames() {
      return schema.stream().map(Field::name).toList();
    }

    @Override
    public boolean collidesWith(Stored other) {
      return other instanceof IntoDirectory that
          && (Locations.isWithin(location, that.location)
              || Locations.isWithin(that.location, location));
    }
  }

  /** Into an export, whose files are plain whatever the table is. The rows hold all its columns. */
  record IntoExport(String location, TableExport export) implements Stored {
    /** The plain table whose files lie where the export needs them. No catalog ever has it. */
    public IntoTable files() {
      Table table = export.table();
      Map<String, String> properties = new TreeMap<>(table.properties());
      properties.keySet().removeIf(key -> key.startsWith("transactional"));
      String folder =
          table.isPartitioned() ? location : TableExport.dataFolder(location, table, List.of());
      return new IntoTable(
          table
              .withProperties(properties)
              .withConstraints(List.of())
              .withStorage(table.storage().withLocation(folder)),
          Mode.CREATE,
          List.of());
    }

    @Override
    public String name() {
      return location;
    }

    @Override
    public String describe() {
      return "Export to " + location;
    }

    @Override
    public List<String> columnNames() {
      return files().columnNames();
    }

    @Override
    public boolean collidesWith(Stored other) {
      return location.equals(other.name());
    }
  }

  /** What a write does with what is there. */
  enum Mode {
    APPEND,
    OVERWRITE,
    /** CREATE TABLE AS SELECT: the table comes into being with its rows. */
    CREATE
  }
}
