package dev.skep.semantic.plan;

import dev.skep.exec.format.ScanField;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.semantic.expression.And;
import dev.skep.semantic.expression.Call;
import dev.skep.semantic.expression.Column;
import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.expression.Comparison.Kind;
import dev.skep.semantic.expression.Expression;
import dev.skep.semantic.expression.InList;
import dev.skep.semantic.expression.IsNull;
import dev.skep.semantic.expression.Literal;
import dev.skep.semantic.expression.Not;
import dev.skep.semantic.expression.Or;
import java.util.List;

/** Takes from a condition what a {@link ScanFilter} can say; any other term passes every row. */
final class ScanFilterBuilder {
  private static final ScanFilter NO_ROW = new ScanFilter.AnyOf(List.of());

  private final Scan scan;
  private boolean exact = true;

  ScanFilterBuilder(Scan scan) {
    this.scan = scan;
  }

  boolean isExact() {
    return exact;
  }

  /** The rows for which the condition is true or, if negated, false. NULL is neither. */
  ScanFilter build(Expression condition, boolean negated) {
    if (condition instanceof Not not) {
      return build(not.input(), !negated);
    } else if (condition instanceof And || condition instanceof Or) {
      return combine(
          condition.children().stream().map(part -> build(part, negated)).toList(),
          (condition instanceof And) != negated);
    } else if (condition instanceof Literal literal) {
      return Boolean.valueOf(!negated).equals(literal.value()) ? ScanFilter.EVERY_ROW : NO_ROW;
    } else if (condition instanceof IsNull test && column(test.input()) >= 0) {
      int column = column(test.input());
      return negated ? new ScanFilter.IsPresent(column) : new ScanFilter.IsMissing(column);
    } else if (condition instanceof Comparison comparison) {
      return compare(
          comparison.left() instanceof Literal ? comparison.mirrored() : comparison, negated);
    } else if (condition instanceof InList in) {
      return among(in, negated);
    } else if (condition instanceof Call call && !negated) {
      return prefix(call);
    } else if (column(condition) >= 0) {
      return new ScanFilter.Compares(column(condition), Kind.EQUAL, !negated);
    }
    return unknown();
  }

  private static ScanFilter combine(List<ScanFilter> parts, boolean all) {
    if (!all && parts.contains(ScanFilter.EVERY_ROW)) {
      return ScanFilter.EVERY_ROW;
    }
    List<ScanFilter> tests =
        parts.stream().filter(part -> !part.equals(ScanFilter.EVERY_ROW)).toList();
    if (tests.size() == 1) {
      return tests.get(0);
    }
    return all ? new ScanFilter.AllOf(tests) : new ScanFilter.AnyOf(tests);
  }

  private ScanFilter compare(Comparison comparison, boolean negated) {
    int column = column(comparison.left());
    if (column < 0 || !(comparison.right() instanceof Literal literal) || literal.value() == null) {
      return unknown();
    }
    Kind kind =
        switch (comparison.kind()) {
          case EQUAL, NULL_SAFE_EQUAL -> negated ? Kind.NOT_EQUAL : Kind.EQUAL;
          case NOT_EQUAL -> negated ? Kind.EQUAL : Kind.NOT_EQUAL;
          case LESS -> negated ? Kind.GREATER_OR_EQUAL : Kind.LESS;
          case LESS_OR_EQUAL -> negated ? Kind.GREATER : Kind.LESS_OR_EQUAL;
          case GREATER -> negated ? Kind.LESS_OR_EQUAL : Kind.GREATER;
          case GREATER_OR_EQUAL -> negated ? Kind.LESS : Kind.GREATER_OR_EQUAL;
        };
    ScanFilter test = new ScanFilter.Compares(column, kind, literal.value());
    return negated && comparison.kind() == Kind.NULL_SAFE_EQUAL
        ? new ScanFilter.AnyOf(List.of(test, new ScanFilter.IsMissing(column)))
        : test;
  }

  private ScanFilter among(InList in, boolean negated) {
    int column = column(in.value());
    if (column < 0 || !in.candidates().stream().allMatch(Literal.class::isInstance)) {
      return unknown();
    }
    List<Object> values = List.copyOf(Literal.constantsAmong(in.candidates()).values());
    if (!negated) {
      return new ScanFilter.IsAmong(column, values);
    } else if (values.size() < in.candidates().size()) {
      return NO_ROW;
    }
    return new ScanFilter.AllOf(
        values.stream()
            .<ScanFilter>map(value -> new ScanFilter.Compares(column, Kind.NOT_EQUAL, value))
            .toList());
  }

  /** What a LIKE pattern has before its first wildcard or escape. */
  private ScanFilter prefix(Call call) {
    if (!call.function().name().equals("like")
        || call.arguments().size() != 2
        || call.arguments().get(0).type() != PrimitiveType.STRING
        || column(call.arguments().get(0)) < 0
        || !(call.arguments().get(1) instanceof Literal literal
            && literal.value() instanceof Text pattern)) {
      return unknown();
    }
    int end = 0;
    while (end < pattern.length() && "%_\\".indexOf(pattern.byteAt(end)) < 0) {
      end++;
    }
    exact &= end > 0 && end == pattern.length() - 1 && pattern.byteAt(end) == '%';
    return end == 0
        ? ScanFilter.EVERY_ROW
        : new ScanFilter.StartsWith(column(call.arguments().get(0)), pattern.slice(0, end));
  }

  private ScanFilter unknown() {
    exact = false;
    return ScanFilter.EVERY_ROW;
  }

  /** The data column that an expression is, or -1. */
  private int column(Expression expression) {
    int index = expression instanceof Column column ? scan.output().indexOf(column) : -1;
    return index >= 0 && scan.fields().get(index).source() == ScanField.Source.DATA
        ? scan.fields().get(index).index()
        : -1;
  }
}
