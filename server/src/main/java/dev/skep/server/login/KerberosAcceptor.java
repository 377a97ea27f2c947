package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.HadoopSettings;
import dev.skep.exec.storage.Kerberos;
import dev.skep.session.service.LoginSettings;
import java.io.File;
import java.io.IOException;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import java.util.Set;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;
import javax.security.sasl.AuthorizeCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.HadoopKerberosName;
import org.apache.hadoop.security.SecurityUtil;

/** Checks clients' tickets with the keytab. That takes no KDC, and no Kerberos in Hadoop. */
final class KerberosAcceptor {
  static final String MECHANISM = "GSSAPI";

  private final KerberosPrincipal principal;
  private final Subject keys;
  private final String protection;

  KerberosAcceptor(Settings settings, String protection) {
    this.protection = protection;
    Kerberos.findRealms();
    principal = principal(settings);
    String path = settings.get(LoginSettings.KEYTAB).strip();
    KeyTab keytab = KeyTab.getInstance(principal, new File(path));
    if (!new File(path).isFile() || !new File(path).canRead()) {
      throw ErrorCode.INVALID_SETTING.raise(
          path, LoginSettings.KEYTAB.key(), "expected a keytab that the server can read");
    } else if (keytab.getKeys(principal).length == 0) {
      throw ErrorCode.INVALID_SETTING.raise(
          path, LoginSettings.KEYTAB.key(), "it has no key for " + principal);
    }
    keys = new Subject(true, Set.of(principal), Set.of(), Set.of(keytab));
    loadNameRules(settings);
  }

  String principal() {
    return principal.getName();
  }

  SaslServer newMechanism() throws SaslException {
    String[] parts = principal.getName().split("[/@]");
    PrivilegedExceptionAction<SaslServer> creation =
        () ->
            // Without a host, Java takes the principal from the keytab and asks no name server.
            Sasl.createSaslServer(
                MECHANISM,
                parts[0],
                null,
                Map.of(Sasl.QOP, protection),
                KerberosAcceptor::authorize);
    try {
      return Subject.doAs(keys, creation);
    } catch (PrivilegedActionException e) {
      throw new SaslException("the server cannot use its keytab", e.getCause());
    }
  }

  private static void authorize(Callback[] callbacks) {
    for (Callback callback : callbacks) {
      if (callback instanceof AuthorizeCallback request) {
        String client = request.getAuthenticationID();
        if (!client.equals(request.getAuthorizationID())) {
          throw SessionUsers.otherNameRefused();
        }
        request.setAuthorized(true);
        request.setAuthorizedID(UserNames.checked(shortName(client)));
      }
    }
  }

  private static String shortName(String client) {
    try {
      return new HadoopKerberosName(client).getShortName();
    } catch (IOException | IllegalArgumentException e) {
      throw ErrorCode.LOGIN_REFUSED
          .raise("hadoop.security.auth_to_local has no rule for " + client)
          .causedBy(e);
    }
  }

  private static KerberosPrincipal principal(Settings settings) {
    String text = settings.get(LoginSettings.PRINCIPAL).strip();
    try {
      if (!text.matches("[^/@]+/[^/@]+(@[^/@]+)?")) {
        throw new IllegalArgumentException("expected SERVICE/HOST@REALM");
      }
      return new KerberosPrincipal(SecurityUtil.getServerPrincipal(text, (String) null));
    } catch (IOException | IllegalArgumentException e) {
      throw ErrorCode.INVALID_SETTING
          .raise(text, LoginSettings.PRINCIPAL.key(), e.getMessage())
          .causedBy(e);
    }
  }

  /** Without Kerberos, Hadoop's default rule would give a name of any realm to a local user. */
  private static void loadNameRules(Settings settings) {
    Configuration configuration = HadoopSettings.configuration(settings);
    configuration.set("hadoop.security.authentication", "kerberos");
    try {
      HadoopKerberosName.resetDefaultRealm();
      HadoopKerberosName.setConfiguration(configuration);
    } catch (IOException | IllegalArgumentException e) {
      throw ErrorCode.LOGIN_FAILED
          .raise(e.getMessage() + "; check KRB5_CONFIG and hadoop.security.auth_to_local")
          .causedBy(e);
    }
  }
}
