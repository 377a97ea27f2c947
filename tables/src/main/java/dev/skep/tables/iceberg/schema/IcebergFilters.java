package dev.skep.tables.iceberg.schema;

import dev.skep.semantic.expression.Comparison;
import dev.skep.semantic.plan.ScanFilter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BinaryOperator;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.FixedType;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Turns a scan's filter into Iceberg's predicate. Iceberg orders NULL first and -0.0 below 0.0, and
 * leaves NaN out of its bounds, so each test says what it wants of those.
 */
public final class IcebergFilters {
  private final Schema schema;
  private final Schema target;
  private boolean exact = true;

  private IcebergFilters(Schema schema, Schema target) {
    this.schema = schema;
    this.target = target;
  }

  /** A predicate that holds for at least the filter's rows. */
  public static Expression inclusive(ScanFilter filter, Schema schema) {
    return inclusive(filter, schema, schema);
  }

  /** The same in the names of another of the table's schemas. */
  public static Expression inclusive(ScanFilter filter, Schema schema, Schema target) {
    return new IcebergFilters(schema, target).convert(filter);
  }

  /** The predicate that holds for just the filter's rows, if there is one. */
  public static Optional<Expression> exact(ScanFilter filter, Schema schema) {
    IcebergFilters converter = new IcebergFilters(schema, schema);
    Expression predicate = converter.convert(filter);
    return converter.exact ? Optional.of(predicate) : Optional.empty();
  }

  /**
   * The predicate for the partition that rows with these values are written to, if its columns can
   * hold them. Unlike a scan's filter it needs no order, and takes a value as it would be stored.
   *
   * @param values equalities and tests for NULL, on columns that are partition fields as they are
   */
  public static Optional<Expression> partition(ScanFilter values, Schema schema) {
    IcebergFilters converter = new IcebergFilters(schema, schema);
    Expression predicate = converter.asStored(values);
    return converter.exact ? Optional.of(predicate) : Optional.empty();
  }

  private Expression asStored(ScanFilter filter) {
    if (filter instanceof ScanFilter.AllOf all) {
      return all.parts().stream()
          .map(this::asStored)
          .reduce(Expressions.alwaysTrue(), Expressions::and);
    }
    if (!(filter instanceof ScanFilter.Compares test)) {
      return convert(filter);
    }
    NestedField field = schema.columns().get(test.column());
    Object value;
    try {
      value = Objects.requireNonNull(IcebergValues.toIceberg(field.type(), test.value()));
    } catch (RuntimeException noValueOfTheType) {
      return unknown();
    }
    if (value instanceof Number number && Double.isNaN(number.doubleValue())) {
      return Expressions.isNaN(field.name());
    } else if ((value instanceof UUID
            && !value.toString().equalsIgnoreCase(test.value().toString()))
        || (field.type() instanceof FixedType fixed
            && ((ByteBuffer) value).remaining() != fixed.length())) {
      return unknown();
    }
    return Expressions.and(
        Expressions.notNull(field.name()),
        field.type().typeId() == Type.TypeID.TIMESTAMP_NANO
            ? Expressions.predicate(
                Expression.Operation.EQ, field.name(), Expressions.nanos((Long) value))
            : Expressions.in(field.name(), equalTo(value)));
  }

  private Expression convert(ScanFilter filter) {
    if (filter instanceof ScanFilter.AllOf all) {
      return join(all.parts(), Expressions::and, Expressions.alwaysTrue());
    } else if (filter instanceof ScanFilter.AnyOf any) {
      return join(any.parts(), Expressions::or, Expressions.alwaysFalse());
    } else if (filter instanceof ScanFilter.Compares test) {
      return compare(field(test.column()), test.kind(), test.value());
    } else if (filter instanceof ScanFilter.IsAmong test) {
      return among(field(test.column()), test.values());
    } else if (filter instanceof ScanFilter.StartsWith test) {
      NestedField field = field(test.column());
      return field != null && literal(field.type(), test.prefix()) instanceof String prefix
          ? Expressions.startsWith(field.name(), prefix)
          : unknown();
    } else if (filter instanceof ScanFilter.IsMissing test) {
      NestedField field = field(test.column());
      return field == null ? unknown() : Expressions.isNull(field.name());
    }
    NestedField field = field(((ScanFilter.IsPresent) filter).column());
    return field == null ? unknown() : Expressions.notNull(field.name());
  }

