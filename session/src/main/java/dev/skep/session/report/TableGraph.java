package dev.skep.session.report;

import dev.skep.compiler.explain.Figures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which tables and folders the run made of which, in SVG. */
final class TableGraph {
  /** More could not be read, and would take long to lay out. */
  private static final int MOST_TABLES = 300;

  private static final int HEIGHT = 20;
  private static final int STEP_Y = HEIGHT + 5;
  private static final int GAP = 44;
  private static final double LETTER = 6.65;
  private static final int LABEL_LENGTH = 30;
  private static final int TIME_WIDTH = 52;

  private record Box(String name, int x, int y, int width) {}

  private final Map<String, Set<String>> sources = new LinkedHashMap<>();
  private final Map<String, List<ReportEntry>> writers = new HashMap<>();
  private final Map<String, Box> boxes = new LinkedHashMap<>();
  private final int tables;

  TableGraph(List<ReportEntry> entries) {
    for (ReportEntry entry : entries) {
      entry.reads().forEach(read -> sources.putIfAbsent(read, new LinkedHashSet<>()));
      for (String written : entry.writes()) {
        Set<String> read = sources.computeIfAbsent(written, name -> new LinkedHashSet<>());
        read.addAll(entry.reads());
        read.remove(written);
        writers.computeIfAbsent(written, name -> new ArrayList<>()).add(entry);
      }
    }
    tables = sources.size();
    keepTheNotable();
    layOut();
  }

  Html render() {
    if (boxes.isEmpty()) {
      return Html.NONE;
    }
    return Html.section(
        "Tables",
        Html.of(
            "<p class=\"muted\">%s, with the time spent writing each. Rows flow to the right;"
                + " point at a table to see its edges.</p><div class=\"scroll\">"
                + "<svg class=\"tables\" role=\"img\" aria-label=\"The graph of tables\""
                + " viewBox=\"0 0 %s %s\" style=\"max-width:%2$spx;min-width:calc(%2$spx * 0.8)\">"
                + "%s\n%s</svg></div>",
            boxes.size() == tables
                ? Html.count(tables, "table")
                : boxes.size() + " of " + tables + " tables, the failed and slowest first",
            boxes.values().stream().mapToInt(box -> box.x() + box.width()).max().orElse(0) + 2,
            boxes.values().stream().mapToInt(Box::y).max().orElse(0) + HEIGHT + 2,
            Html.each(boxes.values(), to -> path("edges", inputs(to).map(from -> edge(from, to)))),
            Html.each(boxes.values(), this::node)));
  }

  private void keepTheNotable() {
    Set<String> kept = new HashSet<>();
    sources.keySet().stream()
        .sorted(Comparator.comparing(this::verdict).thenComparing(this::time).reversed())
        .flatMap(
            name -> Stream.concat(Stream.of(name), sources.getOrDefault(name, Set.of()).stream()))
        .distinct()
        .limit(MOST_TABLES)
        .forEach(kept::add);
    sources.keySet().retainAll(kept);
    sources.values().forEach(read -> read.retainAll(kept));
  }

  private void layOut() {
    LayeredLayout layout = new LayeredLayout(sources);
    int[] widths = new int[sources.size()];
    for (String name : sources.keySet()) {
      int column = layout.cellOf(name).column();
      int width = (int) (label(name).length() * LETTER) + 14;
      widths[column] =
          Math.max(widths[column], width + (writers.containsKey(name) ? TIME_WIDTH : 0));
    }
    int[] lefts = new int[widths.length];
    for (int column = 1; column < lefts.length; column++) {
      lefts[column] = lefts[column - 1] + widths[column - 1] + GAP;
    }
    for (String name : sources.keySet()) {
      LayeredLayout.Cell cell = layout.cellOf(name);
      boxes.put(
          name,
          new Box(name, lefts[cell.column()] + 1, cell.row() * STEP_Y + 1, widths[cell.column()]));
    }
  }

  /** It carries its own edges once more, which the style sheet shows while it is pointed at. */
  private Html node(Box box) {
    Stream<String> edges =
        Stream.concat(
            inputs(box).map(from -> edge(from, box)),
            boxes.values().stream()
                .filter(to -> sources.getOrDefault(to.name(), Set.of()).contains(box.name()))
                .map(to -> edge(box, to)));
    List<ReportEntry> written = writers(box.name());
    Html shape =
        Html.of(
            "<title>%s</title>%s<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" rx=\"4\"/>"
                + "<text x=\"%s\" y=\"%s\">%s</text>"
                + "<text class=\"time\" x=\"%s\" y=\"%8$s\">%s</text>",
            box.name()
                + (written.isEmpty()
                    ? ""
                    : ", written by " + Html.count(written.size(), "statement")),
            path("own", edges),
            box.x(),
            box.y(),
            box.width(),
            HEIGHT,
            box.x() + 7,
            box.y() + 14,
            label(box.name()),
            box.x() + box.width() - 6,
            written.isEmpty() ? "" : Figures.time(time(box.name())));
    return written.stream()
        .max(Comparator.comparing(ReportEntry::verdict).thenComparing(ReportEntry::time))
        .map(
            entry ->
                Html.of(
                    "<a href=\"#s%s\" class=\"%s\">%s</a>\n",
                    entry.number(), entry.verdict().style(), shape))
        .orElse(Html.of("<g>%s</g>\n", shape));
  }

  private Stream<Box> inputs(Box box) {
    return sources.getOrDefault(box.name(), Set.of()).stream().map(boxes::get);
  }

  private static Html path(String style, Stream<String> edges) {
    String strokes = edges.collect(Collectors.joining());
    return strokes.isEmpty() ? Html.NONE : Html.of("<path class=\"%s\" d=\"%s\"/>", style, strokes);
  }

  private static String edge(Box from, Box to) {
    int x = from.x() + from.width();
    int y = from.y() + HEIGHT / 2;
    int toY = to.y() + HEIGHT / 2;
    int bend = Math.max(GAP, to.x() - x) / 2;
    return "M%s %sC%s %2$s %s %s %s %5$sm-5 -3l5 3l-5 3"
        .formatted(x, y, x + bend, to.x() - bend, toY, to.x());
  }

  /** The end of a long name tells it apart best. */
  private static String label(String name) {
    String plain = name.replaceFirst("^default\\.", "");
    return plain.length() <= LABEL_LENGTH
        ? plain
        : "…" + plain.substring(plain.length() - LABEL_LENGTH + 1);
  }

  private List<ReportEntry> writers(String name) {
    return writers.getOrDefault(name, List.of());
  }

  private Verdict verdict(String name) {
    return writers(name).stream()
        .map(ReportEntry::verdict)
        .max(Verdict::compareTo)
        .orElse(Verdict.SKIPPED);
  }

  private Duration time(String name) {
    return writers(name).stream().map(ReportEntry::time).reduce(Duration.ZERO, Duration::plus);
  }
}
