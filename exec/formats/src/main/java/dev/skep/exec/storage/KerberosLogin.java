package dev.skep.exec.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.setting.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Logs the process in, from a keytab, a ticket cache or the tokens that it was started with. Hadoop
 * keeps the login, one for the JVM, so a program that embeds Skep may also have logged in itself.
 */
final class KerberosLogin {
  private static final String KRB5_PROPERTY = "java.security.krb5.conf";

  private KerberosLogin() {}

  /** Cheap once it has succeeded. After a failure the next call tries again. */
  static synchronized void ensure(Configuration configuration, Settings settings) {
    String principal = settings.get(Kerberos.PRINCIPAL).strip();
    String keytab = settings.get(Kerberos.KEYTAB).strip();
    if (principal.isEmpty() != keytab.isEmpty()) {
      throw failure(Kerberos.PRINCIPAL.key() + " and " + Kerberos.KEYTAB.key() + " go together");
    }
    try {
      if (!UserGroupInformation.isInitialized() || !UserGroupInformation.isSecurityEnabled()) {
        configure(new Configuration(configuration));
      }
      if (keytab.isEmpty()) {
        useTicketCache();
      } else {
        useKeytab(SecurityUtil.getServerPrincipal(principal, (String) null), keytab);
      }
      // Hadoop's renewing thread gives up if the KDC is away until the ticket expires.
      UserGroupInformation.getLoginUser().checkTGTAndReloginFromKeytab();
    } catch (IOException e) {
      String who = keytab.isEmpty() ? "" : "as " + principal + " from " + keytab + ": ";
      throw failure(who + reason(e)).causedBy(e);
    }
  }

  static String user(Settings settings) {
    ensure(HadoopSettings.configuration(settings), settings);
    try {
      return UserGroupInformation.getCurrentUser().getShortUserName();
    } catch (IOException e) {
      throw failure(reason(e)).causedBy(e);
    }
  }

  /** Java does not know the variable that kinit follows, and reads only one file. */
  static void findRealms() {
    String named = Objects.requireNonNullElse(System.getenv("KRB5_CONFIG"), "");
    if (!named.isEmpty() && System.getProperty(KRB5_PROPERTY) == null) {
      System.setProperty(
          KRB5_PROPERTY,
          Stream.of(named.split(File.pathSeparator))
              .filter(KerberosLogin::isReadable)
              .findFirst()
              .orElseThrow(() -> failure("cannot read " + named + ", which KRB5_CONFIG names")));
    }
  }

  private static void configure(Configuration configuration) {
    findRealms();
    configuration.setBoolean(
        CommonConfigurationKeysPublic.HADOOP_KERBEROS_KEYTAB_LOGIN_AUTORENEWAL_ENABLED, true);
    try {
      UserGroupInformation.setConfiguration(configuration);
      SecurityUtil.setConfiguration(configuration);
    } catch (RuntimeException e) {
      String file = System.getProperty(KRB5_PROPERTY, "/etc/krb5.conf");
      throw failure(
              isReadable(file)
                  ? reason(e) + ", with " + file
                  : "cannot read " + file + "; set KRB5_CONFIG to the cluster's krb5.conf")
          .causedBy(e);
    }
  }

  private static void useKeytab(String principal, String keytab) throws IOException {
    UserGroupInformation current = UserGroupInformation.getLoginUser();
    if (!current.isFromKeytab()) {
      if (!isReadable(keytab)) {
        throw failure("cannot read the keytab " + keytab);
      }
      UserGroupInformation.loginUserFromKeytab(principal, keytab);
    } else if (!(current.getUserName() + "@").startsWith(principal + "@")) {
      throw failure("this process is already logged in as " + current.getUserName());
    }
  }

  private static void useTicketCache() throws IOException {
    if (isAuthenticated()) {
      return;
    }
    // A kinit may have run since Hadoop last looked.
    UserGroupInformation.loginUserFromSubject(null);
    if (!isAuthenticated()) {
      String cache = Objects.requireNonNullElse(System.getenv("KRB5CCNAME"), "the default cache");
      throw failure(
          cache.matches("(KEYRING|KCM|DIR|API|MEMORY):.*")
              ? "Java cannot read the cache " + cache + "; set KRB5CCNAME to a file and run kinit"
              : "there is no valid ticket in %s; run kinit, or set %s and %s"
                  .formatted(cache, Kerberos.PRINCIPAL.key(), Kerberos.KEYTAB.key()));
    }
  }

  /** A container, or a process that a scheduler started, has tokens in place of a ticket. */
  private static boolean isAuthenticated() throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    return Objects.requireNonNullElse(user.getRealUser(), user).hasKerberosCredentials()
        || !user.getTokens().isEmpty();
  }

  private static boolean isReadable(String file) {
    return Files.isRegularFile(Path.of(file)) && Files.isReadable(Path.of(file));
  }

  private static String reason(Exception failure) {
    String message = String.valueOf(ExceptionUtils.getRootCause(failure).getMessage()).strip();
    // How Java says that it found no key.
    return message.startsWith("Unable to obtain password")
        ? "the keytab has no key for that principal"
        : message;
  }

  private static SkepException failure(String reason) {
    return ErrorCode.LOGIN_FAILED.raise(reason);
  }
}
