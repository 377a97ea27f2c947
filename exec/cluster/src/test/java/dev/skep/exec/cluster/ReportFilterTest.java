package dev.skep.exec.cluster;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.kernel.CompiledClass;
import dev.skep.exec.task.TaskReport;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.junit.Test;

public class ReportFilterTest {
  @Test
  public void takesCountersAndErrors() throws IOException {
    TaskReport report = new TaskReport(List.of(), Map.of("rows", 3L), List.of("a note"));
    assertEquals(report, Serialized.readReport(Serialized.write(report), TaskReport.class));
    SkepException failure =
        ErrorCode.CANCELLED
            .raise()
            .causedBy(
                new org.apache.hadoop.fs.PathIOException("/a", new java.sql.SQLException("gone")));
    assertEquals(
        failure.code(),
        Serialized.readReport(Serialized.write(failure), SkepException.class).code());
  }

  @Test
  public void refusesCodeAndOtherLibrariesClasses() throws IOException {
    for (Serializable note :
        List.of(new CompiledClass("K", new byte[0]), new org.apache.hadoop.fs.Path("/"))) {
      byte[] bytes = Serialized.write(new TaskReport(List.of(), Map.of(), List.of(note)));
      assertThrows(
          InvalidClassException.class, () -> Serialized.readReport(bytes, TaskReport.class));
    }
  }
}
