package dev.skep.exec.function.nested;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.SessionZone;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches, cuts and combines arrays. */
public final class ArrayFunctions {
  private ArrayFunctions() {}

  @Scalar(
      name = "array_contains",
      doc = "Whether b is an element of a; false if either is NULL.",
      example = "array_contains(array(1, 2), 2) = true",
      canFail = false)
  @Typed("searchType")
  public static boolean contains(@Nullable List<?> array, @Nullable Object sought) {
    if (array != null && sought != null) {
      for (Object element : array) {
        if (Values.compare(element, sought) == 0) {
          return true;
        }
      }
    }
    return false;
  }

  @Scalar(
      name = "array_remove",
      doc = "a without the elements that equal b.",
      example = "array_remove(array(1, 2, 1), 1) = [2]")
  @Typed("removalType")
  public static @Nullable List<?> remove(List<?> array, @Nullable Object unwanted) {
    return unwanted == null && !array.isEmpty()
        ? null
        : array.stream().filter(element -> Values.compare(element, unwanted) != 0).toList();
  }

  @Scalar(
      name = "array_slice",
      doc = "The c elements of a from index b; none if a ends before them.",
      example = "array_slice(array(1, 2, 3), 1, 2) = [2,3]",
      canFail = false)
  @Typed("sameType")
  public static List<?> slice(List<?> array, int start, int length) {
    return start < 0 || length < 0 || (long) start + length > array.size()
        ? List.of()
        : new ArrayList<>(array.subList(start, start + length));
  }

  @Scalar(
      name = "array_distinct",
      doc = "The first of each group of equal elements.",
      example = "array_distinct(array(2, 1, 2)) = [2,1]")
  @Typed("sameType")
  public static List<?> distinct(List<?> array) {
    return new ArrayList<>(new LinkedHashSet<>(array));
  }

  @Scalar(
      name = "array_union",
      doc = "The distinct elements of a and b.",
      example = "array_union(array(1, 2), array(2, 3)) = [1,2,3]")
  @Typed("commonType")
  public static List<?> union(List<?> a, List<?> b) {
    return Stream.concat(a.stream(), b.stream()).distinct().toList();
  }

  @Scalar(
      name = "array_intersect",
      doc = "The distinct elements of a that are in b.",
      example = "array_intersect(array(1, 2), array(2, 3)) = [2]")
  @Typed("commonType")
  public static List<?> intersect(List<?> a, List<?> b) {
    return a.stream().filter(new HashSet<>(b)::contains).distinct().toList();
  }

  @Scalar(
      name = "array_except",
      doc = "The distinct elements of a that are not in b.",
      example = "array_except(array(1, 2), array(2, 3)) = [1]")
  @Typed("commonType")
  public static List<?> except(List<?> a, List<?> b) {
    return a.stream().filter(new HashSet<Object>(b)::add).toList();
  }

  @Scalar(
      name = "array_join",
      doc = "Joins the elements with b between them. NULLs are skipped, or replaced with c.",
      example = "array_join(array(1, NULL, 3), '-', '?') = 1-?-3")
  public static @Nullable String join(
      CallSite site, SessionZone zone, List<?> array, String separator, @Nullable String forNull) {
    DataType type = ((ArrayType) site.function().argumentTypes().get(0)).element();
    StringJoiner joined = new StringJoiner(separator);
    for (Object element : array) {
      if (element != null || forNull != null) {
        joined.add(element == null ? forNull : JavaText.print(element, type, zone.id()));
      }
    }
    return array.isEmpty() ? null : joined.toString();
  }

  public static @Nullable String join(
      CallSite site, SessionZone zone, List<?> array, String separator) {
    return join(site, zone, array, separator, null);
  }

  static Signature sameType(Signature call) {
    return call.returns(call.type(0));
  }

  static Signature commonType(Signature call) {
    DataType common = call.commonType(0, 1);
    return call.takesAll(common).returns(common);
  }

  static Signature searchType(Signature call) {
    DataType common = call.commonType(call.array(0).element(), call.type(1));
    return call.takes(0, new ArrayType(common)).takes(1, common);
  }

  static Signature removalType(Signature call) {
    return sameType(searchType(call));
  }
}
