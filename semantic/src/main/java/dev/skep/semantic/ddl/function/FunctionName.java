package dev.skep.semantic.ddl.function;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;

/** The function that a CREATE or DROP FUNCTION is about. */
record FunctionName(String database, String function) {
  static FunctionName of(AstNode statement, AnalysisContext context) {
    String text = statement.child(0).name();
    int dot = text.indexOf('.');
    if (dot >= 0 && statement.has(AstKind.TOK_TEMPORARY)) {
      throw ErrorCode.INVALID_STATEMENT.at(
          statement.child(0).position(), "a temporary function belongs to no database");
    }
    return new FunctionName(
        dot < 0 ? context.currentDatabase() : text.substring(0, dot), text.substring(dot + 1));
  }

  @Override
  public String toString() {
    return database + "." + function;
  }
}
