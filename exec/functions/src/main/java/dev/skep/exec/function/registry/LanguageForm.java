package dev.skep.exec.function.registry;

import static dev.skep.exec.function.FunctionKind.SCALAR;
import static dev.skep.exec.function.FunctionKind.WINDOW;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.Argument;
import dev.skep.exec.function.BoundFunction;
import dev.skep.exec.function.FunctionDefinition;
import dev.skep.exec.function.FunctionKind;
import dev.skep.exec.setting.Settings;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A function that the analyzer turns into a node of its own; it is here to be described. */
record LanguageForm(FunctionKind kind, List<String> names, String doc, String example)
    implements FunctionDefinition {

  static final List<LanguageForm> ALL =
      List.of(
          scalar("= ==", "Whether a equals b.", "1 = 1.0 = true"),
          scalar("<> !=", "Whether a differs from b.", "1 <> 2 = true"),
          scalar("<", "Whether a is less than b.", "1 < 2 = true"),
          scalar("<=", "Whether a is at most b.", "2 <= 2 = true"),
          scalar(">", "Whether a is greater than b.", "1 > 2 = false"),
          scalar(">=", "Whether a is at least b.", "1 >= 2 = false"),
          scalar(
              "<=> is_not_distinct_from",
              "Whether a equals b, or both are NULL.",
              "NULL <=> NULL = true"),
          scalar(
              "and",
              "False if an operand is false, else NULL if one is NULL, else true.",
              "true AND NULL = NULL"),
          scalar(
              "or",
              "True if an operand is true, else NULL if one is NULL, else false.",
              "true OR NULL = true"),
          scalar("not !", "The opposite of a boolean.", "NOT true = false"),
          scalar("isnull", "Whether a is NULL.", "isnull(NULL) = true"),
          scalar("isnotnull", "Whether a is not NULL.", "isnotnull(NULL) = false"),
          scalar(
              "between", "Whether a lies from b to c, both included.", "2 BETWEEN 1 AND 2 = true"),
          scalar("in", "Whether a equals one of the listed values.", "2 IN (1, 2) = true"),
          scalar(
              "likeany",
              "Whether a is LIKE one of the patterns.",
              "'ab' LIKE ANY ('a%', 'c%') = true"),
          scalar(
              "likeall",
              "Whether a is LIKE all of the patterns.",
              "'ab' LIKE ALL ('a%', 'c%') = false"),
          scalar("if", "b if a is true, and else c.", "if(1 < 2, 'yes', 'no') = yes"),
          scalar(
              "case",
              "The result of the first WHEN that equals a.",
              "CASE 2 WHEN 1 THEN 'a' WHEN 2 THEN 'b' END = b"),
          scalar(
              "when",
              "The result of the first WHEN that is true.",
              "CASE WHEN 1 > 2 THEN 'a' ELSE 'b' END = b"),
          scalar(
              "coalesce nvl", "The first argument that is not NULL.", "coalesce(NULL, 1, 2) = 1"),
          scalar("nullif", "NULL if a equals b, and else a.", "nullif(1, 1) = NULL"),
          scalar(
              "grouping",
              "A bit for each listed key, set if the row's grouping set leaves the key out.",
              "grouping(x) FROM (SELECT 7 x) t GROUP BY ROLLUP (x) = 0; 1"),
          window(
              "row_number",
              "The row's place in its partition, from 1.",
              "row_number()",
              "1; 2; 3; 4"),
          window("rank", "The row's rank; ties share one and leave a gap.", "rank()", "1; 2; 2; 4"),
          window(
              "dense_rank",
              "The row's rank; ties share one and leave no gap.",
              "dense_rank()",
              "1; 2; 2; 3"),
          window(
              "percent_rank",
              "(rank - 1) / (rows - 1).",
              "percent_rank()",
              "0.0; 0.3333333333333333; 0.3333333333333333; 1.0"),
          window(
              "cume_dist",
              "The share of rows up to the row and its ties.",
              "cume_dist()",
              "0.25; 0.75; 0.75; 1.0"),
          window(
              "ntile", "Which of a equal buckets the row is in, from 1.", "ntile(2)", "1; 1; 2; 2"),
          window(
              "lead", "a in the row b (or 1) rows later, or else c.", "lead(x)", "2; 2; 5; NULL"),
          window(
              "lag",
              "a in the row b (or 1) rows earlier, or else c.",
              "lag(x, 1, 0)",
              "0; 1; 2; 2"),
          window(
              "first_value",
              "a in the frame's first row; a true b skips NULLs.",
              "first_value(x)",
              "1; 1; 1; 1"),
          window(
              "last_value",
              "a in the frame's last row; a true b skips NULLs.",
              "last_value(x)",
              "1; 2; 2; 5"));

  static Stream<String> allNames() {
    return ALL.stream().flatMap(form -> form.names.stream());
  }

  static Optional<FunctionDefinition> find(String name) {
    for (LanguageForm form : ALL) {
      if (form.names.contains(name)) {
        return Optional.of(form);
      }
    }
    return Optional.empty();
  }

  private static LanguageForm scalar(String names, String doc, String example) {
    return new LanguageForm(SCALAR, List.of(names.split(" ", -1)), doc, example);
  }

  private static LanguageForm window(String name, String doc, String call, String rows) {
    return new LanguageForm(WINDOW, List.of(name), doc, call + " OVER (ORDER BY x) = " + rows);
  }

  @Override
  public String name() {
    return names.get(0);
  }

  @Override
  public List<String> synonyms() {
    return names.subList(1, names.size());
  }

  @Override
  public BoundFunction bind(List<Argument> arguments, Settings settings) {
    throw ErrorCode.WRONG_ARGUMENTS.raise(name(), "write it as in " + example);
  }
}
