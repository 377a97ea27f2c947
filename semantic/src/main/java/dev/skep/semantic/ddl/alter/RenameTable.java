package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.Entity;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Catalog;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import java.util.List;

/** RENAME TO. A managed table at its usual place takes its files along. */
final class RenameTable {
  private RenameTable() {}

  static AnalyzedStatement analyze(Alteration alter) {
    Table table = alter.table();
    Catalog catalog = alter.catalog();
    AstNode target = alter.change().child(0);
    TableName name = alter.context().tableName(target);
    catalog.database(name.database(), target.position());
    String from = table.storage().location();
    boolean moves =
        table.kind() == Table.Kind.MANAGED
            && from.equals(TableLocations.ofTable(catalog, table.name(), table.isTransactional()));
    String to = moves ? TableLocations.ofTable(catalog, name, table.isTransactional()) : from;
    Table renamed = table.withName(name).withStorage(table.storage().withLocation(to));
    return new AnalyzedStatement.Command(
        table.kind() == Table.Kind.VIEW ? "ALTERVIEW_RENAME" : "ALTERTABLE_RENAME",
        List.of(Entity.of(table)),
        List.of(Entity.of(table), Entity.of(renamed)),
        List.of(),
        effects -> {
          catalog.database(name.database(), target.position());
          if (catalog.findTable(name).filter(renamed::clashesWith).isPresent()) {
            throw ErrorCode.ALREADY_EXISTS.at(target.position(), "Table " + name);
          }
          effects.data(table).rename(renamed);
        });
  }
}
