package dev.skep.exec.format;

import dev.skep.exec.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds columns, at any depth, by the ids that an Iceberg table gives its fields. A file that was
 * written without ids is read by the names that the fields had when it joined the table.
 *
 * @param columns named as the request's schema names them
 * @param formerNames the table's name mapping, by id
 * @param absent if not null, the reader adds the ids of the requested fields that the file lacks
 * @param misnumbered if not null, the reader adds the names of the requested fields that the file's
 *     ids place elsewhere than its names do
 */
public record FieldIds(
    List<NumberedField> columns,
    Map<Integer, List<String>> formerNames,
    @Nullable Set<Integer> absent,
    @Nullable Set<String> misnumbered)
    implements ColumnMapping {
  /** What a field is called that no request can ask for. */
  public static final String UNWANTED = "";

  public FieldIds(List<NumberedField> columns, Map<Integer, List<String>> formerNames) {
    this(columns, formerNames, null, null);
  }

  public FieldIds noting(Set<Integer> absentIds) {
    return new FieldIds(columns, formerNames, absentIds, misnumbered);
  }

  public FieldIds notingMisnumbered(Set<String> names) {
    return new FieldIds(columns, formerNames, absent, names);
  }

  public List<NumberedField> requested(ReadRequest request) {
    Set<String> names = new HashSet<>();
    for (int column : request.columns()) {
      Field field = request.schema().get(column);
      names.add(field.name());
    }
    List<NumberedField> requested = new ArrayList<>();
    for (NumberedField column : columns) {
      if (names.contains(column.name())) {
        requested.add(column);
      }
    }
    return requested;
  }

  /** Without this check, every column of such a file would be NULL. */
  public void checkReadableWithoutIds() throws IOException {
    if (formerNames.isEmpty()) {
      throw new IOException(
          "it has no field ids, and its table has no name mapping (schema.name-mapping.default)");
    }
  }

  /**
   * For each of a stored struct's fields, the wanted one that it is, or null.
   *
   * @param ids null if the file has none
   */
  public List<@Nullable NumberedField> match(
      List<NumberedField> wanted, List<String> names, @Nullable List<Integer> ids) {
    Map<Object, Integer> places = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      places.putIfAbsent(ids == null ? names.get(i) : ids.get(i), i);
    }
    // Hive's tables know a file's fields in lower case.
    for (int i = 0; ids == null && i < names.size(); i++) {
      places.putIfAbsent(names.get(i).toLowerCase(Locale.ROOT), i);
    }
    List<@Nullable NumberedField> matches =
        new ArrayList<>(Collections.nCopies(names.size(), null));
    for (NumberedField field : wanted) {
      Integer place = null;
      for (Object key :
          ids == null ? formerNames.getOrDefault(field.id(), List.of()) : List.of(field.id())) {
        place = place != null ? place : places.get(key);
      }
      if (place != null) {
        matches.set(place, field);
      } else if (absent != null) {
        absent.add(field.id());
      }
    }
    if (misnumbered != null && ids != null) {
      List<@Nullable NumberedField> byName = match(wanted, names, null);
      wanted.stream()
          .filter(field -> byName.indexOf(field) != matches.indexOf(field))
          .forEach(field -> misnumbered.add(field.name()));
    }
    return matches;
  }
}
