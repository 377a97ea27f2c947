package dev.skep.exec.hash;

import dev.skep.exec.function.AggregateFunction;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * One aggregate's place in a group's entry.
 *
 * @param constants as in {@link CallSite}
 */
public record GroupState(Kind kind, AggregateFunction function, Map<Integer, Object> constants)
    implements Serializable {
  private static final List<DataType> SUMMED = List.of(PrimitiveType.BIGINT, PrimitiveType.DOUBLE);

  /** How the state is kept. All but the last lie in the entry's own words. */
  public enum Kind {
    COUNT,
    /** Of bigints or of doubles. */
    SUM,
    /** Two words of 128-bit sum; see {@link DecimalSumState}. */
    DECIMAL_SUM,
    /** See {@link ExtremeState}. */
    MIN,
    MAX,
    ACCUMULATOR
  }

  public static GroupState of(AggregateFunction function, Map<Integer, Object> constants) {
    DataType result = function.resultType();
    List<DataType> arguments = function.argumentTypes();
    boolean sameType = arguments.equals(List.of(result));

    Kind kind =
        switch (function.combiner()) {
          case COUNT -> Kind.COUNT;
          case SUM ->
              result instanceof DecimalType
                  ? Kind.DECIMAL_SUM
                  : sameType && SUMMED.contains(result) ? Kind.SUM : Kind.ACCUMULATOR;
          case MIN -> sameType && !result.isNested() ? Kind.MIN : Kind.ACCUMULATOR;
          case MAX -> sameType && !result.isNested() ? Kind.MAX : Kind.ACCUMULATOR;
          case OPAQUE,
              SUM_OR_ZERO,
              MEAN,
              POPULATION_VARIANCE,
              SAMPLE_VARIANCE,
              POPULATION_DEVIATION,
              SAMPLE_DEVIATION ->
              Kind.ACCUMULATOR;
        };
    return new GroupState(kind, function, constants);
  }

  /** The type in which the state crosses a shuffle. */
  public DataType partialType() {
    return switch (kind) {
      case DECIMAL_SUM ->
          new DecimalType(DecimalType.MAX_PRECISION, ((DecimalType) function.resultType()).scale());
      case ACCUMULATOR -> function.partialType();
      default -> function.resultType();
    };
  }

  int words() {
    return kind == Kind.ACCUMULATOR ? 0 : GroupLayout.words(partialType());
  }
}
