package dev.skep.hive.metastore;

import dev.skep.exec.error.SourceText;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.parser.Parser;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A view's query as Hive expects it. Hive knows no database of a view, so each table carries its
 * own; and it takes the query's columns as they come, so they must be exactly the view's.
 */
final class ViewText {
  private ViewText() {}

  static String expanded(Table table, View view) {
    AstNode query = Parser.parse(SourceText.of(table.name().toString(), view.text()));
    Set<Integer> unqualified = new TreeSet<>(Comparator.reverseOrder());
    collect(query, Set.of(), unqualified);
    StringBuilder text = new StringBuilder(view.text());
    unqualified.forEach(offset -> text.insert(offset, quoted(view.database()) + "."));
    List<String> names = table.allColumns().stream().map(TableColumn::name).toList();
    boolean reordered = table.materialization() != null && table.isPartitioned();
    if (names.equals(view.queryColumns())
        && !reordered
        && !query.anyMatch(node -> node.is(AstKind.TOK_ALLCOLREF))) {
      return text.toString();
    }
    return IntStream.range(0, names.size())
        .mapToObj(i -> quoted(view.queryColumns().get(i)) + " AS " + quoted(names.get(i)))
        .collect(
            Collectors.joining(
                ", ", "SELECT ", " FROM (" + text + "\n) " + quoted(table.name().table())));
  }

  /** Finds where names of tables begin that have no database and are not those of WITH. */
  private static void collect(AstNode node, Set<String> outerQueries, Set<Integer> offsets) {
    Set<String> queries = new HashSet<>(outerQueries);
    for (AstNode with : node.all(AstKind.TOK_CTE)) {
      for (AstNode named : with.children()) {
        collect(named, queries, offsets);
        queries.add(named.child(1).name());
      }
    }
    if (node.is(AstKind.TOK_TABREF) && node.child(0).size() == 1) {
      AstNode name = node.child(0).child(0);
      if (!queries.contains(name.name())) {
        offsets.add(name.position().offset());
      }
    }
    for (AstNode child : node.children()) {
      if (!child.is(AstKind.TOK_CTE)) {
        collect(child, queries, offsets);
      }
    }
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
