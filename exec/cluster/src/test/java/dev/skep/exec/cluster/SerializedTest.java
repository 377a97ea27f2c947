package dev.skep.exec.cluster;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.ProxyUser;
import dev.skep.exec.user.Impersonation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import javax.naming.CompositeName;
import org.apache.hadoop.security.AccessControlException;
import org.junit.Test;

public class SerializedTest {
  @Test
  public void whatAnotherUsersTasksWroteMayHoldOnlyReports() throws IOException {
    byte[] failure =
        Serialized.write(ErrorCode.CANCELLED.raise().causedBy(new AccessControlException("no")));
    byte[] foreign = Serialized.write(List.of(new CompositeName()));
    assertEquals(List.of(new CompositeName()), read(foreign));
    try (Impersonation ann = ProxyUser.named("ann", Settings.EMPTY)) {
      assertEquals("no", ((SkepException) ann.call(() -> read(failure))).getCause().getMessage());
      assertThrows(UncheckedIOException.class, () -> ann.call(() -> read(foreign)));
    }
  }

  private static Object read(byte[] bytes) {
    try {
      return Serialized.read(bytes, Object.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
