package dev.skep.semantic.plan;

/**
 * Skips {@code offset} rows and keeps the next {@code count}, in the input's order if it has one.
 */
public record Limit(long offset, long count, Operator input) implements UnaryNode {
  @Override
  public Limit withInput(Operator input) {
    return new Limit(offset, count, input);
  }

  @Override
  public String describe() {
    return "Limit " + count + (offset == 0 ? "" : " offset " + offset);
  }
}
