package dev.skep.semantic.query;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.skep.exec.error.Position;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.SourceText;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.Calls;
import dev.skep.semantic.block.QueryBlockBuilder;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.parser.Parser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A view's query as Hive shows it, with its names quoted and qualified and its stars spelt out.
 *
 * <pre>
 * select *, a + 1 b from t   =>   select `t`.`a`, `t`.`a` + 1 `b` from `shop`.`t`
 * </pre>
 */
public final class ExpandedView implements ResolvedNames {
  private final SourceText source;

  /** The last one first, so that each leaves the others' offsets alone. */
  private final Map<Position, String> replacements =
      new TreeMap<>(Comparator.comparingInt(Position::offset).reversed());

  private ExpandedView(SourceText source) {
    this.source = source;
  }

  /** Empty unless the text still gives just the view's columns, each under a name of its own. */
  public static Optional<String> of(Table table, View view, AnalysisContext context) {
    ExpandedView expansion = new ExpandedView(SourceText.of("view " + table.name(), view.text()));
    BindingContext environment =
        BindingContext.of(context, expansion).inView(table.name(), view.database());
    AstNode query = Parser.parse(expansion.source);
    List<String> found;
    try {
      found =
          QueryBinder.bind(new QueryBlockBuilder(context.functions()).block(query), environment)
              .names();
    } catch (SkepException e) {
      return Optional.empty();
    }
    List<String> names = table.allColumns().stream().map(TableColumn::name).toList();
    if (Set.copyOf(found).size() != names.size()
        || (!found.equals(view.queryColumns()) && hasStar(query))) {
      return Optional.empty();
    }
    expansion.quoteAliases(query);
    String text = expansion.text();
    if (names.equals(view.queryColumns())) {
      return Optional.of(text);
    }
    return Optional.of(
        IntStream.range(0, names.size())
            .mapToObj(i -> quoted(found.get(i)) + " AS " + quoted(names.get(i)))
            .collect(
                joining(", ", "SELECT ", " FROM (" + text + ") " + quoted(table.name().table()))));
  }

  @Override
  public void table(AstNode name, String database) {
    name.children().forEach(this::quote);
    if (name.size() == 1 && !name.last().text().contains(".")) {
      replace(name.last(), quoted(database) + "." + quoted(name.last().text()));
    }
  }

  @Override
  public void column(AstNode name, Scope scope) {
    scope
        .findQualified(name)
        .filter(ExpandedView::hasWrittenAlias)
        .ifPresent(entry -> replace(name, quoted(entry)));
  }

  @Override
  public void part(AstNode name) {
    replace(name, quoted(name.name()));
  }

  @Override
  public void selected(List<SelectList.Item> items) {
    items.stream()
        .filter(item -> item.written().is(AstKind.TOK_ALLCOLREF))
        .collect(groupingBy(SelectList.Item::written))
        .forEach(
            (star, found) ->
                spellOut(
                    star,
                    found.stream().map(item -> Objects.requireNonNull(item.expanded())).toList()));
  }

  /** A star stays if one of its columns has no name that reaches it. */
  private void spellOut(AstNode star, List<Scope.Entry> columns) {
    boolean reached =
        columns.stream()
            .allMatch(entry -> hasWrittenAlias(entry) && !entry.name().startsWith("_col"));
    if (reached && isInText(star) && star.source().endsWith("*")) {
      replacements.put(
          star.position(), columns.stream().map(ExpandedView::quoted).collect(joining(", ")));
    }
  }

  /** Binding does not visit the names that a query declares. Those of WITH stay as they are. */
  private void quoteAliases(AstNode node) {
    boolean declares =
        switch (node.kind()) {
          case TOK_SELEXPR, TOK_SUBQUERY, TOK_TABALIAS, TOK_TABCOLNAME -> true;
          case TOK_TABREF -> replacements.containsKey(node.child(0).last().position());
          default -> false;
        };
    if (declares) {
      node.all(AstKind.Identifier).forEach(this::quote);
    }
    if (node.is(AstKind.TOK_INSERT)) {
      spellRepeatedCallsAlike(node);
    }
    for (AstNode child : node.children()) {
      quoteAliases(node.is(AstKind.TOK_CTE) ? child.child(0) : child);
    }
  }

  /** An aggregate that a query repeats, as in HAVING, is bound only once. */
  private void spellRepeatedCallsAlike(AstNode clauses) {
    List<AstNode> calls = new ArrayList<>();
    collectCalls(clauses, calls);
    for (List<AstNode> same : calls.stream().collect(groupingBy(Calls::key)).values()) {
      same.forEach(call -> copySpelling(same.get(0), call));
    }
  }

  private static void collectCalls(AstNode node, List<AstNode> calls) {
    if (Calls.isCall(node)) {
      calls.add(node);
    } else if (!node.is(AstKind.TOK_QUERY)) {
      node.children().forEach(child -> collectCalls(child, calls));
    }
  }

  private void copySpelling(AstNode from, AstNode to) {
    if (from.is(AstKind.Identifier)) {
      place(from).map(replacements::get).ifPresent(spelling -> replace(to, spelling));
    }
    for (int i = 0; i < Math.min(from.size(), to.size()); i++) {
      copySpelling(from.child(i), to.child(i));
    }
  }

  private String text() {
    StringBuilder text = new StringBuilder(source.text());
    replacements.forEach(
        (place, spelling) ->
            text.replace(place.offset(), place.offset() + place.length(), spelling));
    return text.toString();
  }

  private void quote(AstNode name) {
    replace(name, quoted(name.text()));
  }

  private void replace(AstNode name, String spelling) {
    place(name).ifPresent(place -> replacements.put(place, spelling));
  }

  /** Without an alias's AS. Empty for a name of the parser's, of a macro or of another view. */
  private Optional<Position> place(AstNode name) {
    int end = name.position().offset() + name.position().length();
    return Stream.of(quoted(name.text()), name.text())
        .filter(written -> isInText(name) && name.source().endsWith(written))
        .findFirst()
        .map(written -> source.at(end - written.length(), written.length()));
  }

  private boolean isInText(AstNode node) {
    return node.position().source().equals(source);
  }

  private static boolean hasStar(AstNode query) {
    return query.anyMatch(node -> node.is(AstKind.TOK_ALLCOLREF));
  }

  /** The parser's own aliases, such as that of a UNION, begin with an underscore. */
  private static boolean hasWrittenAlias(Scope.Entry entry) {
    return !entry.qualifier().isEmpty() && !entry.qualifier().startsWith("_");
  }

  private static String quoted(Scope.Entry entry) {
    return quoted(entry.qualifier()) + "." + quoted(entry.name());
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
