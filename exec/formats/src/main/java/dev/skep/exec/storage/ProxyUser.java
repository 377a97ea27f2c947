package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.user.Impersonation;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.LoggerFactory;

/**
 * A user for whom the process's own login vouches. Each of Hadoop's services decides by its {@code
 * hadoop.proxyuser} rules whether to take its word.
 */
public final class ProxyUser extends Impersonation {
  private final UserGroupInformation user;

  private ProxyUser(UserGroupInformation user) {
    super(user.getShortUserName());
    this.user = user;
  }

  public static Impersonation named(String name, Settings settings) {
    Kerberos.user(settings);
    try {
      UserGroupInformation process = UserGroupInformation.getLoginUser();
      return new ProxyUser(
          name.equals(process.getShortUserName())
              ? process
              : UserGroupInformation.createProxyUser(name, process));
    } catch (IOException | IllegalArgumentException e) {
      throw ErrorCode.LOGIN_REFUSED
          .raise("Hadoop has no user for " + name + ": " + e.getMessage())
          .causedBy(e);
    }
  }

  @Override
  public Impersonation copy() {
    UserGroupInformation process = user.getRealUser();
    return process == null
        ? this
        : new ProxyUser(UserGroupInformation.createProxyUser(user.getUserName(), process));
  }

  @Override
  protected <T> T enter(Supplier<T> work) {
    return user.doAs((PrivilegedAction<T>) work::get);
  }

  /** Hadoop keeps a client of each file system for each proxy user, even for two of one name. */
  @Override
  public void close() {
    try {
      if (user.getRealUser() != null) {
        FileSystem.closeAllForUGI(user);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(ProxyUser.class).warn("Cannot close the file systems of {}", user, e);
    }
  }
}
