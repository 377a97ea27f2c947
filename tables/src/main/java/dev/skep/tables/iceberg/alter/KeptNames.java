package dev.skep.tables.iceberg.alter;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each name of a table's name mapping with the field that had it first. Iceberg's library
 * gives it to the latest field of that name, which in files without ids would then have the values
 * of a column that was renamed or dropped.
 */
final class KeptNames {
  private KeptNames() {}

  static void during(Transaction transaction, Runnable schemaChange) {
    String before = mapping(transaction);
    schemaChange.run();
    String after = mapping(transaction);
    if (before != null && after != null) {
      MappedFields changed = NameMappingParser.fromJson(after).asMappedFields();
      MappedFields kept = keep(NameMappingParser.fromJson(before).asMappedFields(), changed);
      if (!kept.equals(changed)) {
        String json = NameMappingParser.toJson(NameMapping.of(kept));
        transaction.updateProperties().set(TableProperties.DEFAULT_NAME_MAPPING, json).commit();
      }
    }
  }

  private static @Nullable String mapping(Transaction transaction) {
    return transaction.table().properties().get(TableProperties.DEFAULT_NAME_MAPPING);
  }

  private static MappedFields keep(MappedFields before, MappedFields after) {
    Set<String> taken = new HashSet<>();
    before.fields().forEach(field -> taken.addAll(field.names()));
    List<MappedField> kept = new ArrayList<>();
    for (MappedField field : after.fields()) {
      MappedField old = field.id() == null ? field : before.field(field.id());
      Set<String> names = new LinkedHashSet<>(field.names());
      names.removeAll(taken);
      MappedFields nested = field.nestedMapping();
      if (old != null) {
        names.addAll(old.names());
        if (nested != null && old.nestedMapping() != null) {
          nested = keep(old.nestedMapping(), nested);
        }
      }
      kept.add(MappedField.of(field.id(), names, nested));
    }
    return MappedFields.of(kept);
  }
}
