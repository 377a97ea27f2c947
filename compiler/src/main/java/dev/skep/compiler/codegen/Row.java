package dev.skep.compiler.codegen;

import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The current row at a point of a generated loop: where each column's value is to be had. A column
 * that lies in a batch is loaded where it is first used, or never.
 */
public final class Row {
  /** A column of a track's batch. */
  record Stored(BatchCursor track, int column) {}

  private final Code code;
  private final Predicate<Column> needed;
  private final Map<Column, Stored> stored = new HashMap<>();
  private final Map<Column, Value> computed = new HashMap<>();
  private final List<BatchCursor> tracks = new ArrayList<>();
  private boolean oncePerEntry;

  Row(Code code, Predicate<Column> needed) {
    this.code = code;
    this.needed = needed;
  }

  Code code() {
    return code;
  }

  /** Whether anything further down the pipeline uses a column. */
  boolean needs(Column column) {
    return needed.test(column);
  }

  /** Whether the code from here on already runs only once for each entry of a dictionary. */
  boolean isOncePerEntry() {
    return oncePerEntry;
  }

  void setOncePerEntry() {
    oncePerEntry = true;
  }

  List<BatchCursor> tracks() {
    return tracks;
  }

  /** Makes a batch's columns part of the row. */
  BatchCursor addTrack(String batch, String selection, String row, List<Column> columns) {
    BatchCursor track = new BatchCursor(tracks.size(), batch, selection, row);
    tracks.add(track);
    for (int i = 0; i < columns.size(); i++) {
      stored.put(columns.get(i), new Stored(track, i));
    }
    return track;
  }

  /** Forgets the last track, whose block has ended. */
  void dropTrack() {
    tracks.remove(tracks.size() - 1);
  }

  void define(Column column, Value value) {
    computed.put(column, value);
  }

  void define(Column column, Expression expression) {
    Stored source = expression instanceof Column other ? stored.get(other) : null;
    if (source != null) {
      stored.put(column, source);
    } else {
      define(column, evaluate(expression));
    }
  }

  Optional<Stored> storage(Column column) {
    return Optional.ofNullable(stored.get(column));
  }

  Value column(Column column) {
    Stored source = stored.get(column);
    if (source != null) {
      return code.remember(column, () -> source.track().load(code, source.column(), column.type()));
    }
    return Objects.requireNonNull(
        computed.get(column), () -> "the pipeline has no column " + column);
  }

  Value evaluate(Expression expression) {
    return new ExpressionCompiler(this).compile(expression);
  }

  List<Value> evaluateAll(List<? extends Expression> expressions) {
    return expressions.stream().map(this::evaluate).toList();
  }

  /** A Java condition that holds when the expression is true. */
  String test(Expression condition) {
    return new ConditionCompiler(this).test(condition);
  }
}
