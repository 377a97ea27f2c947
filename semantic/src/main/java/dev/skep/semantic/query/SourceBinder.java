package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Suggestions;
import dev.skep.exec.format.ScanField;
import dev.skep.exec.scan.AllowedFormats;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.block.FromItem;
import dev.skep.semantic.block.QueryBlockBuilder;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.parser.Parser;
import dev.skep.semantic.plan.Scan;
import dev.skep.semantic.plan.TableHandle;
import dev.skep.semantic.storage.EffectiveStorage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Binds what an alias in FROM stands for: a table, a view, a named query or a subquery. */
final class SourceBinder {
  private SourceBinder() {}

  static Relation derived(FromItem.Derived source, String alias, BindingContext environment) {
    BoundQuery query = QueryBinder.bind(source.query(), environment);
    List<String> names = new ArrayList<>(query.names());
    if (source.columnNames().size() > names.size()) {
      throw ErrorCode.INVALID_STATEMENT.at(
          source.position(),
          "%d names are given for %d columns".formatted(source.columnNames().size(), names.size()));
    }
    Collections.copy(names, source.columnNames());
    List<Scope.Entry> entries = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      BoundQuery.Output output = query.outputs().get(i);
      String name = names.get(i);
      if (!taken.add(name)) {
        // A star passes the column on under another name, and the written one is ambiguous.
        if (i < source.columnNames().size() || !source.columnNames().contains(name)) {
          entries.add(new Scope.Entry(alias, name, output.column(), Scope.Reach.BY_NAME));
        }
        name = "_col" + i;
      }
      entries.add(
          new Scope.Entry(alias, name, output.column(), Scope.Reach.ALWAYS, output.partition()));
    }
    return new Relation(query.projected(), entries);
  }

  static Relation named(
      FromItem.Named source, String alias, Set<String> virtualNames, BindingContext environment) {
    AstNode name = source.name();
    Optional<Relation> named =
        name.size() == 1
            ? environment.namedQueries().read(name.last().name(), alias)
            : Optional.empty();
    if (named.isPresent()) {
      if (source.asOf() != null) {
        throw ErrorCode.UNSUPPORTED.at(source.asOf().position(), "AS OF for a query of WITH");
      }
      return SampleBinder.bind(source.sample(), named.get(), null, environment);
    }
    Table whole = table(name, environment);
    environment.gathered().read(whole);
    environment.names().table(name, whole.name().database());
    Table table = environment.context().part(whole, name);
    if (source.asOf() != null) {
      table = TimeTravel.bind(table, source.asOf(), environment.context());
    }
    View view = table.view();
    Relation relation =
        view == null
            ? scan(
                handle(table, source, environment),
                alias,
                VirtualColumns.named(virtualNames, table, environment.context()))
            : view(table, view, alias, name, environment);
    return SampleBinder.bind(source.sample(), relation, table, environment);
  }

  private static TableHandle handle(
      Table table, FromItem.Named source, BindingContext environment) {
    Map<String, String> properties = properties(source.properties());
    new AllowedFormats(environment.settings()).checkProperties(properties);
    Table seen = new TableHandle(table, properties, null).withOwnProperties();
    Storage storage =
        ExpressionBinder.at(
            source.name(), () -> EffectiveStorage.toRead(seen, environment.settings()));
    return new TableHandle(table.withStorage(storage), properties, null);
  }

  private static Table table(AstNode name, BindingContext environment) {
    AnalysisContext context = environment.context();
    String written = name.last().name();
    List<String> others = new ArrayList<>(environment.namedQueries().names());
    others.removeIf(written::equals);
    String suggestion = name.size() == 1 ? Suggestions.didYouMean(written, others) : "";
    if (!suggestion.isEmpty() && context.catalog().findTable(context.tableName(name)).isEmpty()) {
      throw ErrorCode.UNKNOWN_TABLE.at(name.position(), written, suggestion);
    }
    return context.wholeTable(name);
  }

  private static Map<String, String> properties(@Nullable AstNode clause) {
    Map<String, String> properties = new TreeMap<>();
    if (clause != null) {
      for (AstNode pair : clause.child(0).children()) {
        properties.put(pair.child(0).stringValue(), pair.child(1).stringValue());
      }
    }
    return properties;
  }

  private static Relation scan(TableHandle handle, String alias, List<ScanField> virtualColumns) {
    Table table = handle.table();
    List<ScanField> fields = new ArrayList<>();
    addFields(fields, ScanField.Source.DATA, table.storage().columns());
    addFields(fields, ScanField.Source.PARTITION, table.partitionColumns());
    fields.addAll(virtualColumns);
    List<Column> columns = new ArrayList<>();
    List<Scope.Entry> entries = new ArrayList<>();
    for (ScanField field : fields) {
      Column column = Column.fresh(field.field().name(), field.field().type());
      boolean virtual = virtualColumns.contains(field);
      columns.add(column);
      entries.add(
          new Scope.Entry(
              alias,
              column.name(),
              column,
              virtual ? Scope.Reach.BY_NAME : Scope.Reach.ALWAYS,
              field.source() == ScanField.Source.PARTITION));
    }
    return new Relation(new Scan(handle, columns, fields), entries);
  }

  private static void addFields(
      List<ScanField> fields, ScanField.Source source, List<TableColumn> columns) {
    for (int i = 0; i < columns.size(); i++) {
      fields.add(new ScanField(source, i, columns.get(i).field()));
    }
  }

  private static Relation view(
      Table table, View view, String alias, AstNode reference, BindingContext around) {
    if (around.views().contains(table.name())) {
      throw ErrorCode.INVALID_STATEMENT.at(
          reference.position(), "the view " + table.name() + " is defined by itself");
    }
    BindingContext environment = around.inView(table.name(), view.database());
    AstNode text = Parser.parse(SourceText.of("view " + table.name(), view.text()));
    BoundQuery query =
        QueryBinder.bind(
            new QueryBlockBuilder(environment.context().functions()).block(text), environment);
    List<Column> columns = query.columns();
    List<String> wanted = view.queryColumns();
    boolean moved =
        !wanted.isEmpty() && !query.names().equals(wanted) && query.names().containsAll(wanted);
    if (moved || columns.size() != table.allColumns().size()) {
      columns = wanted.stream().map(name -> viewColumn(query, name, table, reference)).toList();
    }
    return Relation.of(
        query.projected(),
        alias,
        table.allColumns().stream().map(TableColumn::name).toList(),
        columns);
  }

  /** Finds a view's column after the tables behind its star have changed. */
  private static Column viewColumn(BoundQuery query, String name, Table view, AstNode reference) {
    int index = query.names().indexOf(name);
    if (index < 0) {
      throw ErrorCode.UNKNOWN_COLUMN.at(
          reference.position(), name, ", which the view " + view.name() + " needs");
    }
    return query.columns().get(index);
  }
}
