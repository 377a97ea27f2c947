package dev.skep.session.compare;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Matches the columns of two tables by name.
 *
 * @param columns the partition columns first
 * @param partitionColumns how many of them the counts are broken down by
 * @param key which of them tell that two rows belong together; none without a key
 * @param mismatches the columns that cannot be compared, each of which is a difference
 * @param remarks the columns that are compared although their types differ
 */
record ColumnPairing(
    List<ComparedColumn> columns,
    int partitionColumns,
    List<Integer> key,
    List<String> mismatches,
    List<String> remarks) {

  static ColumnPairing of(ComparedTable a, ComparedTable b, ComparisonOptions options) {
    List<String> partitioning =
        a.partitionColumns().isEmpty() ? b.partitionColumns() : a.partitionColumns();
    Set<String> names = new LinkedHashSet<>(partitioning);
    names.addAll(a.columns().keySet());
    names.addAll(b.columns().keySet());
    for (String name : options.ignored()) {
      if (!names.contains(name)) {
        throw ErrorCode.UNKNOWN_COLUMN.raise(
            name, " in --ignore" + Suggestions.didYouMean(name, names));
      }
    }
    Set<String> known = Set.copyOf(names);
    names.removeIf(name -> options.ignored().contains(name) || isChosenApart(name, a, b));
    List<ComparedColumn> columns = new ArrayList<>();
    List<String> mismatches = new ArrayList<>();
    List<String> remarks = new ArrayList<>();
    for (String name : names) {
      if (!a.columns().containsKey(name) || !b.columns().containsKey(name)) {
        Side side = a.columns().containsKey(name) ? Side.A : Side.B;
        mismatches.add("The column " + name + " is only in " + side + ".");
        continue;
      }
      Optional<ComparedColumn> column = ComparedColumn.of(name, a, b);
      column.ifPresent(columns::add);
      String types =
          "The column %s is %s in A and %s in B".formatted(name, a.type(name), b.type(name));
      if (column.isEmpty()) {
        mismatches.add(types + ", which cannot be compared.");
      } else if (!a.type(name).equals(b.type(name))) {
        remarks.add(types + "; its values are compared as " + column.get().type() + ".");
      }
    }
    List<String> compared = columns.stream().map(ComparedColumn::name).toList();
    int partitions = (int) compared.stream().filter(partitioning::contains).count();
    return new ColumnPairing(
        columns, partitions, key(options.key(), compared, partitions, known), mismatches, remarks);
  }

  /** Two different partitions are compared by their other columns. */
  private static boolean isChosenApart(String name, ComparedTable a, ComparedTable b) {
    String first = a.choice().own().get(name);
    String second = b.choice().own().get(name);
    return (first != null || second != null)
        && ((first != null && second != null)
            || !a.columns().containsKey(name)
            || !b.columns().containsKey(name));
  }

  /** A key holds within a partition. */
  private static List<Integer> key(
      List<String> named, List<String> compared, int partitions, Set<String> known) {
    for (String name : named) {
      if (!known.contains(name)) {
        throw ErrorCode.UNKNOWN_COLUMN.raise(
            name, " in --key" + Suggestions.didYouMean(name, compared));
      } else if (!compared.contains(name)) {
        throw ErrorCode.INVALID_STATEMENT.raise(
            "the key " + name + " must be a column that is compared");
      }
    }
    return IntStream.range(0, named.isEmpty() ? 0 : compared.size())
        .filter(i -> i < partitions || named.contains(compared.get(i)))
        .boxed()
        .toList();
  }
}
