package dev.skep.compiler.codegen;

import java.util.List;

/** Builds Java conditions, leaving out what is known to be true or false. */
final class Logic {
  static final String TRUE = "true";
  static final String FALSE = "false";

  private Logic() {}

  static String not(String condition) {
    return switch (condition) {
      case TRUE -> FALSE;
      case FALSE -> TRUE;
      default -> condition.matches("[\\w\\[\\]]+") ? "!" + condition : "!(" + condition + ")";
    };
  }

  /** True if any is; all are evaluated. */
  static String any(List<String> conditions) {
    return join(conditions, " | ", FALSE, TRUE);
  }

  /** True if all are; all are evaluated, which spares a branch. */
  static String all(String... conditions) {
    return join(List.of(conditions), " & ", TRUE, FALSE);
  }

  /** True if both are; the second is evaluated only after the first. */
  static String andThen(String first, String second) {
    return join(List.of(first, second), " && ", TRUE, FALSE);
  }

  private static String join(
      List<String> conditions, String operator, String neutral, String decisive) {
    List<String> open =
        conditions.stream().filter(condition -> !condition.equals(neutral)).distinct().toList();
    if (open.isEmpty() || open.contains(decisive)) {
      return open.isEmpty() ? neutral : decisive;
    }
    return open.size() == 1 ? open.get(0) : "(" + String.join(operator, open) + ")";
  }
}
