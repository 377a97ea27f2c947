package dev.skep.semantic.ddl.clause;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ast.TypeSyntax;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.TableColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the small clauses of DDL. */
public final class DdlClauses {
  /** The property that keeps a SKEWED BY clause as written. It changes no file and no result. */
  public static final String SKEW = "skep.skewed.by";

  private DdlClauses() {}

  /** The columns among a list's children, without their constraints. */
  public static List<TableColumn> columns(AstNode list) {
    return list.all(AstKind.TOK_TABCOL).stream()
        .map(column -> column(column.child(0), column.child(1), column))
        .toList();
  }

  /** A column whose comment, if any, is the string among {@code owner}'s children. */
  public static TableColumn column(AstNode name, AstNode type, AstNode owner) {
    if (name.name().isEmpty() || name.name().matches("(?s).*[.:].*")) {
      throw ErrorCode.INVALID_STATEMENT.at(
          name.position(), "a column's name may not be empty or hold a point or a colon");
    }
    return new TableColumn(name.name(), TypeSyntax.asWritten(type), comment(owner));
  }

  public static @Nullable String comment(AstNode owner) {
    return owner.find(AstKind.StringLiteral).map(AstNode::stringValue).orElse(null);
  }

  /** The index of a column, or an error. */
  public static int indexOf(AstNode name, List<TableColumn> columns) {
    List<String> names = columns.stream().map(TableColumn::name).toList();
    if (!names.contains(name.name())) {
      throw ErrorCode.UNKNOWN_COLUMN.at(
          name.position(), name.name(), Suggestions.didYouMean(name.name(), names));
    }
    return names.indexOf(name.name());
  }

  /** The names in a list, each of which must be one of the columns. */
  public static List<String> columnNames(AstNode list, List<TableColumn> columns) {
    list.children().forEach(name -> indexOf(name, columns));
    return list.names();
  }

  /** Reads a TOK_ALTERTABLE_BUCKETS that has columns. */
  public static Bucketing bucketing(AstNode clause, List<TableColumn> columns) {
    List<Bucketing.Order> order = new ArrayList<>();
    for (AstNode key : clause.size() > 2 ? clause.child(1).children() : List.<AstNode>of()) {
      boolean ascending = key.is(AstKind.TOK_TABSORTCOLNAMEASC);
      AstNode placed = key.child(0);
      if (placed.size() > 1 && placed.is(AstKind.TOK_NULLS_FIRST) != ascending) {
        throw ErrorCode.UNSUPPORTED.at(
            key.position(), "ASC NULLS LAST or DESC NULLS FIRST in SORTED BY");
      }
      order.add(
          new Bucketing.Order(columns.get(indexOf(placed.child(0), columns)).name(), ascending));
    }
    return new Bucketing(bucketCount(clause.last()), columnNames(clause.child(0), columns), order);
  }

  public static int bucketCount(AstNode number) {
    if (!number.text().matches("0*[1-9][0-9]{0,5}")) {
      throw ErrorCode.INVALID_STATEMENT.at(number.position(), "a table has 1 to 999,999 buckets");
    }
    return Integer.parseInt(number.text());
  }

  /** A string literal as a qualified path, if the user may name that. */
  public static String location(AstNode literal, Settings settings) {
    return AllowedPaths.of(settings).qualify(path(literal));
  }

  /** A string literal as a path, as it is written. */
  public static String path(AstNode literal) {
    if (literal.stringValue().isBlank()) {
      throw ErrorCode.INVALID_PATH.at(literal.position(), literal.stringValue(), "it is empty");
    }
    return literal.stringValue();
  }
}
