package dev.skep.compiler.codegen;

import dev.skep.exec.kernel.DictionaryCallCache;
import dev.skep.exec.kernel.DictionaryFilterCache;
import dev.skep.exec.kernel.RowCollector;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Layout;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Generates tests and calls that depend on one string of the input alone. In a batch that has a
 * dictionary they run once for each entry, and in any other once for each row.
 *
 * @param vector the variable that holds the string's vector
 */
record DictionaryCode(Row row, String vector) {
  /** Whether equal strings in one column are sure to give the expression equal values. */
  static boolean appliesTo(Expression expression) {
    Set<Column> columns = expression.columns();
    return columns.size() == 1
        && columns.iterator().next().type().layout() == Layout.BYTES
        && expression.deterministic();
  }

  static Optional<DictionaryCode> of(Row row, Expression expression) {
    if (row.isOncePerEntry() || !appliesTo(expression)) {
      return Optional.empty();
    }
    Column column = expression.columns().iterator().next();
    return row.storage(column)
        .filter(stored -> stored.track().number() == RowCollector.INPUT_TRACK)
        .map(
            stored ->
                new DictionaryCode(
                    row, stored.track().vector(row.code(), stored.column(), column.type())));
  }

  /**
   * A Java condition that holds when the expression is true. Nothing else may use the row.
   *
   * @param resource the index of a {@link DictionaryFilterCache}
   */
  String test(Expression condition, int resource) {
    Code code = row.code();
    String type = code.name(DictionaryFilterCache.class);
    String cache = code.reference(DictionaryFilterCache.class, "cache", resource);
    String verdicts = code.hoist(byte[].class, "verdicts", cache + ".of(" + vector + ")");
    String entry =
        entry(vector + ".codes", code.hoist(int.class, "nullEntry", vector + ".starts.length"));
    String known = verdicts + "[" + entry + "]";
    String verdict =
        code.declare(byte.class, "verdict", entry + " < 0 ? " + type + ".UNKNOWN : " + known);
    row.setOncePerEntry();
    code.when(
        verdict + " == " + type + ".UNKNOWN",
        () -> {
          String added = cache + ".warnings.added()";
          String before = code.declare(long.class, "warnings", added);
          code.assign(
              verdict, row.test(condition) + " ? " + type + ".PASSED : " + type + ".FAILED");
          code.when(
              entry + " >= 0 && " + added + " == " + before, () -> code.assign(known, verdict));
        });
    return verdict + " == " + type + ".PASSED";
  }

  /** The result of a call whose arguments have been evaluated. It is not in the OBJECT layout. */
  Value call(DataType type, Supplier<Value> call) {
    Code code = row.code();
    String cache =
        code.resource(DictionaryCallCache.class, "cache", new DictionaryCallCache.Fresh());
    String entry = entry(cache + ".entries(" + vector + ")", "-1");
    Value result = Value.declare(code, type);
    code.when(
        entry + " >= 0 && " + cache + ".knows(" + entry + ")",
        () -> result.assign(code, kept(type, cache, entry)),
        () -> {
          result.assign(code, call.get());
          code.when(
              entry + " >= 0",
              () ->
                  code.line(
                      "%s.keep(%s, %s, %s);"
                          .formatted(cache, entry, result.isNull(), toKeep(result))));
        });
    return result;
  }

  /** A variable with the row's entry, or -1 where there is no dictionary. */
  private String entry(String source, String forNull) {
    Code code = row.code();
    String at = row.tracks().get(RowCollector.INPUT_TRACK).row();
    String codes = code.hoist(int[].class, "codes", source);
    String nulls = code.hoist(boolean[].class, "nulls", vector + ".nulls");
    return code.declare(
        int.class,
        "entry",
        "%1$s == null ? -1 : %2$s != null && %2$s[%3$s] ? %4$s : %1$s[%3$s]"
            .formatted(codes, nulls, at, forNull));
  }

  private String toKeep(Value result) {
    return switch (result.type().layout()) {
      case LONG -> result.word() + ", 0L";
      case DOUBLE -> row.code().call(Double.class, "doubleToRawLongBits", result.value()) + ", 0L";
      case WIDE, BYTES -> result.arguments();
      case OBJECT -> throw new IllegalArgumentException(result.type().toString());
    };
  }

  private Value kept(DataType type, String cache, String entry) {
    String first = cache + ".first(" + entry + ")";
    String second = cache + ".second(" + entry + ")";
    return new Value(
        type,
        cache + ".isNull(" + entry + ")",
        switch (type.layout()) {
          case LONG -> List.of(type == PrimitiveType.BOOLEAN ? first + " != 0L" : first);
          case DOUBLE -> List.of(row.code().call(Double.class, "longBitsToDouble", first));
          case WIDE -> List.of(first, second);
          case BYTES -> List.of(cache + ".text()", "(int) " + first, "(int) " + second);
          case OBJECT -> throw new IllegalArgumentException(type.toString());
        });
  }
}
