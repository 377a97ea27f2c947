package dev.skep.semantic.ddl.clause;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.function.cast.Conversions;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.query.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the constraints of a column or table and adds them to the table. */
public final class Constraints {
  private static final Map<AstKind, Constraint.Kind> KINDS =
      Map.of(
          AstKind.TOK_PRIMARY_KEY, Constraint.Kind.PRIMARY_KEY,
          AstKind.TOK_FOREIGN_KEY, Constraint.Kind.FOREIGN_KEY,
          AstKind.TOK_UNIQUE, Constraint.Kind.UNIQUE,
          AstKind.TOK_NOT_NULL, Constraint.Kind.NOT_NULL,
          AstKind.TOK_DEFAULT_VALUE, Constraint.Kind.DEFAULT,
          AstKind.TOK_CHECK_CONSTRAINT, Constraint.Kind.CHECK);

  private Constraints() {}

  /** Adds the constraints in a list of columns and table constraints. */
  public static Table addFromList(Table table, AstNode list, AnalysisContext context) {
    Table result = table;
    for (AstNode column : list.all(AstKind.TOK_TABCOL)) {
      result = add(result, column, List.of(column.child(0).name()), context);
    }
    return add(result, list, List.of(), context);
  }

  /**
   * Adds the constraints among a node's children.
   *
   * @param column the column that they stand behind, or none
   */
  public static Table add(
      Table table, AstNode owner, List<String> column, AnalysisContext context) {
    Table result = table;
    for (AstNode clause : owner.children()) {
      Constraint.Kind kind = KINDS.get(clause.kind());
      if (kind != null) {
        Constraint added = read(clause, kind, column, result, context);
        List<Constraint> all = new ArrayList<>(result.constraints());
        all.removeIf(old -> isReplaced(old, added));
        if (all.stream().anyMatch(old -> old.name().equals(added.name()))) {
          throw ErrorCode.ALREADY_EXISTS.at(clause.position(), "Constraint " + added.name());
        } else if (kind == Constraint.Kind.PRIMARY_KEY
            && all.stream().anyMatch(old -> old.kind() == kind)) {
          throw ErrorCode.ALREADY_EXISTS.at(clause.position(), "A primary key of " + table.name());
        }
        all.add(added);
        result = result.withConstraints(all);
      }
    }
    return result;
  }

  /** Makes sure that every CHECK still binds after the columns have changed. */
  public static void recheck(Table table, Position position, AnalysisContext context) {
    for (Constraint check : table.enabledConstraints(Constraint.Kind.CHECK)) {
      try {
        String text = Objects.requireNonNull(check.expression());
        checkCondition(Parser.parseExpression(SourceText.of(check.name(), text)), table, context);
      } catch (SkepException e) {
        throw ErrorCode.INVALID_STATEMENT
            .at(position, "drop the constraint " + check.name() + " first: " + e.detail())
            .causedBy(e);
      }
    }
  }

  private static boolean isReplaced(Constraint old, Constraint added) {
    return old.kind() == added.kind()
        && old.columns().equals(added.columns())
        && (old.kind() == Constraint.Kind.DEFAULT || old.kind() == Constraint.Kind.NOT_NULL);
  }

  private static Constraint read(
      AstNode clause,
      Constraint.Kind kind,
      List<String> column,
      Table table,
      AnalysisContext context) {
    List<String> columns =
        column.isEmpty() && kind != Constraint.Kind.CHECK
            ? DdlClauses.columnNames(clause.child(0), table.allColumns())
            : column;
    boolean computed = kind == Constraint.Kind.CHECK || kind == Constraint.Kind.DEFAULT;
    boolean enforceable = computed || kind == Constraint.Kind.NOT_NULL;
    boolean enabled = enforceable && !clause.has(AstKind.TOK_DISABLE);
    if (clause.has(AstKind.TOK_VALIDATE)) {
      throw ErrorCode.UNSUPPORTED.at(clause.position(), "validating existing rows (VALIDATE)");
    } else if (clause.has(AstKind.TOK_ENABLE) && !enforceable) {
      throw ErrorCode.UNSUPPORTED.at(clause.position(), "enforcing a key (ENABLE)");
    } else if (enabled && !Collections.disjoint(columns, table.partitionColumnNames())) {
      throw ErrorCode.UNSUPPORTED.at(
          clause.position(), "an enforced constraint on a partition column");
    } else if (kind == Constraint.Kind.CHECK) {
      checkCondition(clause.child(0), table, context);
    } else if (kind == Constraint.Kind.DEFAULT) {
      TableColumn target =
          table.allColumns().stream()
              .filter(each -> column.contains(each.name()))
              .findFirst()
              .orElseThrow();
      checkDefault(clause.child(0), target, context);
    }
    return new Constraint(
        clause
            .find(AstKind.TOK_CONSTRAINT_NAME)
            .map(name -> name.child(0).name())
            .orElseGet(() -> freeName(kind, table)),
        kind,
        columns,
        enabled,
        clause.has(AstKind.TOK_RELY) || (enabled && !clause.has(AstKind.TOK_NORELY)),
        computed ? expressionText(clause.child(0)) : null,
        kind == Constraint.Kind.FOREIGN_KEY ? parent(clause, columns, table, context) : null);
  }

  /** The parser counts the word CHECK and its brackets to the condition's text. */
  private static String expressionText(AstNode expression) {
    return expression.source().replaceFirst("(?is)^CHECK\\b\\s*(?:\\((.*)\\)$)?", "$1");
  }

  private static Constraint.Parent parent(
      AstNode clause, List<String> columns, Table table, AnalysisContext context) {
    AstNode name = clause.find(AstKind.TOK_TABNAME).orElseThrow();
    Table parent = context.tableName(name).equals(table.name()) ? table : context.table(name);
    AstNode key = clause.child(clause.children().indexOf(name) + 1);
    if (key.size() != columns.size()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          key.position(), "a foreign key needs as many columns as the key that it refers to");
    }
    return new Constraint.Parent(parent.name(), DdlClauses.columnNames(key, parent.allColumns()));
  }

  private static void checkCondition(AstNode condition, Table table, AnalysisContext context) {
    List<Column> columns =
        table.allColumns().stream().map(each -> Column.fresh(each.name(), each.type())).toList();
    if (Scalars.over(condition, columns, context).type() != PrimitiveType.BOOLEAN) {
      throw ErrorCode.TYPE_MISMATCH.at(condition.position(), "a CHECK must be a boolean");
    }
  }

  private static void checkDefault(AstNode value, TableColumn column, AnalysisContext context) {
    DataType type = Scalars.over(value, List.of(), context).type();
    if (!Conversions.canCast(type, column.type())) {
      throw ErrorCode.TYPE_MISMATCH.at(
          value.position(), "a default of type " + type + " does not suit " + column.field());
    }
  }

  private static String freeName(Constraint.Kind kind, Table table) {
    String prefix = table.name().table() + "_" + kind.name().toLowerCase(Locale.ROOT) + "_";
    Set<String> taken =
        table.constraints().stream().map(Constraint::name).collect(Collectors.toSet());
    int number = 1;
    while (taken.contains(prefix + number)) {
      number++;
    }
    return prefix + number;
  }
}
