package dev.skep.exec.function.cast;

import dev.skep.exec.function.BoundFunction;
import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.UnionValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Casts that are made of other casts. */
public final class CompositeCasts {
  private CompositeCasts() {}

  /** The two halves of a cast by way of a third type. */
  public static final class Steps implements FunctionState {
    private final Converter first;
    private final Converter second;

    public Steps(CallSite site) {
      BoundFunction cast = site.function();
      DataType via = site.detail(DataType.class);
      first = new Converter(cast.argumentTypes().get(0), via, site);
      second = new Converter(via, cast.resultType(), site);
    }
  }

  /** The casts of a nested type's parts. */
  public static final class Parts implements FunctionState {
    private final List<Converter> converters = new ArrayList<>();

    public Parts(CallSite site) {
      List<DataType> targets = NestedTypes.parts(site.function().resultType());
      for (DataType source : NestedTypes.parts(site.function().argumentTypes().get(0))) {
        converters.add(new Converter(source, targets.get(converters.size()), site));
      }
    }

    /** An array's elements all use its one converter. */
    private @Nullable Object convert(int part, @Nullable Object value) {
      return converters.get(Math.min(part, converters.size() - 1)).convert(value);
    }
  }

  public static Object same(Object value) {
    return value;
  }

  public static @Nullable Object none(CastSite cast, Object value) {
    return cast.checked(null, value);
  }

  public static @Nullable Object inTwoSteps(Steps steps, Object value) {
    return steps.second.convert(steps.first.convert(value));
  }

  public static Object eachPart(Parts parts, Object value) {
    if (value instanceof UnionValue union) {
      return new UnionValue(union.tag(), parts.convert(union.tag(), union.value()));
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
      map.forEach((key, entry) -> converted.put(parts.convert(0, key), parts.convert(1, entry)));
      return converted;
    }
    List<@Nullable Object> converted = new ArrayList<>();
    for (Object element : (List<?>) value) {
      converted.add(parts.convert(converted.size(), element));
    }
    return converted;
  }
}
