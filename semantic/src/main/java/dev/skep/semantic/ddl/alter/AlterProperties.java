package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.Definitions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** SET and UNSET TBLPROPERTIES, and the other changes that only describe a table. */
final class AlterProperties {
  private AlterProperties() {}

  static AnalyzedStatement set(Alteration alter) {
    Map<String, String> given = FormatClauses.propertiesIn(alter.change(), alter.settings());
    return IcebergRecord.HANDLER.equals(given.get(IcebergRecord.HANDLER_KEY))
            && !IcebergRecord.is(alter.table())
        ? ConvertTable.toIceberg(alter, given)
        : edit(alter, properties -> properties.putAll(given));
  }

  static AnalyzedStatement unset(Alteration alter) {
    return edit(
        alter,
        properties -> {
          for (String key : FormatClauses.propertiesIn(alter.change(), alter.settings()).keySet()) {
            if (properties.remove(key) == null && !alter.change().has(AstKind.TOK_IFEXISTS)) {
              throw ErrorCode.INVALID_STATEMENT.at(
                  alter.position(),
                  alter.table().name() + " has no property '" + key + "'; IF EXISTS allows that");
            }
          }
        });
  }

  static AnalyzedStatement skew(Alteration alter) {
    Map<String, String> properties = new TreeMap<>(alter.table().properties());
    Optional<AstNode> clause = alter.change().find(AstKind.TOK_TABLESKEWED);
    if (clause.isPresent()) {
      DdlClauses.columnNames(clause.get().child(0), alter.table().storage().columns());
      properties.put(DdlClauses.SKEW, clause.get().source());
    } else if (alter.change().has(AstKind.TOK_STOREDASDIRS)) {
      properties.computeIfPresent(
          DdlClauses.SKEW,
          (key, text) -> text.replaceFirst("(?i)\\s*STORED\\s+AS\\s+DIRECTORIES$", ""));
    } else {
      properties.remove(DdlClauses.SKEW);
    }
    return alter.define("ALTERTABLE_SKEWED", alter.table().withProperties(properties));
  }

  static AnalyzedStatement owner(Alteration alter) {
    return alter.define(
        "ALTERTABLE_OWNER", alter.table().withOwner(alter.change().child(0).child(0).text()));
  }

  /** Stores a table or partition as it is, so that hooks and a Metastore take note of it. */
  static AnalyzedStatement touch(Alteration alter) {
    List<Entity> touched = new ArrayList<>(List.of(Entity.of(alter.table())));
    List<Partition> partitions = new ArrayList<>();
    for (AstNode clause : alter.change().children()) {
      Partition partition =
          PartitionSpec.parse(clause, alter.table(), alter.context()).partition(alter.catalog());
      partitions.add(partition);
      touched.add(
          Entity.partition(alter.table(), PartitionNames.of(alter.table(), partition.values())));
    }
    CatalogChange change =
        partitions.isEmpty()
            ? new CatalogChange.PutTable(alter.table())
            : new CatalogChange.PutPartitions(alter.table().name(), partitions);
    return new AnalyzedStatement.Command(
        "ALTERTABLE_TOUCH", touched, touched, List.of(), effects -> effects.change(change));
  }

  static AnalyzedStatement edit(Alteration alter, Consumer<Map<String, String>> edit) {
    Table table = alter.table();
    Map<String, String> properties = new TreeMap<>(table.properties());
    edit.accept(properties);
    if (table.kind() == Table.Kind.VIEW) {
      return alter.define("ALTERVIEW_PROPERTIES", table.withProperties(properties));
    }
    boolean external = Boolean.parseBoolean(properties.get(Definitions.EXTERNAL));
    return alter.define(
        "ALTERTABLE_PROPERTIES",
        table
            .withProperties(properties)
            .withKind(external ? Table.Kind.EXTERNAL : Table.Kind.MANAGED));
  }
}
