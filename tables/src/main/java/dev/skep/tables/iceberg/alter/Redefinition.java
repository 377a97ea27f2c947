package dev.skep.tables.iceberg.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.IcebergRecord.Note;
import dev.skep.semantic.catalog.PartitionTransform;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.tables.iceberg.catalog.RecordContents;
import dev.skep.tables.iceberg.schema.IcebergSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Term;

/**
 * The change from one definition of a table to another.
 *
 * @param renamed new names of columns, by their old ones
 */
public record Redefinition(Table before, Table after, Map<String, String> renamed) {
  /** They say which table this is. */
  private static final Set<String> FIXED_PROPERTIES =
      Set.of(IcebergRecord.TYPE_KEY, IcebergRecord.HANDLER_KEY, IcebergRecord.CATALOG, "name");

  /** Refuses what an Iceberg table does not have. */
  public void check() {
    if (!after.storage().location().equals(before.storage().location())) {
      throw refused("SET LOCATION");
    } else if (!IcebergRecord.withoutNotes(after)
        .storage()
        .format()
        .equals(IcebergRecord.withoutNotes(before).storage().format())) {
      throw refused("another SerDe or format (set the property " + IcebergRecord.FILE_FORMAT + ")");
    } else if (after.storage().bucketing() != null) {
      throw refused("CLUSTERED BY (use a bucket SPEC)");
    } else if (after.kind() != before.kind()) {
      throw refused("changing the property EXTERNAL");
    }
    for (String key : changedKeys(before.properties(), after.properties())) {
      if (FIXED_PROPERTIES.contains(key) || IcebergRecord.isDerived(key)) {
        throw refused("changing the property " + key);
      }
    }
    RecordContents.checkProperties(after.properties());
  }

  /** The table as a script that is only checked goes on to see it. */
  public Table imagined() {
    List<PartitionTransform> transforms =
        IcebergRecord.partitioning(after).stream()
            .map(each -> each.of(renamed.getOrDefault(each.column(), each.column())))
            .toList();
    Table table = IcebergRecord.withoutNotes(after);
    table = table.withStorage(table.storage().withColumns(columns()));
    return Note.NEW.set(IcebergRecord.withPartitioning(table, transforms), true);
  }

  public void changeMetadata(Transaction transaction) {
    if (!columns().equals(before.storage().columns())) {
      changeSchema(transaction);
    }
    if (!IcebergRecord.partitioning(after).equals(IcebergRecord.partitioning(before))) {
      changeSpec(transaction);
    }
    changeProperties(transaction);
  }

  /** Makes the changes that the metadata has no place for, in the record as it is by now. */
  public Table changeRecord(Table current) {
    Map<String, String> properties = new TreeMap<>(current.properties());
    for (String key : changedKeys(before.properties(), after.properties())) {
      if (RecordContents.isOfRecord(key)) {
        properties.compute(key, (same, old) -> after.properties().get(key));
      }
    }
    Table changed =
        current
            .withProperties(properties)
            .withOwner(after.owner())
            .withMaterialization(after.materialization());
    return after.constraints().equals(before.constraints())
        ? changed
        : changed.withConstraints(after.constraints());
  }

  private List<TableColumn> columns() {
    return after.storage().columns().stream().map(IcebergRecord::storable).toList();
  }

  private void changeSchema(Transaction transaction) {
    org.apache.iceberg.Table table = transaction.table();
    if (!Note.SCHEMA.in(after).orElse("").equals(Integer.toString(table.schema().schemaId()))) {
      throw ErrorCode.COMMIT_FAILED.raise("another writer has changed the table's columns");
    }
    UpdateSchema update = transaction.updateSchema();
    new SchemaChanges(update).apply(table.schema().asStruct(), columns(), renamed);
    KeptNames.during(transaction, update::commit);
  }

  private void changeSpec(Transaction transaction) {
    PartitionSpec spec = transaction.table().spec();
    UpdatePartitionSpec update = transaction.updateSpec();
    List<PartitionTransform> wanted = new ArrayList<>(IcebergRecord.partitioning(after));
    for (PartitionField field : spec.fields()) {
      if (!field.transform().isVoid()
          && !wanted.remove(IcebergSpecs.transform(field, spec).orElse(null))) {
        update.removeField(field.name());
      }
    }
    for (PartitionTransform transform : wanted) {
      update.addField(
          term(transform, spec.schema().caseInsensitiveFindField(transform.column()).name()));
    }
    update.commit();
  }

  private static Term term(PartitionTransform transform, String column) {
    return switch (transform.kind()) {
      case IDENTITY -> Expressions.ref(column);
      case YEAR -> Expressions.year(column);
      case MONTH -> Expressions.month(column);
      case DAY -> Expressions.day(column);
      case HOUR -> Expressions.hour(column);
      case BUCKET -> Expressions.bucket(column, transform.parameter());
      case TRUNCATE -> Expressions.truncate(column, transform.parameter());
    };
  }

  private void changeProperties(Transaction transaction) {
    Map<String, String> old = RecordContents.ofMetadata(before);
    Map<String, String> wanted = RecordContents.ofMetadata(after);
    if ("1".equals(old.get(TableProperties.FORMAT_VERSION))) {
      wanted = RecordContents.withChangeModes(wanted);
    }
    Set<String> keys = changedKeys(old, wanted);
    if (keys.isEmpty()) {
      return;
    }
    UpdateProperties update = transaction.updateProperties();
    for (String key : keys) {
      String value = wanted.get(key);
      if (value == null) {
        update.remove(key);
      } else {
        update.set(key, value);
      }
    }
    update.commit();
  }

  private static Set<String> changedKeys(Map<String, String> old, Map<String, String> wanted) {
    Set<String> keys = new TreeSet<>(old.keySet());
    keys.addAll(wanted.keySet());
    keys.removeIf(key -> Objects.equals(old.get(key), wanted.get(key)));
    return keys;
  }

  private static RuntimeException refused(String what) {
    return ErrorCode.UNSUPPORTED.raise(what + " for an Iceberg table");
  }
}
