package dev.skep.exec.mapreduce;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class JobFolderTest {
  private static final String ATTEMPT = "attempt_1_0001_m_000000_0";

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @Test
  public void aDyingTaskDoesNotBringADeletedFolderBack() throws IOException {
    File directory = temporary.newFolder();
    JobFolder folder = new JobFolder(Locations.local(directory.toString()), Settings.EMPTY);
    TaskAttemptID attempt = TaskAttemptID.forName(ATTEMPT);
    SkepException failure = ErrorCode.SCRIPT_FAILED.raise("sleep", "exit code 143");
    folder.write(folder.plan(), "plan");
    folder.publishFailure(attempt, failure);
    assertEquals(List.of(ATTEMPT), folder.failedAttempts());
    folder.delete();
    assertThrows(SkepException.class, () -> folder.publishFailure(attempt, failure));
    assertFalse(directory.exists());
  }
}
