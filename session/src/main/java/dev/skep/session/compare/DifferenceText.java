package dev.skep.session.compare;

import dev.skep.exec.value.Text;
import dev.skep.semantic.ddl.show.SqlText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the counts and examples of a comparison, and ends with the verdict. */
final class DifferenceText {
  private static final int MOST_PARTITIONS = 100;
  private static final int LONGEST_VALUE = 100;

  private final Differences found;
  private final ColumnPairing pairing;
  private final boolean keyed;
  private final StringBuilder text = new StringBuilder();

  DifferenceText(Differences found) {
    this.found = found;
    this.pairing = found.pairing;
    this.keyed = !pairing.key().isEmpty();
  }

  ComparisonReport report(TableChoice a, TableChoice b) {
    PartitionCounts total = found.total();
    text.append("A: %s, %s\n".formatted(a.label(), count(total.rows[0], "row")));
    text.append("B: %s, %s\n".formatted(b.label(), count(total.rows[1], "row")));
    pairing.mismatches().forEach(line -> text.append(line).append('\n'));
    pairing.remarks().forEach(line -> text.append(line).append('\n'));
    if (pairing.partitionColumns() > 0 && !found.partitions.isEmpty()) {
      partitions();
    }
    if (total.differs()) {
      columns();
      examples();
    }
    List<String> verdict = new ArrayList<>();
    if (!pairing.mismatches().isEmpty()) {
      verdict.add(count(pairing.mismatches().size(), "column") + " not compared");
    }
    if (total.differs()) {
      verdict.add(
          "%s only in A, %d only in B".formatted(count(total.only[0], "row"), total.only[1]));
      if (keyed) {
        verdict.add(total.changed + " changed");
      }
    }
    text.append(verdict.isEmpty() ? "EQUAL" : "DIFFERENT: " + String.join(", ", verdict));
    return new ComparisonReport(verdict.isEmpty(), text.append('\n').toString());
  }

  /** Those that differ come first. */
  private void partitions() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("partition", "rows in A", "rows in B", "only in A", "only in B", "changed"));
    List<PartitionCounts> sorted = new ArrayList<>(found.partitions.values());
    sorted.sort(Comparator.comparing(each -> !each.differs()));
    if (sorted.size() > MOST_PARTITIONS) {
      List<PartitionCounts> hidden = sorted.subList(MOST_PARTITIONS, sorted.size());
      PartitionCounts rest = new PartitionCounts(hidden.size() + " more");
      hidden.forEach(rest::add);
      hidden.clear();
      sorted.add(rest);
    }
    for (PartitionCounts each : sorted) {
      rows.add(
          Stream.of(each.name, each.rows[0], each.rows[1], each.only[0], each.only[1], each.changed)
              .map(String::valueOf)
              .toList());
    }
    table(rows.stream().map(row -> row.subList(0, keyed ? 6 : 5)).toList());
  }

  private void columns() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        keyed
            ? List.of("column", "changed")
            : List.of("column", "values only in A", "values only in B"));
    for (int i = 0; i < pairing.columns().size(); i++) {
      String name = pairing.columns().get(i).name();
      if (!keyed) {
        long[] counts = found.unmatchedValues.get(i).counts();
        String about = found.unmatchedValues.get(i).isEstimate() ? "about " : "";
        if (counts[0] + counts[1] > 0) {
          rows.add(List.of(name, about + counts[0], about + counts[1]));
        }
      } else if (found.changedColumns[i] > 0) {
        rows.add(List.of(name, String.valueOf(found.changedColumns[i])));
      }
    }
    if (rows.size() > 1) {
      table(rows);
    }
  }

  private void examples() {
    for (Differences.Change change : found.changes) {
      text.append("changed: ").append(values(change.a(), pairing.key())).append('\n');
      for (int column : change.columns()) {
        String a = value(change.a(), column);
        String b = value(change.b(), column);
        int from =
            Math.max(0, Arrays.mismatch(a.toCharArray(), b.toCharArray()) - LONGEST_VALUE / 2);
        text.append(
            "  %s: %s in A, %s in B\n"
                .formatted(pairing.columns().get(column).name(), cut(a, from), cut(b, from)));
      }
    }
    List<Integer> all = IntStream.range(0, pairing.columns().size()).boxed().toList();
    found.singles.stream()
        .map(
            row ->
                "only in %s: %s%s\n"
                    .formatted(
                        row.side,
                        values(row, all),
                        row.unmatched > 1 ? " (" + row.unmatched + " times)" : ""))
        .sorted()
        .forEach(text::append);
  }

  private String values(RowCopies row, List<Integer> columns) {
    return columns.stream()
        .map(i -> pairing.columns().get(i).name() + "=" + cut(value(row, i), 0))
        .collect(Collectors.joining(", "));
  }

  /** Text is quoted, so that spaces, control characters and the word NULL show. */
  private String value(RowCopies row, int column) {
    if (row.values.get(column) instanceof Text bytes) {
      return pairing.columns().get(column).type().isCharacter()
          ? SqlText.string(bytes.toString())
          : "0x" + HexFormat.of().formatHex(bytes.toByteArray());
    }
    return found.print(row.values, column);
  }

  private static String cut(String value, int from) {
    int end = Math.min(value.length(), from + LONGEST_VALUE);
    return (from > 0 ? "..." : "")
        + value.substring(from, end)
        + (end < value.length() ? "..." : "");
  }

  private void table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(0));
    for (List<String> row : rows) {
      text.append("  ").append(row.get(0)).append(" ".repeat(widths[0] - row.get(0).length()));
      for (int i = 1; i < widths.length; i++) {
        text.append(" ".repeat(2 + widths[i] - row.get(i).length())).append(row.get(i));
      }
      text.append('\n');
    }
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