  /** A balanced tree, since Iceberg walks it by recursion. */
  private Expression join(
      List<ScanFilter> parts, BinaryOperator<Expression> operator, Expression ofNone) {
    if (parts.size() < 2) {
      return parts.isEmpty() ? ofNone : convert(parts.get(0));
    }
    int half = parts.size() / 2;
    return operator.apply(
        join(parts.subList(0, half), operator, ofNone),
        join(parts.subList(half, parts.size()), operator, ofNone));
  }

  private Expression compare(@Nullable NestedField field, Comparison.Kind kind, Object boxed) {
    Object value = field == null ? null : literal(field.type(), boxed);
    if (field == null || value == null) {
      return unknown();
    }
    String name = field.name();
    List<Object> equal = equalTo(value);
    Object lowest = equal.get(0);
    Object highest = equal.get(equal.size() - 1);
    Expression test =
        switch (kind) {
          case EQUAL, NULL_SAFE_EQUAL -> Expressions.in(name, equal);
          case NOT_EQUAL -> Expressions.notIn(name, equal);
          case LESS -> Expressions.lessThan(name, lowest);
          case LESS_OR_EQUAL -> Expressions.lessThanOrEqual(name, highest);
          case GREATER -> Expressions.greaterThan(name, highest);
          case GREATER_OR_EQUAL -> Expressions.greaterThanOrEqual(name, lowest);
        };
    if (kind.holds(1) && (value instanceof Double || value instanceof Float)) {
      test = Expressions.or(test, Expressions.isNaN(name));
    }
    return Expressions.and(Expressions.notNull(name), test);
  }

  private Expression among(@Nullable NestedField field, List<Object> boxed) {
    if (field == null) {
      return unknown();
    }
    List<Object> values = new ArrayList<>();
    for (Object each : boxed) {
      Object value = literal(field.type(), each);
      if (value == null) {
        return unknown();
      }
      values.addAll(equalTo(value));
    }
    return Expressions.and(Expressions.notNull(field.name()), Expressions.in(field.name(), values));
  }

  private static List<Object> equalTo(Object value) {
    if (value instanceof Double number && number == 0) {
      return List.of(-0.0, 0.0);
    }
    return value instanceof Float number && number == 0 ? List.of(-0f, 0f) : List.of(value);
  }

  /** Null unless Iceberg has just this value, and orders it as Skep does. */
  private static @Nullable Object literal(Type type, Object boxed) {
    if (boxed instanceof Number number && Double.isNaN(number.doubleValue())) {
      return null;
    }
    try {
      Object value = IcebergValues.toIceberg(type, boxed);
      if (!boxed.equals(IcebergValues.toSkep(type, value))) {
        return null;
      }
      return switch (type.typeId()) {
        case UUID, TIME, FIXED -> null;
        // Iceberg takes a number for microseconds.
        case TIMESTAMP_NANO -> {
          long nanos = (Long) Objects.requireNonNull(value);
          yield nanos % 1000 == 0 ? Long.valueOf(nanos / 1000) : null;
        }
        default -> value;
      };
    } catch (RuntimeException noValueOfTheType) {
      return null;
    }
  }

  /** The column in the target schema, unless it is nested or has another type there. */
  private @Nullable NestedField field(int column) {
    NestedField own = schema.columns().get(column);
    NestedField field = target.findField(own.fieldId());
    return field != null && field.type().isPrimitiveType() && field.type().equals(own.type())
        ? field
        : null;
  }

  private Expression unknown() {
    exact = false;
    return Expressions.alwaysTrue();
  }
}
