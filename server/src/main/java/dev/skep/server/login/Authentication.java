package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Kerberos;
import dev.skep.session.service.LdapSettings;
import dev.skep.session.service.LoginSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.jspecify.annotations.Nullable;

/** The ways to log in that the operator has chosen. */
public final class Authentication {
  private final Set<Method> methods;
  private final @Nullable Passwords passwords;
  private final @Nullable KerberosAcceptor kerberos;

  /**
   * Checks the settings, and makes the password file if it is needed and missing.
   *
   * @param notes takes lines for the operator
   */
  public Authentication(Settings settings, Consumer<String> notes) {
    UnsafeSettings.refuse(settings);
    methods = Method.chosenIn(settings);
    String protection = protection(settings);
    logInToHadoop(settings);
    kerberos =
        methods.contains(Method.KERBEROS) ? new KerberosAcceptor(settings, protection) : null;
    if (kerberos != null) {
      notes.accept("Clients log in with a Kerberos ticket for " + kerberos.principal());
    }
    passwords = passwords(settings, notes);
  }

  /** Whether a connection begins with SASL's handshake. */
  public boolean usesSasl() {
    return !methods.contains(Method.NOSASL);
  }

  /** Whether clients send passwords that are worth stealing. */
  public boolean takesPasswords() {
    return methods.contains(Method.PASSWORD) || methods.contains(Method.LDAP);
  }

  /** Whether a client can log in under its own name only. */
  boolean provesNames() {
    return (kerberos != null || takesPasswords()) && !(passwords instanceof GeneratedPassword);
  }

  /**
   * The server's side of one handshake, whose authorization ID is then the user's name. This call
   * and those of the result throw a {@code SkepException} to refuse the client.
   */
  public SaslServer begin(String mechanism) throws SaslException {
    if (passwords != null && mechanism.equals(PlainMechanism.NAME)) {
      return new PlainMechanism(passwords);
    } else if (kerberos != null && mechanism.equals(KerberosAcceptor.MECHANISM)) {
      return kerberos.newMechanism();
    } else if (mechanism.equals("DIGEST-MD5")) {
      throw ErrorCode.LOGIN_REFUSED.raise("delegation tokens are not supported");
    }
    throw ErrorCode.LOGIN_REFUSED.raise(
        passwords == null
            ? "this server takes only Kerberos tickets; add ;principal=... to the URL"
            : "this server takes a user name and a password");
  }

  private @Nullable Passwords passwords(Settings settings, Consumer<String> notes) {
    if (methods.contains(Method.LDAP)) {
      Passwords directory = new LdapPasswords(settings);
      notes.accept("Clients log in with their passwords at " + settings.get(LdapSettings.URL));
      return directory;
    } else if (methods.contains(Method.PASSWORD)) {
      return settings.get(LoginSettings.USERS_FILE).isBlank()
          ? generated(settings, notes)
          : hashed(settings, notes);
    } else if (methods.contains(Method.KERBEROS)) {
      return null;
    }
    notes.accept("WARNING: clients are not authenticated. Whoever connects may take any name.");
    return (user, password) -> user;
  }

  private static Passwords generated(Settings settings, Consumer<String> notes) {
    String chosen = settings.get(LoginSettings.PASSWORD_FILE).strip();
    Path file =
        chosen.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".skep", "server.password")
            : Path.of(chosen);
    Passwords password = new GeneratedPassword(file.toAbsolutePath());
    notes.accept("Clients log in with the password in " + file.toAbsolutePath());
    return password;
  }

  private static Passwords hashed(Settings settings, Consumer<String> notes) {
    UsersFile file = UsersFile.of(settings);
    Passwords users = new HashedPasswords(file);
    notes.accept("Clients log in as the users in " + file.path());
    return users;
  }

  private String protection(Settings settings) {
    String key = LoginSettings.PROTECTION.key();
    String value = settings.get(LoginSettings.PROTECTION).strip().toLowerCase(Locale.ROOT);
    if (!List.of("auth", "auth-int", "auth-conf").contains(value)) {
      throw ErrorCode.INVALID_SETTING.raise(value, key, "expected auth, auth-int or auth-conf");
    } else if (!value.equals("auth")
        && !methods.equals(Set.of(Method.KERBEROS))
        && !settings.get(LoginSettings.TLS)) {
      throw ErrorCode.INVALID_SETTING.raise(
          value,
          key,
          "it protects only Kerberos connections; others need " + LoginSettings.TLS.key());
    }
    return value;
  }

  /** As in Hive, the server's principal serves for that too, however clients log in. */
  private static void logInToHadoop(Settings settings) {
    String principal = settings.get(LoginSettings.PRINCIPAL);
    Kerberos.user(
        settings.get(Kerberos.PRINCIPAL).isBlank() && !principal.isBlank()
            ? settings
                .with(Kerberos.PRINCIPAL.key(), principal)
                .with(Kerberos.KEYTAB.key(), settings.get(LoginSettings.KEYTAB))
            : settings);
  }
}
