package dev.skep.session.service;

import dev.skep.exec.setting.Setting;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** How the server tells who its clients are, and protects their connections. */
public final class LoginSettings {
  public static final Setting<String> AUTHENTICATION =
      Setting.text(
          "hive.server2.authentication",
          "PASSWORD",
          "How clients [log in](authentication.md): `PASSWORD`, `LDAP`, `KERBEROS`, `NONE` or `NOSASL`.");

  public static final Setting<String> PASSWORD_FILE =
      Setting.text(
          "skep.server.password.file",
          "",
          "The file with the server's generated password; empty for `~/.skep/server.password`.");

  public static final Setting<String> USERS_FILE =
      Setting.text(
          "skep.server.users.file",
          "",
          "A file of users and their hashed passwords, which replaces the generated password.");

  public static final Setting<String> PRINCIPAL =
      Setting.text(
          "hive.server2.authentication.kerberos.principal",
          "",
          "The server's principal, such as `hive/_HOST@EXAMPLE.COM`.");

  public static final Setting<String> KEYTAB =
      Setting.text(
          "hive.server2.authentication.kerberos.keytab",
          "",
          "The keytab of the server's principal.");

  public static final Setting<String> PROTECTION =
      Setting.text(
          "hive.server2.thrift.sasl.qop",
          "auth",
          "`auth-int` signs the messages of a Kerberos connection, and `auth-conf` encrypts them.");

  public static final Setting<Boolean> DO_AS =
      Setting.flag(
          "hive.server2.enable.doAs",
          true,
          "Statements reach Hadoop as the session's user. Where clients choose their own names, only if it is set.");

  public static final Setting<Boolean> SUBSTITUTION =
      Setting.flag(
          "hive.server2.allow.user.substitution",
          true,
          "Lets a client ask for `hive.server2.proxy.user`, as far as Hadoop's proxy rules allow.");

  public static final Setting<Boolean> TLS =
      Setting.flag("hive.server2.use.SSL", false, "Clients must connect with TLS.");

  public static final Setting<String> KEYSTORE =
      Setting.text("hive.server2.keystore.path", "", "The server's private key and certificates.");

  public static final Setting<String> KEYSTORE_PASSWORD =
      Setting.text("hive.server2.keystore.password", "", "Opens the key store and its key.");

  public static final Setting<String> KEYSTORE_TYPE =
      Setting.text(
          "hive.server2.keystore.type", "", "The key store's format; empty for PKCS12 or JKS.");

  public static final Setting<String> KEY_MANAGER =
      Setting.text(
          "hive.server2.keymanagerfactory.algorithm",
          "",
          "What picks a key from the store; empty for Java's default.");

  public static final Setting<String> CIPHER_SUITES =
      Setting.text(
          "hive.server2.binary.include.ciphersuites",
          "",
          "The only cipher suites to accept, with colons between them; empty for Java's.");

  public static final Setting<String> BARRED_PROTOCOLS =
      Setting.text(
          "hive.ssl.protocol.blacklist",
          "",
          "Versions of TLS that the server refuses, besides all before 1.2.");

  public static final Setting<Duration> LOGIN_TIMEOUT =
      Setting.duration(
          "hive.server2.thrift.login.timeout",
          "20s",
          ChronoUnit.SECONDS,
          "Closes a connection that has not logged in after so long.");

  public static final Setting<Long> REQUEST_BYTES =
      Setting.bytes(
              "hive.server2.thrift.max.message.size",
              "16m",
              "The largest request of a client that has logged in.")
          .alsoNamed("hive.server2.max.message.size");

  private LoginSettings() {}
}
