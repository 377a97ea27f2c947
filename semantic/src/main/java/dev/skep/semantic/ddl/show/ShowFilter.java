package dev.skep.semantic.ddl.show;

import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ddl.clause.NamePatterns;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** The optional "IN database" and pattern of a SHOW. */
record ShowFilter(Optional<AstNode> databaseName, Optional<String> pattern) {
  static ShowFilter of(AstNode statement) {
    AstNode database = null;
    String pattern = null;
    for (int i = 0; i < statement.size(); i++) {
      AstNode child = statement.child(i);
      if (child.is(AstKind.TOK_FROM)) {
        database = statement.child(++i);
      } else if (child.is(AstKind.StringLiteral) || child.is(AstKind.Identifier)) {
        pattern = child.stringValue().toLowerCase(Locale.ROOT);
      }
    }
    return new ShowFilter(Optional.ofNullable(database), Optional.ofNullable(pattern));
  }

  String database(AnalysisContext context) {
    return databaseName
        .map(name -> context.catalog().database(name.name(), name.position()).name())
        .orElse(context.currentDatabase());
  }

  Predicate<String> like() {
    return pattern.map(NamePatterns::like).orElse(name -> true);
  }
}
