package dev.skep.tables.shadow;

import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.show.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Rewrites the few statements whose analysis would look at the wrong files or names. */
record ShadowTrees(ShadowFolders folders, AnalysisContext context) {
  AstNode rewrite(AstNode statement) {
    return switch (ShadowPolicy.kindOf(statement)) {
      case TOK_LOAD -> readingOwnWrites(statement, statement.has(AstKind.KW_LOCAL));
      case TOK_IMPORT -> copying(readingOwnWrites(statement, false));
      case TOK_EXPORT -> exportingToKeeper(statement);
      case TOK_CREATEDATABASE -> unlessItExists(statement);
      case TOK_ALTERTABLE_ADDPARTS ->
          folders.view.inheritance(context.table(statement.child(0))).isNone()
                  && folders.view.isOwn(context.table(statement.child(0)))
              ? statement
              : replaced(statement, 1, unlessItExists(statement.child(1)));
      case TOK_ALTERTABLE_DROPCONSTRAINT -> namingOwnConstraint(statement);
      default -> statement;
    };
  }

  /**
   * The registry's key for a name that must be free. Production may well have it, if Hive has run
   * the script first.
   */
  Optional<String> newName(AstNode statement) {
    boolean mayExist =
        Stream.of(AstKind.TOK_IFNOTEXISTS, AstKind.KW_TEMPORARY, AstKind.TOK_TEMPORARY)
            .anyMatch(statement::has);
    if (mayExist) {
      return Optional.empty();
    }
    return switch (ShadowPolicy.kindOf(statement)) {
      case TOK_CREATETABLE, TOK_CREATEVIEW, TOK_CREATE_MATERIALIZED_VIEW ->
          Optional.of(ShadowRegistry.tableKey(context.tableName(statement.child(0))));
      case TOK_ALTERTABLE_RENAME, TOK_ALTERVIEW_RENAME ->
          Optional.of(context.tableName(statement.child(1).child(0)))
              .filter(name -> !name.equals(context.tableName(statement.child(0))))
              .map(ShadowRegistry::tableKey);
      case TOK_CREATEFUNCTION -> {
        String[] parts = statement.child(0).name().split("\\.", 2);
        String database = parts.length == 2 ? parts[0] : context.currentDatabase();
        yield Optional.of(ShadowRegistry.functionKey(database, parts[parts.length - 1]));
      }
      default -> Optional.empty();
    };
  }

  /** For a new table, which would otherwise find production's files at its usual place. */
  AstNode importingElsewhere(AstNode statement) {
    new Preparations(folders).needDatabase();
    String unused =
        Locations.child(folders.real.database(folders.database(), null).location(), ".unused");
    return with(
        statement,
        AstNode.of(AstKind.TOK_TABLELOCATION, statement.position(), literal(unused, statement)));
  }

  private AstNode readingOwnWrites(AstNode statement, boolean local) {
    AstNode literal = statement.child(0);
    Settings settings =
        local ? Settings.EMPTY.with("fs.defaultFS", "file:///") : context.settings();
    String path = DdlClauses.location(literal, settings);
    String own = folders.resolve(path);
    // The shadow's folder need not be on the local disk.
    return own.equals(path)
        ? statement
        : without(replaced(statement, 0, literal(own, literal)), AstKind.KW_LOCAL);
  }

  private static AstNode copying(AstNode statement) {
    return without(without(statement, AstKind.KW_EXTERNAL), AstKind.TOK_TABLELOCATION);
  }

  private AstNode exportingToKeeper(AstNode statement) {
    Table table = context.table(statement.child(0).child(0));
    if (!table.isPartitioned() && !table.isTransactional()) {
      // Its files are copied from its location.
      new Preparations(folders).needAllRows(table);
    }
    AstNode literal = statement.child(1);
    String place = DdlClauses.location(literal, context.settings());
    Storage lines =
        new Storage(
            List.of(new TableColumn("line", PrimitiveType.STRING, null)),
            FormatClauses.parse(List.of(), context.settings()),
            "");
    Table keeper =
        new Preparations(folders)
            .needKeeper(place, ShadowResult.EXPORT, lines, Inheritance.at(place));
    return replaced(statement, 1, literal(keeper.storage().location(), literal));
  }

  private AstNode namingOwnConstraint(AstNode statement) {
    AstNode name = statement.child(1).child(0);
    String own = new StandIns(folders).constraintPrefix() + name.name();
    if (context.table(statement.child(0)).constraints().stream()
        .noneMatch(each -> each.name().equals(own))) {
      return statement;
    }
    AstNode renamed = new AstNode(name.kind(), own, List.of(), name.position());
    return replaced(statement, 1, replaced(statement.child(1), 0, renamed));
  }

  private static AstNode unlessItExists(AstNode node) {
    return with(node, AstNode.of(AstKind.TOK_IFNOTEXISTS, node.position()));
  }

  private static AstNode literal(String text, AstNode place) {
    return new AstNode(AstKind.StringLiteral, SqlText.string(text), List.of(), place.position());
  }

  private static AstNode with(AstNode node, AstNode child) {
    return node.withChildren(Stream.concat(node.children().stream(), Stream.of(child)).toList());
  }

  private static AstNode without(AstNode node, AstKind kind) {
    return node.withChildren(node.children().stream().filter(child -> !child.is(kind)).toList());
  }

  private static AstNode replaced(AstNode node, int index, AstNode child) {
    List<AstNode> children = new ArrayList<>(node.children());
    children.set(index, child);
    return node.withChildren(children);
  }
}
