package dev.skep.semantic.plan;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The kinds of {@link Operator}, for code that must know every one. A switch expression over them
 * has no default, so it stops compiling when a kind is added.
 */
public enum OperatorKind {
  SCAN(Scan.class),
  ROWS(Rows.class),
  SHARED_SCAN(SharedScan.class),
  JOIN(Join.class),
  UNION(Union.class),
  FILTER(Filter.class),
  PROJECT(Project.class),
  AGGREGATE(Aggregate.class),
  EXPAND(Expand.class),
  WINDOW(Window.class),
  SORT(Sort.class),
  TOP_N(TopN.class),
  LIMIT(Limit.class),
  DISTRIBUTE(Distribute.class),
  GENERATE(Generate.class),
  TRANSFORM(Transform.class);

  private static final Map<Class<? extends Operator>, OperatorKind> BY_CLASS = new HashMap<>();

  static {
    for (OperatorKind kind : values()) {
      BY_CLASS.put(kind.type, kind);
    }
  }

  private final Class<? extends Operator> type;

  OperatorKind(Class<? extends Operator> type) {
    this.type = type;
  }

  public static OperatorKind of(Operator node) {
    return Objects.requireNonNull(BY_CLASS.get(node.getClass()), "an operator without a kind");
  }

  Class<? extends Operator> type() {
    return type;
  }
}
