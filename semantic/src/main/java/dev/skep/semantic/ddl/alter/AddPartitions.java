package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.DdlClauses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** ADD PARTITION. Files that already lie at a partition's location become its data. */
final class AddPartitions {
  private AddPartitions() {}

  static AnalyzedStatement analyze(Alteration alter) {
    Table table = alter.table();
    List<Partition> wanted = new ArrayList<>();
    for (AstNode clause : alter.change().children()) {
      if (clause.is(AstKind.TOK_PARTSPEC)) {
        List<String> values = PartitionSpec.parse(clause, table, alter.context()).completeValues();
        wanted.add(PartitionNames.newPartition(table, values));
      } else if (clause.is(AstKind.TOK_PARTITIONLOCATION)) {
        Partition last = wanted.remove(wanted.size() - 1);
        wanted.add(last.withStorage(last.storage().withLocation(location(clause.child(0), alter))));
      }
    }
    return alter.run("ALTERTABLE_ADDPARTS", effects -> add(wanted, alter, effects));
  }

  private static void add(List<Partition> wanted, Alteration alter, Effects effects) {
    Table table = alter.table();
    Set<List<String>> taken = new HashSet<>();
    alter
        .catalog()
        .findPartitions(table, wanted.stream().map(Partition::values).toList())
        .forEach(partition -> taken.add(partition.values()));
    List<Partition> added = new ArrayList<>();
    for (Partition partition : wanted) {
      if (taken.add(partition.values())) {
        added.add(partition);
      } else if (!alter.change().has(AstKind.TOK_IFNOTEXISTS)) {
        throw ErrorCode.ALREADY_EXISTS.at(
            alter.position(), "Partition " + PartitionNames.of(table, partition.values()));
      }
    }
    effects.data(table).addPartitions(added);
  }

  /** A relative path starts at the table. */
  private static String location(AstNode literal, Alteration alter) {
    String path = DdlClauses.path(literal);
    String table = alter.table().storage().location();
    boolean absolute = path.startsWith("/") || !Locations.root(path).isEmpty();
    return AllowedPaths.of(alter.settings())
        .including(table)
        .qualify(absolute ? path : Locations.child(table, path));
  }
}
