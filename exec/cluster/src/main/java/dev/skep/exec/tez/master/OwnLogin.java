package dev.skep.exec.tez.master;

import dev.skep.exec.error.ErrorCode;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A copy of the current user and its tokens. Tez closes the file systems of its own user when a
 * task or a graph ends, and those that are opened as this one stay open.
 */
public record OwnLogin(UserGroupInformation user) implements AutoCloseable {
  public static OwnLogin likeCurrent() throws IOException {
    UserGroupInformation current = UserGroupInformation.getCurrentUser();
    UserGroupInformation copy = UserGroupInformation.createRemoteUser(current.getUserName());
    copy.addCredentials(current.getCredentials());
    return new OwnLogin(copy);
  }

  public <T> T call(PrivilegedExceptionAction<T> action) throws IOException {
    try {
      return user.doAs(action);
    } catch (InterruptedException e) {
      throw ErrorCode.CANCELLED.raise().causedBy(e);
    }
  }

  @Override
  public void close() throws IOException {
    FileSystem.closeAllForUGI(user);
  }
}
