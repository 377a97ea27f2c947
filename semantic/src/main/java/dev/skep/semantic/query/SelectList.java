package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.block.Destination;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.parser.ParserSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Expands a select list's stars and patterns, and names its columns as Hive does. */
final class SelectList {
  /**
   * One column of the list.
   *
   * @param written its expression, or the star or pattern that it comes from
   * @param expanded the column that a star or pattern found
   */
  record Item(AstNode written, Scope.@Nullable Entry expanded, String name, String header) {
    boolean isPartition() {
      return expanded != null && expanded.partition();
    }

    Expression operand(ExpressionBinder binder) {
      return expanded == null ? binder.operand(written) : expanded.value();
    }
  }

  private static final int MAX_PREFIX = 20;

  private final Destination destination;
  private final Scope scope;
  private final Settings settings;
  private final List<String> windowKeys;
  private final List<Item> items = new ArrayList<>();

  private SelectList(Destination destination, Scope scope, Settings settings) {
    this.destination = destination;
    this.scope = scope;
    this.settings = settings;
    this.windowKeys = List.copyOf(destination.windows().keySet());
  }

  static List<Item> expand(Destination destination, Scope scope, Settings settings) {
    SelectList list = new SelectList(destination, scope, settings);
    destination.clauses().select().children().forEach(list::add);
    if (list.items.isEmpty()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          destination.clauses().select().position(),
          "this star has no columns but those of USING; name them");
    }
    return list.items;
  }

  private void add(AstNode item) {
    AstNode value = item.child(0);
    Optional<List<Scope.Entry>> expanded = expansion(value);
    if (item.size() > (expanded.isPresent() ? 1 : 2)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          item.last().position(),
          expanded.isPresent()
              ? "several columns cannot have one alias"
              : "only a table function can have several aliases");
    }
    if (expanded.isPresent()) {
      boolean qualified =
          !value.is(AstKind.TOK_SETCOLREF) && settings.get(QuerySettings.QUALIFIED_HEADERS);
      expanded
          .get()
          .forEach(
              entry ->
                  items.add(
                      new Item(
                          value,
                          entry,
                          entry.name(),
                          qualified ? entry.toString() : entry.name())));
    } else if (item.size() == 2) {
      items.add(new Item(value, null, item.last().name(), item.last().name()));
    } else {
      String name = name(value);
      boolean groupedField =
          value.is(AstKind.DOT)
              && value.child(0).is(AstKind.TOK_TABLE_OR_COL)
              && destination.clauses().groupBy() != null;
      boolean qualified =
          (qualifier(value) != null || groupedField)
              && settings.get(QuerySettings.QUALIFIED_HEADERS);
      String header = qualified ? value.child(0).last().name() + "." + name : name;
      if (Calls.isWindow(value) && isInLastWindow(value)) {
        header = Calls.name(value) + "_window_" + windowKeys.indexOf(Calls.key(value));
      }
      items.add(new Item(value, null, name, header));
    }
  }

  /** Hive names a column after its window function only if it computes that window last. */
  private boolean isInLastWindow(AstNode call) {
    List<String> windows =
        destination.windows().values().stream().map(this::window).distinct().toList();
    return windows.indexOf(window(call)) == windows.size() - 1;
  }

  private String window(AstNode call) {
    WindowSpecification window =
        WindowSpecification.of(call.last(), destination.clauses().namedWindows());
    return window.partitionBy() + " " + window.orderBy();
  }

  private String name(AstNode value) {
    if (value.is(AstKind.TOK_TABLE_OR_COL) || value.is(AstKind.DOT)) {
      return value.last().name();
    }
    String prefix =
        value.is(AstKind.TOK_FUNCTION) && settings.get(QuerySettings.NAME_AFTER_CALL)
            ? words(value) + "_"
            : settings.get(QuerySettings.COLUMN_PREFIX);
    return prefix.toLowerCase(Locale.ROOT) + items.size();
  }

  /** The first names and constants of a call: concat_a_b. */
  private static String words(AstNode call) {
    String words = call.toString().replaceAll("TOK_\\S+|\\W", " ").strip().replaceAll(" +", "_");
    return words.substring(0, Math.min(words.length(), MAX_PREFIX));
  }

  /** The table's alias in alias.column. */
  private @Nullable AstNode qualifier(AstNode value) {
    boolean qualified =
        value.is(AstKind.DOT)
            && value.child(0).is(AstKind.TOK_TABLE_OR_COL)
            && scope.hasQualifier(value.child(0).last().name());
    return qualified ? value.child(0).last() : null;
  }

  private Optional<List<Scope.Entry>> expansion(AstNode value) {
    if (value.is(AstKind.TOK_ALLCOLREF) || value.is(AstKind.TOK_SETCOLREF)) {
      List<Scope.Entry> columns = scope.star(value.size() == 0 ? null : value.child(0).last());
      if (scope.entries().isEmpty()) {
        throw ErrorCode.INVALID_STATEMENT.at(value.position(), "a star needs a FROM clause");
      }
      return Optional.of(columns);
    }
    boolean pattern =
        (value.is(AstKind.TOK_TABLE_OR_COL) || qualifier(value) != null)
            && settings.get(ParserSettings.QUOTED_IDENTIFIERS).equalsIgnoreCase("none")
            && !value.last().text().matches("\\w+");
    return pattern ? Optional.of(matching(qualifier(value), value.last())) : Optional.empty();
  }

  private List<Scope.Entry> matching(@Nullable AstNode qualifier, AstNode regex) {
    Predicate<String> matches;
    try {
      matches = Pattern.compile(regex.text(), Pattern.CASE_INSENSITIVE).asMatchPredicate();
    } catch (PatternSyntaxException e) {
      throw ErrorCode.INVALID_STATEMENT
          .at(regex.position(), "invalid pattern: " + e.getDescription())
          .causedBy(e);
    }
    List<Scope.Entry> columns =
        scope.star(qualifier).stream().filter(entry -> matches.test(entry.name())).toList();
    if (columns.isEmpty()) {
      throw ErrorCode.UNKNOWN_COLUMN.at(
          regex.position(), regex.text(), "; no column matches this pattern");
    }
    return columns;
  }
}
