package dev.skep.semantic.catalog;

import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a table.
 *
 * @param values as text, one per partition column; {@link #NULL_VALUE} stands for NULL
 */
public record Partition(List<String> values, Storage storage, Map<String, String> properties) {
  public static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

  /** The values of all partition columns, or of the leading ones, in their types. */
  public static List<@Nullable Object> box(Table table, List<String> values, ZoneId zone) {
    List<@Nullable Object> boxed = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      String text = values.get(i);
      DataType type = table.partitionColumns().get(i).type();
      // As in Hive, a text column shows the default partition by its name.
      boxed.add(
          text.equals(NULL_VALUE) && !type.isCharacter()
              ? null
              : ValueText.parse(Text.of(text), type, zone));
    }
    return boxed;
  }

  public Partition withStorage(Storage changed) {
    return new Partition(values, changed, properties);
  }

  /** What getting more files does to a partition. As in Hive, it keeps its columns. */
  public Partition inFormatOf(Table table) {
    return withStorage(
        table.storage().withLocation(storage.location()).withColumns(storage.columns()));
  }

  /** Once all its files are new, the table's columns are the ones that describe them. */
  public Partition overwrittenIn(Table table) {
    return withStorage(table.storage().withLocation(storage.location()));
  }

  public Partition withProperties(Map<String, String> changed) {
    return new Partition(values, storage, changed);
  }
}
