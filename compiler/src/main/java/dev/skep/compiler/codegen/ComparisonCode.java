package dev.skep.compiler.codegen;

import dev.skep.exec.hash.KeyHashes;
import dev.skep.exec.type.Layout;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.value.Int128;
import dev.skep.exec.value.Values;
import dev.skep.semantic.expression.Comparison;
import java.util.List;

/** Code that compares and hashes values of one type. */
final class ComparisonCode {
  private ComparisonCode() {}

  /** Whether the comparison holds for two values that are not NULL. */
  static String holds(Code code, Comparison.Kind kind, Value a, Value b) {
    String operator =
        switch (kind) {
          case EQUAL, NULL_SAFE_EQUAL -> " == ";
          case NOT_EQUAL -> " != ";
          default -> " " + kind + " ";
        };
    Layout layout = a.type().layout();
    if (layout == Layout.BYTES && (operator.equals(" == ") || operator.equals(" != "))) {
      String equal = code.call(Bytes.class, "equal", a.arguments(), b.arguments());
      return kind == Comparison.Kind.NOT_EQUAL ? "!" + equal : equal;
    }
    return "("
        + switch (layout) {
          case LONG -> a.word() + operator + b.word();
          case DOUBLE ->
              code.call(Values.class, "compareDoubles", a.value(), b.value()) + operator + "0";
          case WIDE ->
              code.call(Int128.class, "compare", a.arguments(), b.arguments()) + operator + "0";
          case BYTES ->
              code.call(Bytes.class, "compare", a.arguments(), b.arguments()) + operator + "0";
          case OBJECT -> code.call(Values.class, "compare", a.value(), b.value()) + operator + "0";
        }
        + ")";
  }

  /** Whether SQL's comparison is true, NULLs considered. */
  static String isTrue(Code code, Comparison.Kind kind, Value a, Value b) {
    String present = Logic.not(Value.anyNull(List.of(a, b)));
    String holds = holds(code, kind, a, b);
    String result =
        a.type().layout() == Layout.LONG
            ? Logic.all(present, holds)
            : Logic.andThen(present, holds);
    return kind == Comparison.Kind.NULL_SAFE_EQUAL
        ? Logic.any(List.of(Logic.all(a.isNull(), b.isNull()), result))
        : result;
  }

  /** A value's word for hashing, as {@link KeyHashes#word} gives it. */
  static String hashWord(Code code, Value value) {
    String word =
        switch (value.type().layout()) {
          case LONG -> value.word();
          case DOUBLE -> code.call(Values.class, "normalizedBits", value.value());
          case WIDE -> code.call(KeyHashes.class, "combine", value.arguments());
          case BYTES -> code.call(Bytes.class, "hash", value.arguments());
          case OBJECT -> code.call(Values.class, "hash", value.value());
        };
    return "(" + value.isNull() + " ? " + code.name(KeyHashes.class) + ".NULL_WORD : " + word + ")";
  }

  /** A variable that holds the combined hash of some words. */
  static String hash(Code code, List<String> words) {
    String hash = code.declare(long.class, "hash", words.isEmpty() ? "0L" : words.get(0));
    words.stream()
        .skip(1)
        .forEach(word -> code.assign(hash, code.call(KeyHashes.class, "combine", hash, word)));
    return hash;
  }
}
