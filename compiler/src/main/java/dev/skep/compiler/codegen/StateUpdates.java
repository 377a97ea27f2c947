package dev.skep.compiler.codegen;

import dev.skep.exec.hash.DecimalSumState;
import dev.skep.exec.hash.GroupLayout;
import dev.skep.exec.hash.GroupState;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.semantic.expression.Comparison;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Generates the updates of one group's aggregate states. */
final class StateUpdates {
  private final Code code;
  private final GroupEntry entry;
  private final GroupLayout layout;

  /** The row's "seen" bits by word, gathered in locals so that the entry is written only once. */
  private final Map<Integer, String> seenBits = new TreeMap<>();

  StateUpdates(Code code, GroupEntry entry, GroupLayout layout) {
    this.code = code;
    this.entry = entry;
    this.layout = layout;
    for (int state = 0; state < layout.states().size(); state++) {
      if (kind(state) != GroupState.Kind.COUNT && kind(state) != GroupState.Kind.ACCUMULATOR) {
        seenBits.computeIfAbsent(
            layout.seenOffset(state), word -> code.declare(long.class, "seen", entry.word(word)));
      }
    }
  }

  /** Adds a row's arguments. */
  void add(int state, List<Value> arguments) {
    switch (kind(state)) {
      case COUNT ->
          code.when(Logic.not(Value.anyNull(arguments)), () -> code.line(word(state, 0) + "++;"));
      case ACCUMULATOR ->
          accumulator(
              "accumulate",
              state,
              Boxes.array(
                  code,
                  Object.class,
                  arguments.stream().map(value -> Boxes.retained(code, value)).toList()));
      default -> fold(state, arguments.get(0));
    }
  }

  /** Adds a partial state. */
  void merge(int state, Value partial) {
    switch (kind(state)) {
      case COUNT -> code.line(word(state, 0) + " += " + partial.value() + ";");
      case ACCUMULATOR -> accumulator("merge", state, Boxes.retained(code, partial));
      default -> fold(state, partial);
    }
  }

  void finish() {
    seenBits.forEach((word, bits) -> code.assign(entry.word(word), bits));
  }

  private void accumulator(String method, int state, String argument) {
    code.line(
        entry.table()
            + "."
            + method
            + "("
            + entry.offset()
            + ", "
            + layout.stateOffset(state)
            + ", "
            + argument
            + ");");
  }

  /** Sums, minimums and maximums take a partial state just as they take a value. */
  private void fold(int state, Value value) {
    String seen = seenBits.get(layout.seenOffset(state));
    String bit = "1L << " + (state % Long.SIZE);
    code.when(
        value.notNull(),
        () -> {
          switch (kind(state)) {
            case SUM ->
                store(
                    state,
                    Value.of(
                        value.type(),
                        Logic.FALSE,
                        held(state, value.type()).value() + " + " + value.value()));
            case DECIMAL_SUM ->
                code.line(
                    code.call(
                            DecimalSumState.class,
                            "add",
                            entry.entries(),
                            entry.offset() + " + " + layout.stateOffset(state),
                            value.arguments())
                        + ";");
            default -> {
              Comparison.Kind better =
                  kind(state) == GroupState.Kind.MIN
                      ? Comparison.Kind.LESS
                      : Comparison.Kind.GREATER;
              code.when(
                  "("
                      + seen
                      + " & "
                      + bit
                      + ") == 0L || "
                      + ComparisonCode.holds(code, better, value, held(state, value.type())),
                  () -> store(state, value));
            }
          }
          code.line(seen + " |= " + bit + ";");
        });
  }

  private Value held(int state, DataType type) {
    return switch (type.layout()) {
      case DOUBLE ->
          Value.of(type, Logic.FALSE, code.call(Double.class, "longBitsToDouble", word(state, 0)));
      case WIDE -> Value.of(type, Logic.FALSE, word(state, 0), word(state, 1));
      default -> Value.of(PrimitiveType.BIGINT, Logic.FALSE, word(state, 0));
    };
  }

  private void store(int state, Value value) {
    switch (value.type().layout()) {
      case DOUBLE ->
          code.assign(
              word(state, 0), code.call(Double.class, "doubleToRawLongBits", value.value()));
      case WIDE -> {
        code.assign(word(state, 0), value.high());
        code.assign(word(state, 1), value.low());
      }
      default -> code.assign(word(state, 0), value.word());
    }
  }

  private String word(int state, int index) {
    return entry.word(layout.stateOffset(state) + index);
  }

  private GroupState.Kind kind(int state) {
    return layout.states().get(state).kind();
  }
}
