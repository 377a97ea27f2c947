package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.Constraints;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.DdlSettings;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.ddl.clause.TransactionalRules;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The clauses of one CREATE TABLE, which are laid over the columns and format that it starts from.
 */
record TableClauses(AstNode statement, AnalysisContext context) {
  private static final Set<AstKind> REPEATABLE = Set.of(AstKind.TOK_TABLEPROPERTIES);

  TableClauses {
    Set<AstKind> seen = new HashSet<>();
    for (AstNode clause : statement.children()) {
      if (!seen.add(clause.kind()) && !REPEATABLE.contains(clause.kind())) {
        throw ErrorCode.INVALID_STATEMENT.at(clause.position(), "this clause is given twice");
      }
    }
  }

  TableName name() {
    TableName name = context.tableName(statement.child(0));
    if (name.table().isEmpty() || name.table().contains(".")) {
      throw ErrorCode.INVALID_STATEMENT.at(
          position(), "a table's name may not be empty or hold a point");
    }
    return name;
  }

  Position position() {
    return statement.child(0).position();
  }

  /** Whether IF NOT EXISTS finds the name taken. Without those words, that is an error. */
  boolean alreadyExists() {
    Catalog catalog = context.catalog();
    catalog.database(name().database(), position());
    boolean exists =
        catalog.findTable(name()).filter(old -> old.temporary() || !temporary()).isPresent();
    if (exists && !statement.has(AstKind.TOK_IFNOTEXISTS)) {
      throw ErrorCode.ALREADY_EXISTS.at(position(), "Table " + name());
    }
    return exists;
  }

  /** Storage of these columns in the default format. */
  Storage plainStorage(List<TableColumn> columns) {
    Settings settings = context.settings();
    String managed = settings.get(DdlSettings.DEFAULT_MANAGED_FORMAT).strip();
    String format;
    if (statement.has(AstKind.TOK_TABLEROWFORMAT) || statement.has(AstKind.TOK_TABLESERIALIZER)) {
      format = "textfile";
    } else if (statement.is(AstKind.TOK_CREATE_MATERIALIZED_VIEW)) {
      format = settings.get(DdlSettings.MATERIALIZED_VIEW_FORMAT).strip();
    } else if (statement.has(AstKind.KW_EXTERNAL) || managed.equalsIgnoreCase("none")) {
      format = settings.get(DdlSettings.DEFAULT_FORMAT).strip();
    } else {
      format = managed;
    }
    return new Storage(columns, FormatClauses.named(format, position(), settings), "");
  }

  /** The table, with the statement's format, buckets, location, properties and constraints. */
  Table build(Storage base, List<TableColumn> partitionColumns, Map<String, String> inherited) {
    Settings settings = context.settings();
    Map<String, String> properties = new TreeMap<>(inherited);
    properties.putAll(FormatClauses.propertiesIn(statement, context.settings()));
    statement
        .find(AstKind.TOK_TABLECOMMENT)
        .ifPresent(clause -> properties.put(Table.COMMENT, clause.child(0).stringValue()));
    statement
        .find(AstKind.TOK_TABLESKEWED)
        .ifPresent(clause -> properties.put(DdlClauses.SKEW, clause.source()));
    boolean external =
        statement.has(AstKind.KW_EXTERNAL)
            || Boolean.parseBoolean(properties.get(Definitions.EXTERNAL));
    Storage storage =
        base.withFormat(FormatClauses.over(base.format(), statement.children(), settings))
            .withLocation(location());
    Table.Kind kind = external ? Table.Kind.EXTERNAL : Table.Kind.MANAGED;
    Table plain =
        Definitions.newTable(
            new Table(name(), kind, storage, partitionColumns, properties, null),
            temporary(),
            settings);
    Table model =
        statement
            .find(AstKind.TOK_LIKETABLE)
            .map(like -> context.table(like.child(0)))
            .orElse(null);
    IcebergClauses iceberg = new IcebergClauses(statement, model, context);
    Table table = Definitions.check(iceberg.applyTo(plain), position(), settings);
    for (AstNode clause : statement.children()) {
      Storage checked = table.storage();
      switch (clause.kind()) {
        case TOK_ALTERTABLE_BUCKETS ->
            table =
                table.withStorage(
                    checked.withBucketing(DdlClauses.bucketing(clause, checked.columns())));
        case TOK_TABLESKEWED -> DdlClauses.columnNames(clause.child(0), checked.columns());
        case TOK_TABCOLLIST, TOK_TABLEPARTCOLS ->
            table = Constraints.addFromList(table, clause, context);
        default -> {}
      }
    }
    Table created = TransactionalRules.created(table, statement, settings);
    return statement.has(AstKind.TOK_TABLELOCATION)
        ? created
        : iceberg.apartFromOthers(TableLocations.atDefault(context.catalog(), created));
  }

  private boolean temporary() {
    return statement.has(AstKind.KW_TEMPORARY);
  }

  private String location() {
    Optional<AstNode> clause = statement.find(AstKind.TOK_TABLELOCATION);
    if (clause.isPresent()) {
      return DdlClauses.location(clause.get().child(0), context.settings());
    }
    return temporary()
        ? Locations.child(
            TableLocations.temporaryTables(context.catalog()), UUID.randomUUID().toString())
        : TableLocations.ofTable(context.catalog(), name());
  }
}
