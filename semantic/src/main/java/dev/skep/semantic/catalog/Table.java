package dev.skep.semantic.catalog;

import dev.skep.exec.api.PublicApi;
import dev.skep.exec.format.StorageFormat;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view.
 *
 * @param temporary whether it lives only in this session, hiding any other table of its name
 * @param materialization null unless it is a materialized view, which has no {@code view}
 */
@PublicApi(only = {"name", "properties", "partitionColumnNames"})
public record Table(
    TableName name,
    Kind kind,
    Storage storage,
    List<TableColumn> partitionColumns,
    Map<String, String> properties,
    @Nullable View view,
    List<Constraint> constraints,
    boolean temporary,
    String owner,
    Instant created,
    @Nullable Materialization materialization) {
  /** The property that holds a table's comment. */
  public static final String COMMENT = "comment";

  /** The property, of partitions too, that a Metastore sets to the second of each change. */
  public static final String LAST_CHANGE = "transient_lastDdlTime";

  /** The property that chooses the hash of a bucketed table. */
  public static final String BUCKETING_VERSION = "bucketing_version";

  /** Dropping a managed table deletes its files; dropping an external one leaves them. */
  public enum Kind {
    MANAGED,
    EXTERNAL,
    VIEW
  }

  /** Anything but a materialized view. */
  public Table(
      TableName name,
      Kind kind,
      Storage storage,
      List<TableColumn> partitionColumns,
      Map<String, String> properties,
      @Nullable View view,
      List<Constraint> constraints,
      boolean temporary,
      String owner,
      Instant created) {
    this(
        name,
        kind,
        storage,
        partitionColumns,
        properties,
        view,
        constraints,
        temporary,
        owner,
        created,
        null);
  }

  /** A plain table, with no constraints and no history. */
  public Table(
      TableName name,
      Kind kind,
      Storage storage,
      List<TableColumn> partitionColumns,
      Map<String, String> properties,
      @Nullable View view) {
    this(
        name,
        kind,
        storage,
        partitionColumns,
        properties,
        view,
        List.of(),
        false,
        "",
        Instant.EPOCH);
  }

  /** As the Metastore names it. */
  public String typeName() {
    if (materialization != null) {
      return Materialization.TYPE;
    }
    return kind == Kind.VIEW ? "VIRTUAL_VIEW" : kind + "_TABLE";
  }

  public boolean isPartitioned() {
    return !partitionColumns.isEmpty();
  }

  /** Whether its writes have ids, and lie in Hive's base and delta folders. */
  public boolean isTransactional() {
    return Boolean.parseBoolean(properties.get("transactional"));
  }

  /** Whether it is transactional, but holds ordinary files whose rows have no ids. */
  public boolean isInsertOnly() {
    return isTransactional()
        && "insert_only".equalsIgnoreCase(properties.get("transactional_properties"));
  }

  /** The data columns and then the partition columns. */
  public List<TableColumn> allColumns() {
    return Stream.concat(storage.columns().stream(), partitionColumns.stream()).toList();
  }

  public List<String> partitionColumnNames() {
    return partitionColumns.stream().map(TableColumn::name).toList();
  }

  /** Whether dropping the table or a partition deletes the files. */
  public boolean ownsFiles() {
    return kind == Kind.MANAGED
        || (kind == Kind.EXTERNAL && Boolean.parseBoolean(properties.get("external.table.purge")));
  }

  /**
   * Whether an existing table of this name bars this one: a temporary table may hide a stored one.
   */
  public boolean clashesWith(Table existing) {
    return !temporary || existing.temporary;
  }

  /** 1 for Hive 2's hash, 2 for Murmur. */
  public int bucketingVersion() {
    return "2".equals(properties.get(BUCKETING_VERSION)) ? 2 : 1;
  }

  public List<Constraint> enabledConstraints(Constraint.Kind wanted) {
    return constraints.stream().filter(each -> each.kind() == wanted && each.enabled()).toList();
  }

  /** The format of this table or one of its partitions, with the table's properties laid under. */
  public StorageFormat effectiveFormat(Storage stored) {
    StorageFormat format = stored.format();
    Map<String, String> merged = new HashMap<>(properties);
    merged.putAll(format.properties());
    return new StorageFormat(format.serde(), format.inputFormat(), format.outputFormat(), merged);
  }

  public Table withName(TableName to) {
    return new Table(
        to,
        kind,
        storage,
        partitionColumns,
        properties,
        view,
        constraints,
        temporary,
        owner,
        created,
        materialization);
  }

  public Table withKind(Kind to) {
    return new Table(
        name,
        to,
        storage,
        partitionColumns,
        properties,
        view,
        constraints,
        temporary,
        owner,
        created,
        materialization);
  }

  public Table withStorage(Storage to) {
    return new Table(
        name,
        kind,
        to,
        partitionColumns,
        properties,
        view,
        constraints,
        temporary,
        owner,
        created,
        materialization);
  }

  public Table withPartitionColumns(List<TableColumn> to) {
    return new Table(
        name,
        kind,
        storage,
        to,
        properties,
        view,
        constraints,
        temporary,
        owner,
        created,
        materialization);
  }

  public Table withProperties(Map<String, String> to) {
    return new Table(
        name,
        kind,
        storage,
        partitionColumns,
        to,
        view,
        constraints,
        temporary,
        owner,
        created,
        materialization);
  }

  public Table withConstraints(List<Constraint> to) {
    return new Table(
        name,
        kind,
        storage,
        partitionColumns,
        properties,
        view,
        to,
        temporary,
        owner,
        created,
        materialization);
  }

  public Table withOwner(String to) {
    return new Table(
        name,
        kind,
        storage,
        partitionColumns,
        properties,
        view,
        constraints,
        temporary,
        to,
        created,
        materialization);
  }

  public Table withMaterialization(@Nullable Materialization to) {
    return new Table(
        name,
        kind,
        storage,
        partitionColumns,
        properties,
        view,
        constraints,
        temporary,
        owner,
        created,
        to);
  }
}
