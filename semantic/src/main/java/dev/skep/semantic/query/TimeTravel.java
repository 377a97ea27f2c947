package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.TableVersion;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.expression.Cast;
import dev.skep.semantic.expression.Evaluator;
import dev.skep.semantic.expression.Expression;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Binds FOR SYSTEM_TIME AS OF and FOR SYSTEM_VERSION AS OF. */
final class TimeTravel {
  private TimeTravel() {}

  static Table bind(Table table, AstNode clause, AnalysisContext context) {
    return ExpressionBinder.at(
        clause, () -> context.layouts().version(table, version(clause, context)));
  }

  private static TableVersion version(AstNode clause, AnalysisContext context) {
    Expression written = Scalars.over(clause.child(0), List.of(), context);
    Evaluator evaluator = new Evaluator(context.settings(), context.warnings());
    if (clause.is(AstKind.TOK_AS_OF_VERSION)) {
      return new TableVersion.Named(String.valueOf(evaluator.evaluate(written, Map.of())));
    }
    if (!written.type().isNumeric()
        && evaluator.evaluate(Cast.to(PrimitiveType.TIMESTAMP_LOCAL_ZONE, written), Map.of())
            instanceof Instant time) {
      return new TableVersion.AsOf(time);
    }
    throw ErrorCode.TYPE_MISMATCH.raise("FOR SYSTEM_TIME AS OF needs a timestamp");
  }
}
