package dev.skep.qtests.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** A suite's tables at one scale, written in each format on first use. */
record DataFolder(Path folder, List<SuiteTable> tables, double scale) {
  Path location(SuiteTable table, DataFormat format) {
    return location(format).resolve(table.name());
  }

  /** Skep writes the Parquet and ORC files, with Snappy, from the generator's text. */
  void prepare(DataFormat format, Path project) throws IOException {
    Path done = location(format).resolve("_complete");
    if (Files.exists(done)) {
      return;
    } else if (format != DataFormat.TEXT) {
      prepare(DataFormat.TEXT, project);
    }
    System.err.println("Writing " + location(format));
    if (format == DataFormat.TEXT) {
      for (SuiteTable table : tables) {
        generate(table);
      }
    } else {
      convert(format, project);
    }
    Files.createFile(done);
  }

  private Path location(DataFormat format) {
    return folder.resolve(format.name().toLowerCase(Locale.ROOT));
  }

  private void generate(SuiteTable table) throws IOException {
    Path directory = Files.createDirectories(location(table, DataFormat.TEXT));
    try (Writer out = Files.newBufferedWriter(directory.resolve("rows.txt"))) {
      for (Iterator<String> lines = table.lines().apply(scale).iterator(); lines.hasNext(); ) {
        out.append(lines.next()).append('\n');
      }
    }
  }

  private void convert(DataFormat format, Path project) throws IOException {
    MeasuredEngine skep = MeasuredEngine.SKEP;
    try (Shell shell = skep.start(project, skep.newHome(project))) {
      shell.run(skep.preamble(this, DataFormat.TEXT));
      for (SuiteTable table : tables) {
        SuiteTable copy = new SuiteTable(table.name() + "_copy", table.columns(), table.lines());
        shell.run(skep.declare(copy, format, location(table, format)));
        shell.run("INSERT OVERWRITE TABLE " + copy.name() + " SELECT * FROM " + table.name());
      }
    }
  }
}
