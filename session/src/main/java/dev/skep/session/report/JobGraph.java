package dev.skep.session.report;

import dev.skep.compiler.explain.Figures;
import dev.skep.compiler.stage.JobSummary;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Jobs as boxes in SVG, each to the right of the jobs that it reads. */
final class JobGraph {
  private static final int WIDTH = 210;
  private static final int HEIGHT = 50;
  private static final int STEP_X = WIDTH + 50;
  private static final int STEP_Y = HEIGHT + 14;
  private static final int LABEL_LENGTH = 30;

  private record Box(JobSummary job, int column, int row) {
    int x() {
      return column * STEP_X + 1;
    }

    int y() {
      return row * STEP_Y + 1;
    }
  }

  private final Map<Integer, Box> boxes = new LinkedHashMap<>();

  /**
   * @param jobs each after those that it reads
   */
  JobGraph(List<JobSummary> jobs) {
    Map<Integer, Integer> heights = new HashMap<>();
    for (JobSummary job : jobs) {
      int column = inputs(job).stream().mapToInt(input -> input.column() + 1).max().orElse(0);
      boxes.put(job.number(), new Box(job, column, heights.merge(column, 1, Integer::sum) - 1));
    }
  }

  Html render() {
    return Html.of(
        "<svg role=\"img\" aria-label=\"The jobs\" width=\"%s\" height=\"%s\">%s%s</svg>",
        boxes.values().stream().mapToInt(Box::x).max().orElse(0) + WIDTH + 1,
        boxes.values().stream().mapToInt(Box::y).max().orElse(0) + HEIGHT + 1,
        Html.each(boxes.values(), to -> Html.each(inputs(to.job()), from -> edge(from, to))),
        Html.each(boxes.values(), JobGraph::box));
  }

  private List<Box> inputs(JobSummary job) {
    return job.dependencies().stream().map(boxes::get).filter(Objects::nonNull).toList();
  }

  private static Html edge(Box from, Box to) {
    return Html.of(
        "<path d=\"M%1$s %2$s C%3$s %2$s %3$s %5$s %4$s %5$s m-7 -4 l7 4 l-7 4\"/>",
        from.x() + WIDTH,
        from.y() + HEIGHT / 2,
        (from.x() + WIDTH + to.x()) / 2,
        to.x(),
        to.y() + HEIGHT / 2);
  }

  private static Html box(Box box) {
    JobSummary.Run run = box.job().run();
    String steps =
        box.job().pipelines().stream()
            .flatMap(pipeline -> pipeline.operators().stream())
            .map(operator -> operator.text().replaceFirst("(?s)\\W.*", ""))
            .filter(word -> !List.of("Project", "Filter", "Read", "Store").contains(word))
            .distinct()
            .collect(Collectors.joining(", "));
    return Html.of(
        "<g transform=\"translate(%s %s)\"><title>%s</title><rect width=\"%s\" height=\"%s\" rx=\"6\"/>"
            + "<text x=\"10\" y=\"20\" font-weight=\"600\">Job %s%s</text>"
            + "<text x=\"10\" y=\"38\">%s</text></g>",
        box.x(),
        box.y(),
        steps,
        WIDTH,
        HEIGHT,
        box.job().number(),
        run == null ? "" : " · " + Figures.time(Duration.ofMillis(run.millis())),
        steps.length() > LABEL_LENGTH ? steps.substring(0, LABEL_LENGTH - 1) + "…" : steps);
  }
}
