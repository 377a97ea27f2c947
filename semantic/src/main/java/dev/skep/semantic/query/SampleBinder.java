package dev.skep.semantic.query;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.plan.Filter;
import dev.skep.semantic.plan.Limit;
import dev.skep.semantic.typing.FunctionResolver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds TABLESAMPLE. */
final class SampleBinder {
  private static final int PERCENT_SEED = 0;

  private SampleBinder() {}

  /**
   * @param table what is sampled, unless it is a named query
   */
  static Relation bind(
      @Nullable AstNode sample, Relation input, @Nullable Table table, BindingContext environment) {
    if (sample == null) {
      return input;
    }
    if (sample.is(AstKind.TOK_TABLEBUCKETSAMPLE)) {
      return input.with(
          new Filter(
              ExpressionBinder.at(sample, () -> inBucket(sample, input, table, environment)),
              input.plan()));
    }
    AstNode amount = sample.last();
    return switch (sample.child(0).kind()) {
      case TOK_ROWCOUNT -> input.with(new Limit(0, SelectBinder.wholeNumber(amount), input.plan()));
      case TOK_PERCENT ->
          input.with(new Filter(byChance(amount, environment.functions()), input.plan()));
      default -> throw ErrorCode.UNSUPPORTED.at(amount.position(), "TABLESAMPLE by length");
    };
  }

  private static Expression byChance(AstNode percent, FunctionResolver functions) {
    double share = Double.parseDouble(percent.text()) / 100;
    if (share > 1) {
      throw ErrorCode.INVALID_STATEMENT.at(percent.position(), "a sample is at most 100 percent");
    }
    return new Comparison(
        Comparison.Kind.LESS,
        functions.call("rand", Literal.of(PERCENT_SEED)),
        new Literal(share, PrimitiveType.DOUBLE));
  }

  /** BUCKET x OUT OF y keeps the rows that a table of y buckets would put in the xth. */
  private static Expression inBucket(
      AstNode sample, Relation input, @Nullable Table table, BindingContext environment) {
    long bucket = SelectBinder.wholeNumber(sample.child(0));
    long count = SelectBinder.wholeNumber(sample.child(1));
    if (bucket < 1 || bucket > count) {
      throw ErrorCode.INVALID_STATEMENT.raise("the bucket must be from 1 to " + count);
    }
    List<Expression> keys = environment.over(input.entries()).bindAll(sample.from(2));
    if (keys.isEmpty()) {
      Bucketing bucketing = table == null ? null : table.storage().bucketing();
      if (bucketing == null) {
        throw ErrorCode.INVALID_STATEMENT.raise("a table without buckets needs ON in TABLESAMPLE");
      }
      keys =
          bucketing.columns().stream()
              .flatMap(name -> input.entries().stream().filter(entry -> entry.name().equals(name)))
              .map(Scope.Entry::value)
              .toList();
    }
    FunctionResolver functions = environment.functions();
    Expression hash =
        functions.call(
            table != null && table.bucketingVersion() == 2 ? "murmur_hash" : "hash", keys);
    Expression number =
        functions.call(
            "%", functions.call("&", hash, Literal.of(Integer.MAX_VALUE)), Literal.of(count));
    return environment.comparisons().compare(Comparison.Kind.EQUAL, number, Literal.of(bucket - 1));
  }
}
