package dev.skep.semantic.ddl.show;

import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Table;
import java.util.List;

/** The constraints in DESCRIBE FORMATTED. */
final class ConstraintDetails {
  private ConstraintDetails() {}

  static void describe(Table table, PaddedRows sheet) {
    if (table.constraints().isEmpty()) {
      return;
    }
    sheet.heading("Constraints");
    for (Constraint.Kind kind : Constraint.Kind.values()) {
      List<Constraint> constraints =
          table.constraints().stream().filter(each -> each.kind() == kind).toList();
      if (!constraints.isEmpty()) {
        sheet.heading(title(kind));
        sheet.padded("Table:", table.name().toString());
        constraints.forEach(constraint -> describe(constraint, sheet));
      }
    }
  }

  private static void describe(Constraint constraint, PaddedRows sheet) {
    sheet.padded("Constraint Name:", constraint.name());
    Constraint.Parent parent = constraint.parent();
    List<String> columns = constraint.columns().isEmpty() ? List.of("null") : constraint.columns();
    for (int i = 0; i < columns.size(); i++) {
      String column = "Column Name:" + columns.get(i);
      String sequence = "Key Sequence:" + (i + 1);
      if (parent != null) {
        sheet.padded(
            "Parent Column Name:" + parent.table() + "." + parent.columns().get(i),
            column,
            sequence);
        continue;
      }
      switch (constraint.kind()) {
        case UNIQUE -> sheet.padded(column, sequence);
        case DEFAULT -> sheet.padded(column, "Default Value:" + constraint.expression());
        case CHECK -> sheet.padded(column, "Check Value:" + constraint.expression());
        default -> sheet.padded("Column Name:", columns.get(i));
      }
    }
    if (constraint.kind() != Constraint.Kind.PRIMARY_KEY) {
      sheet.raw("");
    }
  }

  private static String title(Constraint.Kind kind) {
    return switch (kind) {
      case PRIMARY_KEY -> "Primary Key";
      case FOREIGN_KEY -> "Foreign Keys";
      case UNIQUE -> "Unique Constraints";
      case NOT_NULL -> "Not Null Constraints";
      case DEFAULT -> "Default Constraints";
      case CHECK -> "Check Constraints";
    };
  }
}
