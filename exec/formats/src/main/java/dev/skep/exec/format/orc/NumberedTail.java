package dev.skep.exec.format.orc;

import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.NumberedField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto.CalendarKind;
import org.apache.orc.OrcProto.Footer;
import org.apache.orc.OrcProto.StringPair;
import org.apache.orc.OrcProto.Type;
import org.jspecify.annotations.Nullable;

/** Gives a file's fields the names that their ids have today, so that reading goes on by name. */
record NumberedTail(Footer.Builder footer, FieldIds ids, boolean numbered) {
  static Footer of(Footer stored, FieldIds ids, List<NumberedField> wanted) throws IOException {
    if (stored.getStripesCount() == 0) {
      return stored;
    }
    boolean numbered = stored.getTypesList().stream().anyMatch(type -> id(type) >= 0);
    Footer.Builder footer = stored.toBuilder();
    if (numbered) {
      // Iceberg's writer converts no days, whichever calendar its footer names.
      footer.setCalendar(CalendarKind.PROLEPTIC_GREGORIAN);
    } else {
      ids.checkReadableWithoutIds();
    }
    new NumberedTail(footer, ids, numbered).renameFields(0, wanted);
    return footer.build();
  }

  private void renameFields(int column, List<NumberedField> wanted) {
    Type struct = footer.getTypes(column);
    List<Integer> stored = new ArrayList<>();
    struct.getSubtypesList().forEach(child -> stored.add(id(footer.getTypes(child))));
    List<String> names = column == 0 && !numbered ? columnNames() : struct.getFieldNamesList();
    List<@Nullable NumberedField> matches = ids.match(wanted, names, numbered ? stored : null);
    Type.Builder renamed = struct.toBuilder();
    for (int i = 0; i < matches.size(); i++) {
      NumberedField field = matches.get(i);
      renamed.setFieldNames(i, field == null ? FieldIds.UNWANTED : field.name());
      if (field != null) {
        descend(struct.getSubtypes(i), field);
      }
    }
    footer.setTypes(column, renamed);
  }

  private void descend(int column, NumberedField field) {
    Type type = footer.getTypes(column);
    if (type.getKind() == Type.Kind.STRUCT) {
      renameFields(column, field.children());
      return;
    }
    for (int i = 0; i < Math.min(type.getSubtypesCount(), field.children().size()); i++) {
      descend(type.getSubtypes(i), field.children().get(i));
    }
  }

  /** Hive 1 called the columns _col0, _col1 and so on. A converted table numbers them from 1. */
  private List<String> columnNames() {
    List<String> names = new ArrayList<>(footer.getTypes(0).getFieldNamesList());
    if (names.stream().allMatch(name -> name.startsWith("_col"))) {
      for (int i = 0; i < names.size(); i++) {
        List<String> known = ids.formerNames().getOrDefault(i + 1, List.of());
        names.set(i, known.isEmpty() ? FieldIds.UNWANTED : known.get(0));
      }
    }
    return names;
  }

  private static int id(Type type) {
    for (StringPair attribute : type.getAttributesList()) {
      if (attribute.getKey().equals("iceberg.id")) {
        return Integer.parseInt(attribute.getValue());
      }
    }
    return -1;
  }
}
